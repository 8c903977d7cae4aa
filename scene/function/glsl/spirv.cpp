#define SPV_ENABLE_UTILITY_CODE
#include "scene/function/glsl/spirv.hpp"

#include "scene/document/limits.hpp"

#include <algorithm>
#include <utility>

namespace isomarch::glsl {
namespace {

constexpr size_t header_words = 5;
constexpr size_t oversize = limits::shader_variables + 1;
constexpr int deepest_type = 64;

/// Without the `OpLine`s, which each instruction gets a copy of.
std::vector<Instruction> split(std::span<const Word> words) {
  require(words.size() >= header_words && words[0] == spv::MagicNumber);
  std::vector<Instruction> instructions;
  Instruction next;
  for (words = words.subspan(header_words); !words.empty();) {
    const size_t length = words[0] >> spv::WordCountShift;
    require(length > 0 && length <= words.size());
    next.op = static_cast<spv::Op>(words[0] & spv::OpCodeMask);
    next.operands = words.subspan(1, length - 1);
    words = words.subspan(length);

    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(next.op, &has_result, &has_type);
    next.type = has_type ? next[0] : 0;
    next.result = has_result ? next[has_type ? 1 : 0] : 0;
    require(!has_result || next.result != 0);
    next.operands = next.from((has_type ? 1 : 0) + (has_result ? 1 : 0));
    if (next.op == spv::OpLine) {
      next.file = next[0];
      next.line = next[1];
    } else if (next.op != spv::OpNoLine) {
      instructions.push_back(next);
    }
  }
  return instructions;
}

bool ends_block(spv::Op op) {
  return (op >= spv::OpBranch && op <= spv::OpUnreachable) || op == spv::OpTerminateInvocation;
}

}  // namespace

Type::Member Type::part(size_t index) const {
  require(index < count);
  return kind == Kind::Struct ? members[index] : Member{element, index * element->size};
}

void Type::flatten(std::vector<const Type*>& scalars) const {
  require(size < oversize);
  if (count == 0) scalars.push_back(this);
  for (size_t i = 0; i < count; ++i) part(i).type->flatten(scalars);
}

Module::Module(std::span<const Word> words) {
  const std::vector<Instruction> instructions = split(words);
  for (auto next = instructions.begin(); next != instructions.end(); ++next) {
    if (next->op != spv::OpFunction) {
      declare(*next);
      continue;
    }
    const auto end = std::ranges::find(next, instructions.end(), spv::OpFunctionEnd, &Instruction::op);
    require(end != instructions.end());
    read_routine({next, end});
    next = end;
  }
}

void Module::declare(const Instruction& instruction) {
  const spv::Op op = instruction.op;
  if (op >= spv::OpTypeVoid && op <= spv::OpTypeFunction) {
    declare_type(instruction);
  } else if ((op >= spv::OpConstantTrue && op <= spv::OpSpecConstantComposite) || op == spv::OpUndef) {
    constants_.try_emplace(instruction.result, instruction);
  } else if (op == spv::OpVariable) {
    globals_.push_back(instruction);
  } else if (op == spv::OpEntryPoint) {
    entry_point_ = instruction[1];
  } else if (op == spv::OpString || op == spv::OpExtInstImport) {
    names_[{instruction.result, whole}] = instruction.operands;
    if (op == spv::OpExtInstImport && name(instruction.result) == "GLSL.std.450")
      standard_library_ = instruction.result;
  } else if (op == spv::OpName) {
    names_[{instruction[0], whole}] = instruction.from(1);
  } else if (op == spv::OpMemberName) {
    names_[{instruction[0], instruction[1]}] = instruction.from(2);
  } else if (op == spv::OpDecorate && instruction[1] == spv::DecorationBufferBlock) {
    storage_buffers_.insert(instruction[0]);
  }
}

void Module::declare_type(const Instruction& instruction) {
  using enum Type::Kind;
  Type made{.id = instruction.result};
  const auto hold = [&](const Type& part) {
    made.depth = std::max(made.depth, part.depth + 1);
    made.is_opaque |= part.is_opaque;
  };
  const auto repeat = [&](size_t count) {
    require(count > 0);
    made.kind = Sequence;
    made.element = &type(instruction[0]);
    made.count = count;
    made.size = count * made.element->size;
    hold(*made.element);
  };
  switch (instruction.op) {
    case spv::OpTypeBool:
      made.kind = Scalar;
      made.scalar = ir::Scalar::Truth;
      break;
    case spv::OpTypeInt:
      made.kind = instruction[0] == 32 ? Scalar : Opaque;
      made.scalar = made.kind == Scalar ? ir::Scalar::Integer : ir::Scalar::Real;
      made.is_signed = instruction[1] != 0;
      break;
    case spv::OpTypeFloat:
      made.is_double = instruction[0] == 64;
      made.kind = instruction[0] == 32 || made.is_double ? Scalar : Opaque;
      break;
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
      repeat(instruction[1]);
      break;
    case spv::OpTypeArray:
      repeat(find(constants_, instruction[1])[0]);
      break;
    case spv::OpTypeRuntimeArray:
      repeat(1);
      break;
    case spv::OpTypeStruct:
      require(!instruction.operands.empty());
      made.kind = Struct;
      made.count = instruction.operands.size();
      made.size = 0;
      for (const ResultId member : instruction.operands) {
        made.members.push_back({&type(member), made.size});
        made.size += type(member).size;
        hold(type(member));
      }
      break;
    case spv::OpTypePointer:
      made.kind = Pointer;
      made.element = &type(instruction[1]);
      break;
    default:
      break;
  }
  made.is_opaque |= made.kind == Opaque;
  made.size = made.depth > deepest_type ? oversize : std::min(made.size, oversize);
  require(types_.try_emplace(instruction.result, std::move(made)).second);
}

void Module::read_routine(std::span<const Instruction> instructions) {
  Routine routine{.definition = instructions[0], .frame_size = type(instructions[0].type).size};
  const auto allocate = [&](ResultId id, const Type* held) {
    require(held != nullptr && offsets_.try_emplace(id, routine.frame_size).second);
    routine.frame_size += held->size;
  };
  std::vector<Block*> blocks;
  Block* open = nullptr;
  for (const Instruction& instruction : instructions.subspan(1)) {
    if (instruction.op == spv::OpFunctionParameter) {
      routine.parameters.push_back(instruction.result);
    } else if (instruction.op == spv::OpLabel) {
      const auto [block, is_new] = blocks_.try_emplace(instruction.result, Block{instruction.result});
      require(is_new && open == nullptr);
      open = blocks.emplace_back(&block->second);
    } else if (require(open != nullptr); instruction.op == spv::OpPhi) {
      allocate(instruction.result, &type(instruction.type));
      open->phis.push_back(instruction);
    } else if (instruction.op == spv::OpSelectionMerge || instruction.op == spv::OpLoopMerge) {
      open->merge = instruction;
    } else if (ends_block(instruction.op)) {
      std::exchange(open, nullptr)->branch = instruction;
    } else {
      if (instruction.op == spv::OpVariable) allocate(instruction.result, type(instruction.type).element);
      open->body.push_back(instruction);
    }
  }
  require(open == nullptr && !blocks.empty());
  routine.first_block = blocks[0]->label;
  find_temporaries(blocks);
  routines_.try_emplace(routine.definition.result, std::move(routine));
}

// The compiler copies each argument, and each constant array that is indexed, to a variable of its own. To carry those
// through branches and loops would take most of the time.
void Module::find_temporaries(const std::vector<Block*>& blocks) {
  struct Variable {
    Cells cells;
    Block* block = nullptr;
    bool is_temporary = false;
  };
  std::vector<Variable> variables;
  std::unordered_map<ResultId, size_t> pointed_into;
  for (Block* block : blocks) {
    for (const Instruction& instruction : block->body) {
      // A literal that happens to equal an <id> only makes this more cautious.
      for (const Word& operand : instruction.operands) {
        const auto found = pointed_into.find(operand);
        if (found == pointed_into.end()) continue;
        const size_t index = found->second;
        const bool is_first = &operand == instruction.operands.data();
        Variable& variable = variables[index];
        if (variable.block == nullptr) variable = {variable.cells, block, is_first && instruction.op == spv::OpStore};
        variable.is_temporary &= variable.block == block;
        if (is_first && instruction.op == spv::OpAccessChain) pointed_into[instruction.result] = index;
      }
      if (instruction.op != spv::OpVariable) continue;
      pointed_into[instruction.result] = variables.size();
      variables.push_back({{offset_in_frame(instruction.result), type(instruction.type).element->size}});
    }
  }
  for (const Variable& variable : variables) {
    if (variable.is_temporary) variable.block->temporaries.push_back(variable.cells);
  }
}

const Instruction* Module::constant(ResultId id) const {
  const auto found = constants_.find(id);
  return found == constants_.end() ? nullptr : &found->second;
}

std::string Module::name(ResultId id, Word member) const {
  constexpr size_t longest = 1024;  // As in the compiler.
  const auto found = names_.find({id, member});
  if (found == names_.end()) return {};
  const std::string_view bytes(reinterpret_cast<const char*>(found->second.data()),
                               std::min(found->second.size_bytes(), longest));
  return std::string(bytes.substr(0, bytes.find('\0')));
}

bool Module::is_storage_buffer(const Type& type) const {
  return storage_buffers_.contains(type.kind == Type::Kind::Sequence ? type.element->id : type.id);
}

}  // namespace isomarch::glsl
