#include "scene/function/glsl/operations.hpp"

namespace isomarch::glsl {
namespace {

using ir::Op;

constexpr int mantissa_bits = 23;
constexpr int exponent_bias = 127;
constexpr std::uint32_t sign_bit = 0x80000000;
constexpr std::uint32_t exponent_field = 0x7f800000;

Number bits_of(Number real) { return real.apply(Op::RealToBits); }
Number real_of(Number bits) { return bits.apply(Op::BitsToReal); }
Number signs_of(Number a) { return a.apply(Op::IntShiftRight, 31); }
Number count_of(Number truth) { return truth.choose(truth.integer(1), 0); }

/// `count` may be 32, which no shift can be.
Number low_bits(Number count) { return (count < 32).choose((count.integer(1) << count) - 1, -1); }

Number unsigned_field(Number a, Number offset, Number count) { return (a >> offset) & low_bits(count); }

Number signed_field(Number a, Number offset, Number count) {
  const Number unused = a.integer(32) - count;
  return count.equals(0).choose(a.integer(0), (a << (unused - offset)).apply(Op::IntShiftRight, unused));
}

Number with_field(Number a, Number field, Number offset, Number count) {
  const Number mask = low_bits(count) << offset;
  return (a & ~mask) | ((field << offset) & mask);
}

/// Every other run of 1, 2, 4, 8 and 16 bits.
constexpr std::array<std::uint32_t, 5> runs{0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff};

Number reversed(Number a) {
  for (size_t i = 0; i < runs.size(); ++i) a = ((a >> (1 << i)) & runs[i]) | ((a & runs[i]) << (1 << i));
  return a;
}

Number bit_count(Number a) {
  for (size_t i = 0; i < runs.size(); ++i) a = ((a >> (1 << i)) & runs[i]) + (a & runs[i]);
  return a;
}

Number highest_bit(Number a) {
  for (int shift = 1; shift < 32; shift *= 2) a = a | (a >> shift);
  return bit_count(a) - 1;
}

Number high_product(Number a, Number b) {
  const Number middle = (a >> 16) * (b & 0xffff) + (((a & 0xffff) * (b & 0xffff)) >> 16);
  const Number other_middle = (a & 0xffff) * (b >> 16) + (middle & 0xffff);
  return (a >> 16) * (b >> 16) + (middle >> 16) + (other_middle >> 16);
}

Number significand(Number a) {
  return a.equals(0).choose(a, real_of((bits_of(a) & ~exponent_field) | ((exponent_bias - 1) << mantissa_bits)));
}

Number exponent_of(Number a) {
  return a.equals(0).choose(a.integer(0), ((bits_of(a) & exponent_field) >> mantissa_bits) - (exponent_bias - 1));
}

/// In two steps, since a float's exponents span more than its largest power of two.
Number times_power_of_two(Number a, Number exponent) {
  const auto power = [](Number n) {
    const Number too_low = n.apply(Op::IntLess, 1 - exponent_bias);
    return too_low.choose(n.real(0), real_of((n + exponent_bias) << mantissa_bits));
  };
  const Number half = exponent.apply(Op::IntShiftRight, 1);
  return a * power(half) * power(exponent - half);
}

/// `lowest` is 0 or -1.
Number pack(const Numbers& vector, int lowest) {
  require(vector.size() == 2 || vector.size() == 4);
  const int width = 32 / static_cast<int>(vector.size());
  Number packed = vector[0].integer(0);
  for (size_t i = 0; i < vector.size(); ++i) {
    const Number steps = vector[i].apply(Op::Max, lowest).apply(Op::Min, 1) * ((1 << (width + lowest)) - 1);
    packed = packed | ((round_to_even(steps).apply(Op::RealToInt) & ((1 << width) - 1)) << (i * width));
  }
  return packed;
}

Numbers unpack(Number packed, int count, int lowest) {
  const int width = 32 / count;
  Numbers vector;
  for (int i = 0; i < count; ++i) {
    const auto field = lowest < 0 ? signed_field : unsigned_field;
    const Number steps = field(packed, packed.integer(i * width), packed.integer(width)).apply(Op::IntToReal);
    vector.push_back((steps / ((1 << (width + lowest)) - 1)).apply(Op::Max, lowest));
  }
  return vector;
}

constexpr int dropped_bits = 13;
constexpr int half_rebias = (exponent_bias - 15) << mantissa_bits;
constexpr int half_infinity = 0x7c00;

Number to_half(Number a) {
  const Number size = a.apply(Op::Abs);
  const Number bits = bits_of(size);
  const Number normal = (bits - half_rebias + 0xfff + ((bits >> dropped_bits) & 1)) >> dropped_bits;
  const Number subnormal = round_to_even(size * 0x1p24).apply(Op::RealToInt);
  const Number beyond = a.equals(a).choose(a.integer(half_infinity), half_infinity | 0x200);
  return (size < 0x1p-14).choose(subnormal, (size < 0x1p16).choose(normal, beyond)) | ((bits_of(a) & sign_bit) >> 16);
}

Number from_half(Number half) {
  const Number size = half & 0x7fff;
  const Number subnormal = bits_of(size.apply(Op::IntToReal) * 0x1p-24);
  const Number normal = (size << dropped_bits) + (size < half_infinity).choose(half.like(half_rebias), 2 * half_rebias);
  return real_of((size < 0x400).choose(subnormal, normal) | ((half << 16) & sign_bit));
}

}  // namespace

Numbers bit_operation(spv::Op op, const Operands& x) {
  const auto low_product = [](Number a, Number b) { return a * b; };
  switch (op) {
    case spv::OpBitFieldInsert:
      return x.map(with_field);
    case spv::OpBitFieldSExtract:
      return x.map(signed_field);
    case spv::OpBitFieldUExtract:
      return x.map(unsigned_field);
    case spv::OpBitReverse:
      return x.map(reversed);
    case spv::OpBitCount:
      return x.map(bit_count);
    case spv::OpIAddCarry:
      return x.map([](Number a, Number b) { return a + b; }, [](Number a, Number b) { return count_of(a + b < a); });
    case spv::OpISubBorrow:
      return x.map([](Number a, Number b) { return a - b; }, [](Number a, Number b) { return count_of(a < b); });
    case spv::OpUMulExtended:
      return x.map(low_product, high_product);
    case spv::OpSMulExtended:
      return x.map(low_product,
                   [](Number a, Number b) { return high_product(a, b) - (signs_of(a) & b) - (signs_of(b) & a); });
    default:
      return {};
  }
}

Numbers bit_function(GLSLstd450 function, const Operands& x) {
  switch (function) {
    case GLSLstd450FindILsb:
      return x.map([](Number a) { return highest_bit(a & -a); });
    case GLSLstd450FindSMsb:
      return x.map([](Number a) { return highest_bit(a ^ signs_of(a)); });
    case GLSLstd450FindUMsb:
      return x.map(highest_bit);
    case GLSLstd450FrexpStruct:
      return x.map(significand, exponent_of);
    case GLSLstd450Ldexp:
      return x.map(times_power_of_two);
    case GLSLstd450PackUnorm4x8:
    case GLSLstd450PackUnorm2x16:
      return {pack(x[0], 0)};
    case GLSLstd450PackSnorm4x8:
    case GLSLstd450PackSnorm2x16:
      return {pack(x[0], -1)};
    case GLSLstd450PackHalf2x16:
      return {to_half(x.component(0, 0)) | (to_half(x.component(0, 1)) << 16)};
    case GLSLstd450UnpackUnorm4x8:
      return unpack(x[0][0], 4, 0);
    case GLSLstd450UnpackUnorm2x16:
      return unpack(x[0][0], 2, 0);
    case GLSLstd450UnpackSnorm4x8:
      return unpack(x[0][0], 4, -1);
    case GLSLstd450UnpackSnorm2x16:
      return unpack(x[0][0], 2, -1);
    case GLSLstd450UnpackHalf2x16:
      return {from_half(x[0][0]), from_half(x[0][0] >> 16)};
    default:
      return {};
  }
}

}  // namespace isomarch::glsl
