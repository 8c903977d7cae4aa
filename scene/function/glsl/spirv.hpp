#pragma once

// A SPIR-V module, read from any words at all: whatever is missing or out of place throws `Malformed`.

#include "scene/function/ir.hpp"

#include <spirv/unified1/spirv.hpp>

#include <map>
#include <set>
#include <span>
#include <unordered_map>

namespace isomarch::glsl {

using Word = std::uint32_t;
/// The <id> of a SPIR-V result. Those of terms are `ir::Id`.
using ResultId = Word;

/// The compiler writes no such module.
struct Malformed : std::invalid_argument {
  Malformed() : std::invalid_argument("malformed SPIR-V") {}
};

inline void require(bool condition) {
  if (!condition) throw Malformed();
}

struct Instruction {
  spv::Op op = spv::OpNop;
  ResultId type = 0;
  ResultId result = 0;
  std::span<const Word> operands{};
  /// The `OpString` of its file, and its line.
  ResultId file = 0;
  Word line = 0;

  Word operator[](size_t index) const {
    require(index < operands.size());
    return operands[index];
  }
  std::span<const Word> from(size_t index) const {
    require(index <= operands.size());
    return operands.subspan(index);
  }
};

/// A value is a flat list of scalars, a matrix column by column.
struct Type {
  enum class Kind : std::uint8_t { Scalar, Sequence, Struct, Pointer, Opaque };
  struct Member {
    const Type* type;
    size_t offset;
  };

  Kind kind = Kind::Opaque;
  ir::Scalar scalar = ir::Scalar::Real;
  bool is_signed = false;
  bool is_double = false;
  /// It is or holds a sampler or the like, which counts as one real.
  bool is_opaque = false;
  /// In scalars. It stops just above `limits::shader_variables`.
  size_t size = 1;
  int depth = 0;
  /// Of a vector, matrix or array, or what a pointer points to.
  const Type* element = nullptr;
  size_t count = 0;
  std::vector<Member> members{};
  ResultId id = 0;

  Member part(size_t index) const;
  /// Appends the type of each of its scalars.
  void flatten(std::vector<const Type*>& scalars) const;
};

struct Cells {
  size_t first = 0;
  size_t count = 0;
};

struct Block {
  ResultId label = 0;
  std::vector<Instruction> phis{};
  std::vector<Instruction> body{};
  /// `OpSelectionMerge`, `OpLoopMerge` or `OpNop`.
  Instruction merge{};
  Instruction branch{};
  /// The variables whose values are of no use after it, counted from the start of the frame.
  std::vector<Cells> temporaries{};
};

struct Routine {
  Instruction definition;
  std::vector<ResultId> parameters{};
  ResultId first_block = 0;
  /// Its frame holds what it returns, and then its variables and phis.
  size_t frame_size = 0;
};

class Module {
 public:
  /// `words` must outlive it.
  explicit Module(std::span<const Word> words);

  const Type& type(ResultId id) const { return find(types_, id); }
  const Block& block(ResultId label) const { return find(blocks_, label); }
  const Routine& routine(ResultId id) const { return find(routines_, id); }
  const Routine& entry_point() const { return routine(entry_point_); }
  /// Null if it is no constant.
  const Instruction* constant(ResultId id) const;
  /// The variables outside functions.
  const std::vector<Instruction>& globals() const { return globals_; }
  /// Where a variable or a phi lies in its function's frame.
  size_t offset_in_frame(ResultId id) const { return find(offsets_, id); }
  /// The name of a result, or the text of an `OpString`. Empty if there is none.
  std::string name(ResultId id, Word member = whole) const;
  bool is_storage_buffer(const Type& type) const;
  /// It is the import of GLSL.std.450.
  bool is_standard_library(ResultId id) const { return id == standard_library_; }

 private:
  static constexpr Word whole = ~Word{0};

  template <class Item>
  static const Item& find(const std::unordered_map<ResultId, Item>& items, ResultId id) {
    const auto item = items.find(id);
    require(item != items.end());
    return item->second;
  }

  void declare(const Instruction& instruction);
  void declare_type(const Instruction& instruction);
  void read_routine(std::span<const Instruction> instructions);
  void find_temporaries(const std::vector<Block*>& blocks);

  std::unordered_map<ResultId, Type> types_;
  std::unordered_map<ResultId, Instruction> constants_;
  std::unordered_map<ResultId, Block> blocks_;
  std::unordered_map<ResultId, Routine> routines_;
  std::unordered_map<ResultId, size_t> offsets_;
  std::set<ResultId> storage_buffers_;
  std::map<std::pair<ResultId, Word>, std::span<const Word>> names_;
  std::vector<Instruction> globals_;
  ResultId entry_point_ = 0;
  ResultId standard_library_ = 0;
};

}  // namespace isomarch::glsl
