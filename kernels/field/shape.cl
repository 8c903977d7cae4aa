// Evaluating one shape of a tape. The host defines FOR_EACH_SHAPE for the shapes that the scene uses, and includes
// their files before this one.

#include "kernels/joint.h"
#include "kernels/layout.h"
#include "kernels/probe.h"

#define ALL_KINDS (SCENE_KINDS | SCENE_APART_KINDS)
#define USES_KIND(kind) ((ALL_KINDS >> (kind)) & 1)

typedef GLOBAL const float4* Records;

FUNCTION Records word_record(Records records, uint2 word) { return records + word_row(word); }
FUNCTION bool is_restart(uint kind) { return USES_KIND(KIND_RESTART) && kind == KIND_RESTART; }
FUNCTION bool is_swap(uint kind) { return USES_KIND(KIND_SWAP) && kind == KIND_SWAP; }
FUNCTION bool is_chamfer(uint flags) { return SCENE_CHAMFER && (flags & WORD_CHAMFER); }
FUNCTION bool is_corner(uint flags) { return SCENE_CORNERS && (flags & WORD_CORNER); }

/// A maximum whose edge is an arc, as a probe in the plane of a and b. It is convex, and rises with both.
FUNCTION float3 rounded_max(float a, float b, float radius) {
  return probe_grown_2d(probe_corner(a + radius, b + radius), radius);
}

FUNCTION float rounded_max_value(float a, float b, float radius) { return probe_value_2d(rounded_max(a, b, radius)); }

FUNCTION float3 apply_rows(Records rows, float3 v) {
  return vec3(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v));
}

FUNCTION float3 local_point(Records record, uint flags, float3 p) {
  p -= record_centre(record);
  return (flags & WORD_MATRIX) ? apply_rows(record + ROW_MATRIX, p) : p;
}

/// Takes a gradient out of a record's frame.
FUNCTION float3 outer_gradient(Records record, uint flags, float3 gradient) {
  if (!(flags & WORD_MATRIX)) return gradient;
  const Records rows = record + ROW_MATRIX;
  return rows[0].xyz * gradient.x + rows[1].xyz * gradient.y + rows[2].xyz * gradient.z;
}

/// Whether the shapes of `kind` have a field of this FIELD_*. It is a constant where all or none in the scene do.
FUNCTION bool has_field(uint kind, int field) {
#define BIT_IF_SAME(name, its_kind) | ((ulong)(name##_field == field) << its_kind)
#define BIT_IF_OTHER(name, its_kind) | ((ulong)(name##_field != field) << its_kind)
  const ulong same = 0 FOR_EACH_SHAPE(BIT_IF_SAME);
  const ulong other = 0 FOR_EACH_SHAPE(BIT_IF_OTHER);
  return same != 0 && (other == 0 || ((same >> kind) & 1));
}

/// The probe of a shape at a point in its own frame. `fields` has a bit for each FIELD_* that the shape may have;
/// it is a constant, and spares the compiler a copy of the other shapes.
FUNCTION float4 probe_shape(Records record, uint kind, float3 p, int fields) {
#define BIT_IF_WANTED(name, its_kind) | ((ulong)((fields >> name##_field) & 1) << its_kind)
  const ulong wanted = 0 FOR_EACH_SHAPE(BIT_IF_WANTED);
  float4 probe = make_probe((float3)(0.0f), FAR);
  // The last candidate needs no test.
#define TRY_SHAPE(name, its_kind)                                                    \
  if (((wanted >> its_kind) & 1) && ((wanted >> its_kind) == 1 || kind == its_kind)) \
    probe = name##_probe(record + ROW_PARAMETERS, p);                                \
  else
  FOR_EACH_SHAPE(TRY_SHAPE) {}
  return probe_grown(probe, record_rounding(record));
}

enum { CONVEX_FIELDS = 1 << FIELD_CONVEX, FRACTAL_FIELDS = 1 << FIELD_FRACTAL, ALL_FIELDS = 7 };
