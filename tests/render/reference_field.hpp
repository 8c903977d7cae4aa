#pragma once

#include "scene/document/value.hpp"

namespace isomarch {

/// The value of a document's objects, computed on the host straight from the formulas of the scene reference, with
/// none of the encoder's rewriting. Noises must be constants, and formulas x² + 2y² + z² - 0.3.
double reference_value(const Table& document, const Vec3& p);

}  // namespace isomarch
