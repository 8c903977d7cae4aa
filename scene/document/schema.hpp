#pragma once

// The schema declares each key once, with its form, default and help. Validation, the Lua constructors and the
// generated reference all read it. Shapes declare theirs in kernels/shapes, other nodes in scene/nodes, and the rest
// is in scene/schema.cpp.

#include "scene/document/limits.hpp"
#include "scene/document/value.hpp"

namespace isomarch {

/// The types that may stand in one place. Those up to `Pattern` are told apart by their "type" key.
enum class Family { Node, Profile, Noise, Light, Pattern, Material, Camera, Environment, Render, Animation, Document };

inline bool has_type_key(Family family) { return family <= Family::Pattern; }
std::string_view family_name(Family family);

/// The values that a key accepts.
struct Form {
  enum class Kind {
    Number,   // From `least` to `most`.
    Integer,  // Likewise.
    Boolean,
    Text,      // One of `choices`, if there are any.
    HexColor,  // "#rrggbb"
    Sequence,  // From `least` to `most` of `parts[0]`.
    Tuple,     // One of each of `parts`.
    Map,       // Any names, each with a `parts[0]`.
    Object,    // A table of `family`.
    Either,    // One of `parts`.
  };
  Kind kind = Kind::Number;
  double least = -limits::magnitude;
  double most = limits::magnitude;
  bool above_least = false;  // `least` itself is not allowed.
  Family family = Family::Node;
  std::vector<Form> parts{};
  std::vector<std::string_view> choices{};
  /// What the manual and errors call it, if it has a name: "a colour".
  std::string_view label{};
};

/// In words: "a number from 0 to 1".
std::string describe(const Form& form);

namespace form {
Form number(double least = -limits::magnitude, double most = limits::magnitude);
Form positive(double most = limits::magnitude);
Form integer(double least, double most);
Form boolean();
Form text(std::vector<std::string_view> choices = {});
Form list(Form item, double least = 0, double most = infinity);
Form tuple(std::vector<Form> parts);
Form map(Form item);
Form object(Family family);
Form either(std::vector<Form> parts);
/// `axes` numbers.
Form vector(int axes = 3);
/// One `item` for all axes, or one for each.
Form per_axis(const Form& item, int axes = 3);
Form color(double most = limits::magnitude);
}  // namespace form

struct Key {
  std::string_view name;
  Form form;
  Value fallback;  // Null where the key is required, or where `help` says what its absence means.
  std::string_view help;
  bool required = false;
};

inline Key required(std::string_view name, Form form, std::string_view help) {
  return {name, std::move(form), {}, help, true};
}

/// What is wrong with a table whose keys are each valid.
struct Complaint {
  std::string_view key;  // May be empty.
  std::string cause;     // Empty where nothing is wrong.
};

// A node's type leads to its encoding, which scene/encode defines.
struct Shape;
class Encoder;
struct Context;
struct Joint;
struct Extent;
using Encode = Extent (*)(Encoder& encoder, const Table& node, const Context& context, const Joint& joint);

struct Type {
  std::string_view name;
  std::string_view help;
  std::vector<Key> keys;
  Complaint (*check)(const Table&) = nullptr;
  /// How many times the encoder repeats the children, or for a leaf how many shapes it makes; once if null.
  double (*copies)(const Table&) = nullptr;
  Family family = Family::Node;
  /// How many of `keys`, at the end, the whole family has in common.
  size_t common_keys = 0;
  /// Set for every node and profile.
  Encode encode = nullptr;
  /// Whether the children inherit the node's `material`.
  bool passes_material_on = true;
  /// Unless the node has a `smooth` or a `chamfer`, it is the hard union of its children or of their copies.
  bool only_unites = false;
  /// Set for the shapes of kernels/shapes.
  const Shape* shape = nullptr;

  const Key* find(std::string_view key) const;
};

/// Every type, family by family.
const std::vector<Type>& schema();
/// Null if there is none. A family without a "type" key has one type, named as the family is.
const Type* find_type(Family family, std::string_view name);

/// A document's `camera`, `environment` or `render`; one that holds only defaults if the document has none.
Table section(const Table& document, Family family);

}  // namespace isomarch
