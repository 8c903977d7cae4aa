#include "scene/function/glsl/operations.hpp"

#include <limits>
#include <numbers>

namespace isomarch::glsl {
namespace {

using ir::Op;

Number abs(Number a) { return a.apply(Op::Abs); }
Number floor(Number a) { return a.apply(Op::Floor); }
Number ceil(Number a) { return -floor(-a); }
Number truncate(Number a) { return (a < 0).choose(ceil(a), floor(a)); }
Number exp(Number a) { return a.with(a.builder().exp(a.id())); }
Number log(Number a) { return a.with(a.builder().log(a.id())); }

Number signed_less(Number a, Number b) { return a.apply(Op::IntLess, b); }
/// With a constant second, the builder can tell that what is never negative is not less than 0.
Number signed_min(Number a, Number b) {
  if (a.builder().constant_of(a.id())) std::swap(a, b);
  return signed_less(a, b).choose(a, b);
}
Number signed_max(Number a, Number b) { return signed_less(a, b).choose(b, a); }
Number unsigned_min(Number a, Number b) { return (a < b).choose(a, b); }
Number unsigned_max(Number a, Number b) { return (a < b).choose(b, a); }

Numbers map_builder(const Operands& operands, ir::Id (ir::Builder::*function)(ir::Id)) {
  return operands.map([&](Number a) { return a.with((a.builder().*function)(a.id())); });
}

Numbers comparison(spv::Op op, const Operands& x) {
  const auto ordered = [&](Op less, bool swapped, bool negated) {
    return x.map([&](Number a, Number b) {
      const Number truth = swapped ? b.apply(less, a) : a.apply(less, b);
      return negated ? ~truth : truth;
    });
  };
  switch (op) {
    case spv::OpFOrdEqual:
    case spv::OpIEqual:
    case spv::OpLogicalEqual:
      return x.map([](Number a, Number b) { return a.equals(b); });
    case spv::OpFOrdNotEqual:
    case spv::OpFUnordNotEqual:
    case spv::OpINotEqual:
    case spv::OpLogicalNotEqual:
      return x.map([](Number a, Number b) { return ~a.equals(b); });
    case spv::OpFOrdLessThan:
    case spv::OpFOrdGreaterThan:
      return ordered(Op::Less, op == spv::OpFOrdGreaterThan, false);
    case spv::OpFOrdLessThanEqual:
    case spv::OpFOrdGreaterThanEqual:
      return ordered(Op::LessOrEqual, op == spv::OpFOrdGreaterThanEqual, false);
    case spv::OpSLessThan:
    case spv::OpSGreaterThan:
      return ordered(Op::IntLess, op == spv::OpSGreaterThan, false);
    case spv::OpSLessThanEqual:
    case spv::OpSGreaterThanEqual:
      return ordered(Op::IntLess, op == spv::OpSLessThanEqual, true);
    case spv::OpULessThan:
    case spv::OpUGreaterThan:
      return ordered(Op::UintLess, op == spv::OpUGreaterThan, false);
    case spv::OpULessThanEqual:
    case spv::OpUGreaterThanEqual:
      return ordered(Op::UintLess, op == spv::OpULessThanEqual, true);
    case spv::OpIsNan:
      return x.map([](Number a) { return ~a.equals(a); });
    case spv::OpIsInf:
      return x.map([](Number a) { return a.real(std::numeric_limits<float>::max()) < abs(a); });
    default:
      return {};
  }
}

Numbers conversion(spv::Op op, const Operands& x, const Type& result) {
  switch (op) {
    case spv::OpConvertFToS:
      return x.map_unary(Op::RealToInt);
    case spv::OpConvertFToU:
      return x.map_unary(Op::RealToUint);
    case spv::OpConvertSToF:
      return x.map_unary(Op::IntToReal);
    case spv::OpConvertUToF:
      return x.map_unary(Op::UintToReal);
    case spv::OpFConvert:
      return x[0];
    case spv::OpBitcast: {
      const ir::Scalar scalar = (result.count > 0 ? *result.part(0).type : result).scalar;
      if (x[0][0].scalar() == scalar) return x[0];
      return x.map_unary(scalar == ir::Scalar::Real ? Op::BitsToReal : Op::RealToBits);
    }
    default:
      return comparison(op, x);
  }
}

Numbers transcendental_function(GLSLstd450 function, const Operands& x) {
  switch (function) {
    case GLSLstd450Radians:
      return x.map([](Number a) { return a * (std::numbers::pi / 180); });
    case GLSLstd450Degrees:
      return x.map([](Number a) { return a * (180 / std::numbers::pi); });
    case GLSLstd450Sin:
      return x.map_unary(Op::Sin);
    case GLSLstd450Cos:
      return x.map_unary(Op::Cos);
    case GLSLstd450Tan:
      return map_builder(x, &ir::Builder::tan);
    case GLSLstd450Asin:
      return map_builder(x, &ir::Builder::asin);
    case GLSLstd450Acos:
      return x.map_unary(Op::Acos);
    case GLSLstd450Atan:
      return x.map([](Number a) { return a.apply(Op::Atan2, 1); });
    case GLSLstd450Atan2:
      return x.map_binary(Op::Atan2);
    case GLSLstd450Sinh:
      return x.map([](Number a) { return (exp(a) - exp(-a)) * 0.5; });
    case GLSLstd450Cosh:
      return x.map([](Number a) { return (exp(a) + exp(-a)) * 0.5; });
    case GLSLstd450Tanh:
      return x.map_unary(Op::Tanh);
    case GLSLstd450Asinh:
      return x.map([](Number a) {
        const Number size = log(abs(a) + (a * a + 1).apply(Op::Sqrt));
        return (a < 0).choose(-size, size);
      });
    case GLSLstd450Acosh:
      return x.map([](Number a) { return log(a + (a * a - 1).apply(Op::Sqrt)); });
    case GLSLstd450Atanh:
      return x.map([](Number a) { return log((a + 1) / (a.real(1) - a)) * 0.5; });
    case GLSLstd450Pow:
      return x.map_binary(Op::Power);
    case GLSLstd450Exp:
      return x.map(exp);
    case GLSLstd450Log:
      return x.map(log);
    case GLSLstd450Exp2:
      return x.map_unary(Op::Exp2);
    case GLSLstd450Log2:
      return x.map_unary(Op::Log2);
    case GLSLstd450Sqrt:
      return x.map_unary(Op::Sqrt);
    case GLSLstd450InverseSqrt:
      return x.map_unary(Op::InverseSqrt);
    default:
      return {};
  }
}

Numbers integer_function(GLSLstd450 function, const Operands& x) {
  switch (function) {
    case GLSLstd450SAbs:
      return x.map([](Number a) { return signed_max(a, -a); });
    case GLSLstd450SSign:
      return x.map([](Number a) { return signed_min(signed_max(a, a.like(-1)), a.like(1)); });
    case GLSLstd450SMin:
      return x.map(signed_min);
    case GLSLstd450SMax:
      return x.map(signed_max);
    case GLSLstd450UMin:
      return x.map(unsigned_min);
    case GLSLstd450UMax:
      return x.map(unsigned_max);
    case GLSLstd450SClamp:
      return x.map([](Number a, Number low, Number high) { return signed_min(signed_max(a, low), high); });
    case GLSLstd450UClamp:
      return x.map([](Number a, Number low, Number high) { return unsigned_min(unsigned_max(a, low), high); });
    default:
      return transcendental_function(function, x);
  }
}

}  // namespace

Number round_to_even(Number a) {
  const Number below = floor(a);
  const Number rest = a - below;
  const Number is_odd = floor(below * 0.5) < below * 0.5;
  return ((a.real(0.5) < rest) | (rest.equals(0.5) & is_odd)).choose(below + 1, below);
}

Numbers scalar_operation(spv::Op op, const Operands& x, const Type& result) {
  switch (op) {
    case spv::OpFNegate:
    case spv::OpSNegate:
      return x.map([](Number a) { return -a; });
    case spv::OpFAdd:
    case spv::OpIAdd:
      return x.map([](Number a, Number b) { return a + b; });
    case spv::OpFSub:
    case spv::OpISub:
      return x.map([](Number a, Number b) { return a - b; });
    case spv::OpFMul:
    case spv::OpIMul:
    case spv::OpVectorTimesScalar:
    case spv::OpMatrixTimesScalar:
      return x.map([](Number a, Number b) { return a * b; });
    case spv::OpFDiv:
    case spv::OpUDiv:
      return x.map([](Number a, Number b) { return a / b; });
    case spv::OpSDiv:
      return x.map_binary(Op::IntDivide);
    case spv::OpFMod:
      return x.map([](Number a, Number b) { return a.with(a.builder().mod(a.id(), b.id())); });
    case spv::OpUMod:
      return x.map([](Number a, Number b) { return a - a / b * b; });
    case spv::OpSMod:  // GLSL leaves negative operands open. This is C's remainder.
      return x.map([](Number a, Number b) { return a - a.apply(Op::IntDivide, b) * b; });
    case spv::OpLogicalAnd:
    case spv::OpBitwiseAnd:
      return x.map([](Number a, Number b) { return a & b; });
    case spv::OpLogicalOr:
    case spv::OpBitwiseOr:
      return x.map([](Number a, Number b) { return a | b; });
    case spv::OpBitwiseXor:
      return x.map_binary(Op::BitXor);
    case spv::OpLogicalNot:
    case spv::OpNot:
      return x.map([](Number a) { return ~a; });
    case spv::OpShiftLeftLogical:
      return x.map_binary(Op::ShiftLeft);
    case spv::OpShiftRightLogical:
      return x.map_binary(Op::UintShiftRight);
    case spv::OpShiftRightArithmetic:
      return x.map_binary(Op::IntShiftRight);
    case spv::OpSelect:
      return x.map([](Number condition, Number a, Number b) { return condition.choose(a, b); });
    default:
      return conversion(op, x, result);
  }
}

Numbers scalar_function(GLSLstd450 function, const Operands& x) {
  switch (function) {
    case GLSLstd450Round:  // GLSL lets halves go either way.
      return x.map([](Number a) { return floor(a + 0.5); });
    case GLSLstd450RoundEven:
      return x.map(round_to_even);
    case GLSLstd450Trunc:
      return x.map(truncate);
    case GLSLstd450Floor:
      return x.map(floor);
    case GLSLstd450Ceil:
      return x.map(ceil);
    case GLSLstd450Fract:
      return map_builder(x, &ir::Builder::fract);
    case GLSLstd450ModfStruct:
      return x.map([](Number a) { return a - truncate(a); }, truncate);
    case GLSLstd450FAbs:
      return x.map(abs);
    case GLSLstd450FSign:
      return map_builder(x, &ir::Builder::sign);
    case GLSLstd450FMin:
    case GLSLstd450NMin:
      return x.map_binary(Op::Min);
    case GLSLstd450FMax:
    case GLSLstd450NMax:
      return x.map_binary(Op::Max);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp:
      return x.map(
          [](Number a, Number low, Number high) { return a.with(a.builder().clamp(a.id(), low.id(), high.id())); });
    case GLSLstd450FMix:
      return x.map(
          [](Number a, Number b, Number t) { return a.with(a.builder().make(Op::Mix, a.id(), b.id(), t.id())); });
    case GLSLstd450Step:
      return x.map([](Number edge, Number a) { return (a < edge).choose(a.real(0), 1); });
    case GLSLstd450SmoothStep:
      return x.map([](Number low, Number high, Number a) { return ((a - low) / (high - low)).apply(Op::Ease); });
    case GLSLstd450Fma:
      return x.map([](Number a, Number b, Number c) { return a * b + c; });
    default:
      return integer_function(function, x);
  }
}

}  // namespace isomarch::glsl
