#include "scene/function/glsl/operations.hpp"

#include <numeric>

namespace isomarch::glsl {
namespace {

using ir::Op;

constexpr size_t most_rows = 4;

/// Of matrices that are stored column by column. `inner` is the first one's columns and the second one's rows.
Numbers product(const Numbers& a, const Numbers& b, size_t inner) {
  require(inner > 0 && inner <= most_rows && a.size() % inner == 0 && b.size() % inner == 0);
  const size_t rows = a.size() / inner;
  const size_t columns = b.size() / inner;
  require(rows <= most_rows && columns <= most_rows);
  Numbers result;
  for (size_t column = 0; column < columns; ++column) {
    for (size_t row = 0; row < rows; ++row) {
      Number sum = a[row] * b[column * inner];
      for (size_t i = 1; i < inner; ++i) sum = sum + a[i * rows + row] * b[column * inner + i];
      result.push_back(sum);
    }
  }
  return result;
}

Number dot(const Numbers& a, const Numbers& b) { return product(a, b, a.size())[0]; }

Number length(const Numbers& vector) {
  std::vector<ir::Id> components;
  for (const Number component : vector) components.push_back(component.id());
  return vector[0].with(vector[0].builder().length(components));
}

Numbers scaled(const Numbers& vector, Number factor) {
  Numbers result;
  for (const Number component : vector) result.push_back(component * factor);
  return result;
}

Numbers transpose(const Numbers& matrix, size_t rows) {
  require(rows > 0);
  Numbers result;
  for (size_t row = 0; row < rows; ++row) {
    for (size_t i = row; i < matrix.size(); i += rows) result.push_back(matrix[i]);
  }
  return result;
}

size_t order_of(const Numbers& square) {
  size_t order = 1;
  while (order < most_rows && order * order < square.size()) ++order;
  require(order * order == square.size());
  return order;
}

Number determinant(const Numbers& matrix);

Number cofactor(const Numbers& matrix, size_t column, size_t row) {
  const size_t order = order_of(matrix);
  if (order == 1) return matrix[0].real(1);
  Numbers rest;
  for (size_t i = 0; i < matrix.size(); ++i) {
    if (i / order != column && i % order != row) rest.push_back(matrix[i]);
  }
  return (column + row) % 2 == 0 ? determinant(rest) : -determinant(rest);
}

Number determinant(const Numbers& matrix) {
  Number sum = matrix[0].real(0);
  for (size_t row = 0; row < order_of(matrix); ++row) sum = sum + matrix[row] * cofactor(matrix, 0, row);
  return sum;
}

Numbers inverse(const Numbers& matrix) {
  const size_t order = order_of(matrix);
  Numbers adjugate;
  for (size_t i = 0; i < matrix.size(); ++i) adjugate.push_back(cofactor(matrix, i % order, i / order));
  return scaled(adjugate, matrix[0].real(1) / determinant(matrix));
}

Numbers cross(const Numbers& a, const Numbers& b) {
  require(a.size() == 3 && b.size() == 3);
  return {a[1] * b[2] - b[1] * a[2], a[2] * b[0] - b[2] * a[0], a[0] * b[1] - b[0] * a[1]};
}

Numbers refract(const Operands& x) {
  const Number ratio = x[2][0];
  const Number one = ratio.real(1);
  const Number cosine = dot(x[1], x[0]);
  const Number square = one - ratio * ratio * (one - cosine * cosine);
  const Number along = ratio * cosine + square.apply(Op::Sqrt);
  return x.map(
      [&](Number ray, Number normal) { return (square < 0).choose(ray.real(0), ratio * ray - along * normal); });
}

}  // namespace

Numbers linear_operation(spv::Op op, const Operands& x, const Type& result) {
  switch (op) {
    case spv::OpDot:
    case spv::OpVectorTimesMatrix:
      return product(x[0], x[1], x[0].size());
    case spv::OpMatrixTimesVector:
      return product(x[0], x[1], x[1].size());
    case spv::OpMatrixTimesMatrix:
      return product(x[0], x[1], x[0].size() / result.part(0).type->size);
    case spv::OpOuterProduct:
      return product(x[0], x[1], 1);
    case spv::OpTranspose:
      return transpose(x[0], result.count);
    case spv::OpAny:
      return {std::accumulate(x[0].begin(), x[0].end(), x[0][0], std::bit_or())};
    case spv::OpAll:
      return {std::accumulate(x[0].begin(), x[0].end(), x[0][0], std::bit_and())};
    default:
      return {};
  }
}

Numbers linear_function(GLSLstd450 function, const Operands& x) {
  switch (function) {
    case GLSLstd450Length:
      return {length(x[0])};
    case GLSLstd450Distance:
      return {length(x.map_binary(Op::Subtract))};
    case GLSLstd450Cross:
      return cross(x[0], x[1]);
    case GLSLstd450Normalize:
      return scaled(x[0], dot(x[0], x[0]).apply(Op::InverseSqrt));
    case GLSLstd450FaceForward: {
      const Number faces = dot(x[2], x[1]) < 0;
      return x.map([&](Number normal) { return faces.choose(normal, -normal); });
    }
    case GLSLstd450Reflect: {
      const Number along = dot(x[1], x[0]) * 2;
      return x.map([&](Number ray, Number normal) { return ray - along * normal; });
    }
    case GLSLstd450Refract:
      return refract(x);
    case GLSLstd450Determinant:
      return {determinant(x[0])};
    case GLSLstd450MatrixInverse:
      return inverse(x[0]);
    default:
      return {};
  }
}

}  // namespace isomarch::glsl
