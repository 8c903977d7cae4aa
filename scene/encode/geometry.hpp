#pragma once

// A scene's objects as the device takes them: see kernels/layout.h.

#include "scene/encode/shapes.hpp"
#include "scene/function/routine.hpp"
#include "scene/view/viewpoint.hpp"

#include <compare>
#include <cstdint>
#include <optional>

namespace isomarch {

using Words = std::vector<glm::uvec2>;

struct Tape {
  Words words;
  /// The part of space that is worth dividing into cells; may be empty.
  Box grid;
  /// Over the words' boxes within `grid`: the sums of x + y + z, of xy + yz + zx and of xyz, for their sides.
  double edges = 0, faces = 0, volume = 0;
  /// The words that matter outside `grid`: endless shapes, and a few that are far larger than the rest.
  Words outer;
  /// Where a dense cluster lies in a far larger scene, `grid` holds the cluster alone, and this holds one tape of the
  /// `outer` words with a coarser grid of its own.
  std::vector<Tape> surroundings;
  /// The words that rays trace each by itself, and that are in none of the above: see kernels/field/apart.cl.
  Words apart;

  /// How many words' boxes hold a point of `grid`, on average.
  double crowding() const;
  /// About how many words the cubes of this side hold together, if each holds those whose boxes meet it.
  double words_in_cubes(double side) const;
};

/// What the kernels must be compiled with. It follows the kinds of node and the keys in use, never their numbers, but
/// for the kinds in doubles and for `surroundings`.
struct Features {
  std::uint64_t kinds = 0;        // A bit for each KIND_* and shape on the tapes.
  std::uint64_t apart_kinds = 0;  // Likewise for the words that stand apart.
  std::uint32_t warps = 0;        // For each WARP_*.
  int group_depth = 4;            // 4, 8 or 32, so that an edit rarely changes it.
  bool chamfer = false;
  bool patterns = false;
  bool corners = false;
  bool surroundings = false;
  bool wide_functions = false;
  std::vector<RoutinePtr> routines{};

  auto operator<=>(const Features&) const = default;
};

/// A solid or a deform, of which the device is to make a survey.
struct SurveyedFunction {
  unsigned row = 0;
  unsigned routine_index = 0;
  RoutinePtr routine;
  Vec3 half_size{0};
  Rows parameters;
  /// About how many instructions a point takes.
  double cost = 0;
  Place place;
  bool is_shader = false;
};

/// Whether one survey serves both.
bool are_alike(const SurveyedFunction& a, const SurveyedFunction& b);

/// Where a shape comes from. The tables belong to the document.
struct Origin {
  unsigned row = 0;
  const Table* shape = nullptr;
  const Table* named = nullptr;     // The shape or its nearest ancestor with a `name`, if any.
  const Value* material = nullptr;  // A name or a table; null for the default.
};

/// A glowing shape, for the path tracer to aim at.
struct Emitter {
  unsigned row = 0;
  Vec3 centre{0};
  double radius = 0;  // Of a ball that holds it.
  double area = 0;    // Roughly, as seen from one side.
  Vec3 radiance{0};
};

struct Geometry {
  /// The device's origin. Records, tapes and emitters are relative to it, so that floats keep their precision.
  Vec3 anchor{0};
  Viewpoint viewpoint;
  bool uses_doubles = false;
  /// For the user, if the viewpoint asks for more precision than there is.
  std::string warning;
  Rows records;
  Tape tape;
  /// A union erases what lies inside glass, so rays in there also trace these: the tape without its outer glass, if it
  /// has glass within glass, and then without any.
  std::vector<Tape> within_glass;
  Features features;
  std::vector<SurveyedFunction> surveyed;
  bool reads_time = false;  // A shader does.
  /// What automatic framing shows, in the scene's coordinates. Empty if nothing is bounded.
  Box bounds;
  bool endless = false;           // Some object has no bounds.
  std::vector<Origin> origins;    // By rising row.
  std::vector<Emitter> emitters;  // Likewise.
  bool has_shadow_catcher = false;
  /// Some material has the key, whatever its value, so that a slider can turn it on without a new kernel.
  bool may_transmit = false;
  bool may_glow = false;

  /// Null if no shape has this row.
  const Origin* origin_of(unsigned row) const;
};

class Resolver;

/// What a document's shaders read beside it.
struct Inputs {
  /// Null reads from the working folder.
  std::shared_ptr<Resolver> resolver{};
  double time = 0;
};

/// By default for the document's own camera. Throws a SceneError for an unknown material or a scene past a limit.
Geometry encode_geometry(const Table& document, std::optional<Viewpoint> viewpoint = {}, Inputs inputs = {});

}  // namespace isomarch
