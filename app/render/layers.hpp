#pragma once

#include "app/render/film.hpp"

namespace isomarch {

/// Any layer but `Color`, from a path-traced film.
FloatImage read_guide_layer(const Film& film, Layer layer, Progress progress, const Geometry& geometry,
                            const Vec3& film_anchor);

}  // namespace isomarch
