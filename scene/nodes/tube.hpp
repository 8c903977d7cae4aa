#pragma once

#include "scene/document/schema.hpp"

namespace isomarch {

/// A `tube` as a list of capsules, each turning so little from the last that no facets show.
List tube_capsules(const Table& tube);

}  // namespace isomarch
