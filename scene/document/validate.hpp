#pragma once

#include "scene/document/schema.hpp"

namespace isomarch {

/// Checks `value` against `form`, and sets the `type` of every table in it. Tables that have one are not checked
/// again. Errors give `place`, or that of the nearest table, and a path that starts with `name`.
/// Recursion follows the nesting: see `with_deep_stack`.
void validate(Value& value, const Form& form, const Place& place, std::string_view name = {});

/// For a copy of a valid node or profile, whose last `count` members are a new placement or material.
void validate_last_members(Table& table, size_t count, const Place& place);

/// Throws if `shapes` is past the limit.
void check_shape_count(double shapes, const Place& place);

/// Validates a document, or a single node, which it wraps in one.
TablePtr validate_document(Value root, const Place& place);

}  // namespace isomarch
