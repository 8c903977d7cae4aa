#include "app/render/layers.hpp"

#include "kernels/film/film.h"

namespace isomarch {

using namespace device;

FloatImage read_guide_layer(const Film& film, Layer layer, Progress progress, const Geometry& geometry,
                            const Vec3& film_anchor) {
  const FloatImage albedo = film.read(film.sums(), FILM_ALBEDO);
  const int plane = layer == Layer::Object ? FILM_MOMENTS : layer == Layer::Position ? FILM_POSITION : FILM_NORMAL;
  FloatImage image = layer == Layer::Albedo ? albedo : film.read(film.sums(), plane);
  const size_t drawn =
      progress.samples > 0 ? image.pixels.size() : static_cast<size_t>(progress.rows_ahead) * image.size.x;
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    glm::vec4& pixel = image.pixels[i];
    const float hits = summed_hits(albedo.pixels[i]);
    if (i >= drawn || hits == 0) {
      pixel = glm::vec4(0);
    } else if (layer == Layer::Object) {
      const Origin* origin = geometry.origin_of(unpack_moments(pixel).first_shape);
      pixel = {origin != nullptr ? origin - geometry.origins.data() + 1 : 0, 0, 0, 0};
    } else if (layer == Layer::Depth) {
      pixel = {summed_depth(pixel) / hits, 0, 0, 0};
    } else if (layer == Layer::Normal) {
      pixel = {unit(xyz(pixel)), 0};
    } else {
      pixel = {Vec3(pixel / hits) + (layer == Layer::Position ? film_anchor : Vec3(0)), 0};
    }
  }
  return image;
}

}  // namespace isomarch
