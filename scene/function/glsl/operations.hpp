#pragma once

// GLSL's operators and built-in functions as terms. Each function here returns nothing for what it does not know.

#include "scene/function/glsl/number.hpp"
#include "scene/function/glsl/spirv.hpp"

#include <spirv/unified1/GLSL.std.450.h>

namespace isomarch::glsl {

/// The operands of an instruction, none of them empty.
class Operands {
 public:
  explicit Operands(std::vector<Numbers> all) : all_(std::move(all)) {}

  const Numbers& operator[](size_t index) const {
    require(index < all_.size());
    return all_[index];
  }
  /// A scalar stands for each component of a vector.
  Number component(size_t index, size_t component) const {
    const Numbers& operand = (*this)[index];
    require(operand.size() == 1 || component < operand.size());
    return operand[operand.size() == 1 ? 0 : component];
  }

  /// Calls a function of one to four numbers for each component.
  template <class Function>
  Numbers map(const Function& function) const {
    size_t size = (*this)[0].size();
    for (const Numbers& operand : all_) size = std::max(size, operand.size());
    Numbers results;
    for (size_t i = 0; i < size; ++i) {
      const auto at = [&](size_t index) { return component(index, i); };
      if constexpr (std::is_invocable_v<Function, Number>) {
        results.push_back(function(at(0)));
      } else if constexpr (std::is_invocable_v<Function, Number, Number>) {
        results.push_back(function(at(0), at(1)));
      } else if constexpr (std::is_invocable_v<Function, Number, Number, Number>) {
        results.push_back(function(at(0), at(1), at(2)));
      } else {
        results.push_back(function(at(0), at(1), at(2), at(3)));
      }
    }
    return results;
  }
  /// For a result that is a struct of two vectors.
  Numbers map(const auto& first, const auto& second) const {
    Numbers results = map(first);
    for (const Number number : map(second)) results.push_back(number);
    return results;
  }
  Numbers map_unary(ir::Op op) const {
    return map([op](Number a) { return a.apply(op); });
  }
  Numbers map_binary(ir::Op op) const {
    return map([op](Number a, Number b) { return a.apply(op, b); });
  }

 private:
  std::vector<Numbers> all_;
};

/// Arithmetic, comparisons, logic and conversions.
Numbers scalar_operation(spv::Op op, const Operands& operands, const Type& result);
Numbers scalar_function(GLSLstd450 function, const Operands& operands);

/// Vectors and matrices as wholes.
Numbers linear_operation(spv::Op op, const Operands& operands, const Type& result);
Numbers linear_function(GLSLstd450 function, const Operands& operands);

/// Bit fields, wide integers and packing.
Numbers bit_operation(spv::Op op, const Operands& operands);
Numbers bit_function(GLSLstd450 function, const Operands& operands);

Number round_to_even(Number a);

}  // namespace isomarch::glsl
