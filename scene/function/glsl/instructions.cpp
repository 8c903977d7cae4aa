#include "scene/document/limits.hpp"
#include "scene/function/glsl/translator.hpp"

#include <algorithm>

namespace isomarch::glsl {
namespace {

bool is_between(spv::Op op, spv::Op first, spv::Op last) { return op >= first && op <= last; }

bool is_texture_lookup(spv::Op op) {
  return is_between(op, spv::OpSampledImage, spv::OpImageQuerySamples) ||
         is_between(op, spv::OpImageSparseSampleImplicitLod, spv::OpImageSparseTexelsResident);
}

/// Its operands are all values.
bool is_arithmetic(spv::Op op) {
  return op == spv::OpExtInst || op == spv::OpTranspose || is_between(op, spv::OpConvertFToU, spv::OpBitCount);
}

Type::Member nested_part(const Type& type, std::span<const Word> indices) {
  Type::Member found{&type, 0};
  for (const Word index : indices) {
    const Type::Member part = found.type->part(index);
    found = {part.type, found.offset + part.offset};
  }
  return found;
}

std::uint32_t bits_of_constant(const Instruction& constant, const Type& type) {
  if (!type.is_double) return constant[0];
  const auto number = std::bit_cast<double>(constant[0] | (std::uint64_t{constant[1]} << 32));
  return ir::bits_of(static_cast<float>(number));
}

constexpr const char* no_textures = "the result depends on a texture lookup, and shaders have no textures here";
constexpr const char* unsupported = "the result depends on a part of GLSL that is not supported";

}  // namespace

void Translator::execute(const Instruction& instruction, Memory& memory) {
  current_ = &instruction;
  spend(1 + instruction.operands.size());
  switch (instruction.op) {
    case spv::OpVariable: {
      const Pointer variable = local(instruction.result, module_.type(instruction.type).element);
      values_[instruction.result] = {.pointer = variable};
      if (instruction.operands.size() > 1) store(variable, value(instruction[1]).terms, memory);
      break;
    }
    case spv::OpAccessChain:
      values_[instruction.result] = {.pointer = access(pointer(instruction[0]), instruction.from(1))};
      break;
    case spv::OpStore:
      store(pointer(instruction[0]), value(instruction[1]).terms, memory);
      break;
    case spv::OpDemoteToHelperInvocationEXT:
      memory.set(discarded_cell_, builder_.truth(true));
      break;
    default:
      // What has no result writes to an image or is a barrier, and nothing can read what it does.
      if (instruction.type != 0) define(instruction, compute(instruction, memory));
  }
}

Translator::Terms Translator::compute(const Instruction& instruction, Memory& memory) {
  const spv::Op op = instruction.op;
  const Type& type = module_.type(instruction.type);
  if (op == spv::OpLoad) return load(pointer(instruction[0]), memory);
  if (op == spv::OpFunctionCall) {
    // The only functions that a text can call in the file of `main` are more lookups of textures.
    const Routine& routine = module_.routine(instruction[0]);
    const ResultId main_file = module_.entry_point().definition.file;
    if (routine.definition.file == main_file && instruction.file != main_file) return absent_value(type, no_textures);
    return call(routine, instruction, memory);
  }
  if (is_between(op, spv::OpVectorExtractDynamic, spv::OpCopyObject)) return rearrange(instruction);
  if (is_arithmetic(op) && !type.is_opaque) return compute_operation(instruction, memory);
  if (is_texture_lookup(op)) return absent_value(type, no_textures);
  if (is_between(op, spv::OpDPdx, spv::OpFwidthCoarse))
    return absent_value(type, "the result depends on a derivative across pixels, which a point in space does not have");
  if (op != spv::OpUndef) return absent_value(type, unsupported);
  Terms zeros;
  append_constant(instruction, 0, zeros);
  return zeros;
}

Translator::Terms Translator::compute_operation(const Instruction& instruction, Memory& memory) {
  const Type& type = module_.type(instruction.type);
  const bool is_function = instruction.op == spv::OpExtInst;
  std::span<const Word> ids = instruction.from(is_function ? 2 : 0);
  if (is_function && (!module_.is_standard_library(instruction[0]) || instruction[1] >= GLSLstd450Count))
    return absent_value(type, unsupported);
  auto function = is_function ? static_cast<GLSLstd450>(instruction[1]) : GLSLstd450Bad;
  if (function >= GLSLstd450InterpolateAtCentroid && function <= GLSLstd450InterpolateAtOffset)
    return load(pointer(instruction[2]), memory);
  // This one stores the second half of what the other returns.
  const bool stores = function == GLSLstd450Modf;
  if (stores) {
    function = GLSLstd450ModfStruct;
    ids = ids.first(std::min<size_t>(ids.size(), 1));
  }

  constexpr size_t most_operands = 4;
  constexpr size_t largest_matrix = 16;
  require(ids.size() <= most_operands);
  std::vector<Numbers> all;
  for (const ResultId id : ids) {
    const Value operand = value(id);
    require(operand.type != nullptr && (operand.terms.size() <= largest_matrix || instruction.op == spv::OpSelect));
    if (operand.type->is_opaque) return absent_value(type, unsupported);
    Numbers& numbers = all.emplace_back();
    numbers.reserve(operand.terms.size());
    for (const ir::Id term : operand.terms) numbers.emplace_back(builder_, term);
  }
  const Operands operands(std::move(all));
  Numbers numbers =
      is_function ? scalar_function(function, operands) : scalar_operation(instruction.op, operands, type);
  if (numbers.empty())
    numbers = is_function ? linear_function(function, operands) : linear_operation(instruction.op, operands, type);
  if (numbers.empty())
    numbers = is_function ? bit_function(function, operands) : bit_operation(instruction.op, operands);
  if (numbers.empty()) return absent_value(type, unsupported);

  Terms terms(numbers.size());
  std::ranges::transform(numbers, terms.begin(), &Number::id);
  if (stores) {
    store(pointer(instruction[3]), {terms.begin() + std::ssize(terms) / 2, terms.end()}, memory);
    terms.resize(terms.size() / 2);
  }
  return terms;
}

Translator::Terms Translator::rearrange(const Instruction& instruction) {
  Value first = value(instruction[0]);
  require(first.type != nullptr);
  Terms& terms = first.terms;
  const auto append = [&](ResultId id) { std::ranges::copy(value(id).terms, std::back_inserter(terms)); };
  switch (instruction.op) {
    case spv::OpVectorExtractDynamic:
      return {builder_.pick(terms, scalar(instruction[1]))};
    case spv::OpVectorInsertDynamic: {
      const Pointer::Index index{scalar(instruction[2]), terms.size(), 1};
      for (size_t i = 0; i < terms.size(); ++i)
        terms[i] = builder_.select(is_index(index, i), scalar(instruction[1]), terms[i]);
      return terms;
    }
    case spv::OpVectorShuffle: {
      append(instruction[1]);
      Terms picked;
      for (const Word index : instruction.from(2)) picked.push_back(terms[index < terms.size() ? index : 0]);
      return picked;
    }
    case spv::OpCompositeConstruct:
      std::ranges::for_each(instruction.from(1), append);
      return terms;
    case spv::OpCompositeExtract: {
      const auto [type, offset] = nested_part(*first.type, instruction.from(1));
      return {terms.begin() + offset, terms.begin() + offset + type->size};
    }
    case spv::OpCompositeInsert: {
      Value whole = value(instruction[1]);
      require(whole.type != nullptr);
      const auto [type, offset] = nested_part(*whole.type, instruction.from(2));
      require(type->size == terms.size());
      std::ranges::copy(terms, whole.terms.begin() + offset);
      return whole.terms;
    }
    default:
      return terms;
  }
}

void Translator::define(const Instruction& instruction, Terms terms) {
  const Type& type = module_.type(instruction.type);
  require(terms.size() == type.size && type.size <= limits::shader_variables);
  spend(terms.size());
  values_[instruction.result] = {&type, std::move(terms)};
}

Translator::Value Translator::value(ResultId id) {
  if (const auto found = values_.find(id); found != values_.end()) {
    const Value& known = found->second;
    spend(known.terms.size() + known.pointer.indices.size());
    // Those of a pass that was undone are gone.
    require(std::ranges::all_of(known.terms, [&](ir::Id term) { return term < builder_.size(); }));
    return known;
  }
  const Instruction* constant = module_.constant(id);
  require(constant != nullptr);
  Value made{&module_.type(constant->type)};
  append_constant(*constant, 0, made.terms);
  require(made.terms.size() == made.type->size && made.type->size <= limits::shader_variables);
  return made;
}

ir::Id Translator::scalar(ResultId id) {
  const Terms terms = value(id).terms;
  require(terms.size() == 1);
  return terms[0];
}

const Translator::Pointer& Translator::pointer(ResultId id) const {
  const auto found = values_.find(id);
  require(found != values_.end() && found->second.pointer.type != nullptr);
  return found->second.pointer;
}

Translator::Pointer Translator::local(ResultId id, const Type* type) const {
  const size_t cell = frame_.first_cell + module_.offset_in_frame(id);
  require(type != nullptr && cell + type->size <= frame_.end);
  return {type, cell};
}

void Translator::append_constant(const Instruction& constant, int depth, Terms& terms) {
  const Type& type = module_.type(constant.type);
  require(depth < limits::shader_nesting);
  spend(1);
  switch (constant.op) {
    case spv::OpConstantTrue:
    case spv::OpSpecConstantTrue:
      terms.push_back(builder_.truth(true));
      break;
    case spv::OpConstant:
    case spv::OpSpecConstant:
      require(type.scalar != ir::Scalar::Truth);
      terms.push_back(builder_.constant(type.scalar, bits_of_constant(constant, type)));
      break;
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite:
      for (const ResultId part : constant.operands) {
        require(module_.constant(part) != nullptr);
        append_constant(*module_.constant(part), depth + 1, terms);
      }
      break;
    default:
      for (const Type* scalar : scalars_of(type)) terms.push_back(builder_.constant(scalar->scalar, 0));
  }
}

std::vector<const Type*> Translator::scalars_of(const Type& type) {
  spend(type.size * std::max(type.depth, 1));
  std::vector<const Type*> scalars;
  type.flatten(scalars);
  return scalars;
}

Translator::Pointer Translator::access(Pointer pointer, std::span<const Word> indices) {
  for (const ResultId id : indices) {
    const ir::Id index = scalar(id);
    const Type& whole = *pointer.type;
    require(whole.count > 0);
    const auto bits = builder_.constant_of(index);
    const Type::Member part =
        whole.part(std::clamp<std::int64_t>(static_cast<std::int32_t>(bits.value_or(0)), 0, whole.count - 1));
    require(bits || whole.kind == Type::Kind::Sequence);
    if (!bits) pointer.indices.push_back({index, whole.count, part.type->size});
    pointer.type = part.type;
    pointer.cell += part.offset;
  }
  return pointer;
}

Translator::Terms Translator::load(const Pointer& pointer, const Memory& memory) {
  if (pointer.absent != 0) {
    const std::string name = module_.name(pointer.absent);
    return absent_value(*pointer.type, "the result depends on " + (name.empty() ? "a block" : quote(name)) +
                                           ", which has no value at a point in space");
  }
  Terms terms;
  terms.reserve(pointer.type->size);
  for (const Type* scalar : scalars_of(*pointer.type))
    terms.push_back(load_cell(pointer.cell + terms.size(), pointer.indices, scalar->scalar, memory));
  return terms;
}

ir::Id Translator::load_cell(size_t cell, std::span<const Pointer::Index> indices, ir::Scalar scalar,
                             const Memory& memory) {
  if (indices.empty()) return or_zero(memory[cell], scalar);
  const Pointer::Index& index = indices.back();
  spend(index.count);
  Terms entries(index.count);
  for (size_t i = 0; i < index.count; ++i)
    entries[i] = load_cell(cell + i * index.stride, indices.first(indices.size() - 1), scalar, memory);
  return builder_.pick(entries, index.term);
}

void Translator::store(const Pointer& pointer, const Terms& terms, Memory& memory) {
  require(terms.size() == pointer.type->size);
  if (pointer.absent == 0) store_cells(pointer.cell, pointer.indices, builder_.truth(true), terms, memory);
}

void Translator::store_cells(size_t cell, std::span<const Pointer::Index> indices, ir::Id condition, const Terms& terms,
                             Memory& memory) {
  if (indices.empty()) {
    spend(terms.size());
    for (const ir::Id term : terms) {
      const bool is_certain = builder_.constant_of(condition) == 1U;
      memory.set(cell,
                 is_certain ? term : builder_.select(condition, term, or_zero(memory[cell], builder_[term].scalar)));
      ++cell;
    }
    return;
  }
  for (size_t i = 0; i < indices[0].count; ++i) {
    store_cells(cell + i * indices[0].stride, indices.subspan(1),
                builder_.make(ir::Op::And, condition, is_index(indices[0], i)), terms, memory);
  }
}

// The first and the last position also stand for all beyond them.
ir::Id Translator::is_index(const Pointer::Index& index, size_t position) {
  if (index.count == 1) return builder_.truth(true);
  if (position == 0) return builder_.make(ir::Op::IntLess, index.term, builder_.integer(1));
  if (position + 1 < index.count) return builder_.make(ir::Op::IntEqual, index.term, builder_.integer(position));
  return builder_.make(ir::Op::Not, builder_.make(ir::Op::IntLess, index.term, builder_.integer(position)));
}

}  // namespace isomarch::glsl
