#include "scene/assets/image_color.hpp"

#include <cmath>
#include <stdexcept>

namespace isomarch::image_formats {
namespace {

using Matrix = glm::dmat3;

Vec3 xyz_of(const Imath::V2f& chromaticity) {
  return {chromaticity.x, chromaticity.y, 1.0 - chromaticity.x - chromaticity.y};
}

Vec3 white_of(const Imf::Chromaticities& space) { return xyz_of(space.white) / double{space.white.y}; }

Matrix to_xyz(const Imf::Chromaticities& space) {
  const Imath::M44f rows = Imf::RGBtoXYZ(space, 1);
  const auto primary = [&](int i) { return Vec3(rows[i][0], rows[i][1], rows[i][2]); };
  return {primary(0), primary(1), primary(2)};
}

/// Bradford's chromatic adaptation, as ACES and ICC profiles use it.
Matrix adaptation(const Vec3& from_white, const Vec3& to_white) {
  const Matrix to_cones(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
  const Vec3 gain = (to_cones * to_white) / (to_cones * from_white);
  return inverse(to_cones) * Matrix(gain.x, 0, 0, 0, gain.y, 0, 0, 0, gain.z) * to_cones;
}

bool is_cie_xyz(const Imf::Chromaticities& space) {
  return space.red == Imath::V2f(1, 0) && space.green == Imath::V2f(0, 1) && space.blue == Imath::V2f(0, 0);
}

}  // namespace

void convert_to_rec709(Image& image, const Imf::Chromaticities& given) {
  const Imf::Chromaticities rec709;
  if (given == rec709) return;
  const double gamut = std::abs(determinant(Matrix(xyz_of(given.red), xyz_of(given.green), xyz_of(given.blue))));
  if (!(gamut > 1e-6 && gamut < 1e6 && given.white.y > 1e-6 && given.white.length() < 1)) {
    throw std::runtime_error("its primaries and white point describe no colour space");
  }
  const Matrix adapt = is_cie_xyz(given) ? Matrix(1) : adaptation(white_of(given), white_of(rec709));
  const glm::mat3 matrix(inverse(to_xyz(rec709)) * adapt * to_xyz(given));
  for (glm::vec3& pixel : image.pixels) pixel = matrix * pixel;
  make_finite(image);
}

void make_finite(Image& image) {
  constexpr float largest_half = 65504;
  for (glm::vec3& pixel : image.pixels) {
    for (int i = 0; i < 3; ++i) {
      if (!std::isfinite(pixel[i])) pixel[i] = std::isnan(pixel[i]) ? 0 : std::copysign(largest_half, pixel[i]);
    }
  }
}

}  // namespace isomarch::image_formats
