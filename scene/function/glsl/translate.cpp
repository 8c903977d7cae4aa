#include "app/system/large_stack.hpp"
#include "scene/document/limits.hpp"
#include "scene/function/glsl/translator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace isomarch::glsl {
namespace {

/// A step is an instruction, a scalar that is moved or a term that is asked for. These take about a second.
constexpr size_t most_steps = 12'000'000;
/// Those that the results turn out not to need included.
constexpr size_t most_terms = 8 * limits::shader_terms;

std::string too_long() {
  return fmt::format("with its calls written out, the shader passes the limit of {} operations", limits::shader_terms);
}

float to_real(std::uint32_t bits, const Type& type) {
  if (type.scalar == ir::Scalar::Real) return ir::real_of(bits);
  return type.is_signed ? static_cast<float>(static_cast<std::int32_t>(bits)) : static_cast<float>(bits);
}

Shader translate_module(const Module& module, const Locator& locate) {
  constexpr size_t unrolled_terms = 3000;
  constexpr size_t few_unrolled_terms = 30;
  try {
    return Translator(module, locate, unrolled_terms).translate();
  } catch (const TooLong&) {
    return Translator(module, locate, few_unrolled_terms).translate();
  }
}

}  // namespace

Shader translate(std::span<const std::uint32_t> words, const Locator& locate) {
  constexpr size_t bytes_per_level = 32'768;  // Only address space, until it is used.
  Shader shader;
  try {
    with_large_stack(bytes_per_level * limits::shader_nesting,
                     [&] { shader = translate_module(Module(words), locate); });
  } catch (const std::invalid_argument&) {
    throw SceneError(locate({}, 0), "the shader uses a part of GLSL that is not supported");
  }
  return shader;
}

Shader Translator::translate() {
  Memory memory;
  shader_.place = place();
  discarded_cell_ = allocate(1);
  for (const Instruction& variable : module_.globals()) declare_global(variable, memory);
  store(global(point_variable), {builder_.coordinate(0), builder_.coordinate(1), builder_.coordinate(2)}, memory);
  call(module_.entry_point(), {}, memory);

  shader_.function = builder_.finish(results(memory));
  if (shader_.function.terms.size() > limits::shader_terms) throw TooLong(shader_.place, too_long());
  check_and_mark_uniforms();
  return std::move(shader_);
}

void Translator::declare_global(const Instruction& variable, Memory& memory) {
  const Type* type = module_.type(variable.type).element;
  require(type != nullptr);
  const Word storage = variable[0];
  const bool is_uniform = storage == spv::StorageClassUniformConstant || storage == spv::StorageClassUniform;
  const bool is_plain = storage == spv::StorageClassPrivate || storage == spv::StorageClassOutput;
  Pointer& pointer = values_[variable.result].pointer;
  if (!is_plain && (!is_uniform || type->is_opaque || module_.is_storage_buffer(*type))) {
    pointer = {.type = type, .absent = variable.result};
    return;
  }
  pointer = {type, allocate(type->size)};
  const Terms initial = variable.operands.size() > 1 ? value(variable[1]).terms : Terms();
  const std::string name = module_.name(variable.result);
  if (is_plain) {
    if (!initial.empty()) store(pointer, initial, memory);
  } else if (!name.empty()) {
    declare_uniform(name, *type, pointer.cell, initial, memory);
  } else {
    // The members of a block without a name are known by their own.
    for (Word i = 0; const Type::Member& member : type->members)
      declare_uniform(module_.name(type->id, i++), *member.type, pointer.cell + member.offset, {}, memory);
  }
}

void Translator::declare_uniform(const std::string& name, const Type& type, size_t cell, const Terms& initial,
                                 Memory& memory) {
  if (slots_ + type.size > limits::shader_uniforms) {
    throw SceneError(place(), fmt::format("with {}, the uniforms pass the limit of {} numbers", quote(name),
                                          limits::shader_uniforms));
  }
  Shader::Uniform uniform{name.substr(name.starts_with(keyword_prefix) ? keyword_prefix.size() : 0), slots_, {}};
  for (size_t i = 0; const Type* scalar : scalars_of(type)) {
    uniform.initial.push_back(i < initial.size() ? to_real(builder_.constant_of(initial[i]).value_or(0), *scalar) : 0);
    ir::Id number = builder_.uniform(slots_++);
    // Shaders start loops at min(iFrame, 0) to keep them from being unrolled, which is better decided here.
    if (name == "iFrame") number = builder_.make(ir::Op::Max, number, builder_.real(0));
    memory.set(cell + i++, from_real(number, *scalar)[0]);
  }
  shader_.uniforms.push_back(std::move(uniform));
}

const Translator::Pointer& Translator::global(std::string_view name) const {
  const auto& globals = module_.globals();
  const auto found = std::ranges::find(globals, name, [&](const Instruction& one) { return module_.name(one.result); });
  require(found != globals.end());
  return pointer(found->result);
}

Translator::Terms Translator::results(const Memory& memory) {
  Terms terms = load(global(results_variable), memory);
  const size_t count = builder_.constant_of(load(global(count_variable), memory)[0]).value_or(0);
  require(count >= 1 && count <= std::min<size_t>(terms.size(), 4));
  terms.resize(count);
  const ir::Id is_discarded = or_zero(memory[discarded_cell_], ir::Scalar::Truth);
  const ir::Id nothing = builder_.real(std::numeric_limits<float>::quiet_NaN());
  for (ir::Id& term : terms) term = builder_.select(is_discarded, nothing, term);
  return terms;
}

void Translator::check_and_mark_uniforms() {
  for (const ir::Term& term : shader_.function.terms) {
    if (term.op != ir::Op::Uniform) continue;
    if (term.number >= slots_) {
      const auto& [instruction, cause] = absences_[term.number - limits::shader_uniforms];
      throw SceneError(instruction != nullptr ? place_of(*instruction) : shader_.place, cause);
    }
    std::prev(std::ranges::upper_bound(shader_.uniforms, term.number, {}, &Shader::Uniform::first_slot))->is_used =
        true;
  }
}

Translator::Terms Translator::absent_value(const Type& type, const std::string& cause) {
  const auto [absence, is_new] = absence_at_.try_emplace(current_, absences_.size());
  if (is_new) absences_.emplace_back(current_, cause);
  return from_real(builder_.uniform(limits::shader_uniforms + absence->second), type);
}

Translator::Terms Translator::from_real(ir::Id real, const Type& type) {
  const Number number(builder_, real);
  Terms terms;
  for (const Type* scalar : scalars_of(type)) {
    if (scalar->scalar == ir::Scalar::Integer) {
      terms.push_back(number.apply(scalar->is_signed ? ir::Op::RealToInt : ir::Op::RealToUint).id());
    } else {
      terms.push_back(scalar->scalar == ir::Scalar::Truth ? (~number.equals(0)).id() : real);
    }
  }
  return terms;
}

size_t Translator::allocate(size_t cells) {
  if (frame_.end + cells > limits::shader_variables) {
    throw SceneError(place(), fmt::format("the shader's variables and arrays pass the limit of {} numbers",
                                          limits::shader_variables));
  }
  frame_.end += cells;
  return frame_.end - cells;
}

void Translator::spend(size_t steps) {
  steps_ += steps + builder_.requests() - paid_requests_;
  paid_requests_ = builder_.requests();
  if (builder_.size() > most_terms) throw TooLong(shader_.place, too_long());
  if (steps_ > most_steps) throw SceneError(shader_.place, too_long());
}

Place Translator::place_of(const Instruction& instruction) const {
  return locate_(module_.name(instruction.file), instruction.line);
}

Place Translator::place() const { return current_ != nullptr ? place_of(*current_) : locate_({}, 0); }

}  // namespace isomarch::glsl
