#pragma once

#include "scene/encode/geometry.hpp"
#include "scene/encode/record_writer.hpp"
#include "scene/function/expression.hpp"

#include <unordered_map>

namespace isomarch {

/// Writes noises and formulas into the records, each once however many nodes use it.
class FunctionWriter {
 public:
  struct Stored {
    unsigned row = 0;
    double amplitude = 0;  // Of a noise.
  };

  FunctionWriter(RecordWriter& records, Features& features) : records_(records), features_(features) {}

  /// `noise` may be a number.
  Stored write_noise(const Value& noise, const Place& place);
  unsigned write_formula(const Table& formula);

 private:
  unsigned write(const Expression& expression, const Place& place);

  RecordWriter& records_;
  Features& features_;
  std::unordered_map<const Table*, Stored> written_;
};

}  // namespace isomarch
