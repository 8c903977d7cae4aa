// The encoding of a scene's objects, which the host writes and the device reads.
//
// RECORDS. One float buffer, in rows of four, holds every number of a scene. An instruction at row r owns:
//   r-5 … r-3  with WORD_MATRIX only: the rows of a matrix that is applied after the centre is subtracted
//   r-2        the low corner of its box, and its reach
//   r-1        the high corner of its box, and the row of its material
//   r          its centre, and its rounding, which is subtracted from the value
//   r+1 …      parameters, as the shape's file packs them
// The *reach* is the value above which an operand can no longer move the surface; outside its box it is above that.
//
// TAPE. A list of two-integer words that drives an accumulator, which starts empty (+FAR):
//   x  row << KIND_BITS | kind
//   y  the float k of a smooth joint, with WORD_* flags in its lowest bits
// A shape does `accumulator = min or max(accumulator, ±shape(p))`. OPEN stacks the accumulator and starts an empty one,
// and CLOSE joins that to the stacked one as a shape would be. Negations and offsets are pushed down to the shapes, so
// `a - (b + c)` is `min a, OPEN, max -b, max -c, CLOSE max`, and an empty negated group is -FAR.
// A cutter that is much the deeper operand goes first, so that groups do not pile up: `a - b` is then
// `RESTART, max -b, OPEN, min a, SWAP, CLOSE max`.
// Leaving out a word whose box a point misses never moves the surface there.
#ifndef ISOMARCH_LAYOUT_H
#define ISOMARCH_LAYOUT_H

#include "kernels/portable.h"

BEGIN_PORTABLE

enum { ROW_MATRIX = -5, ROW_LOW = -2, ROW_HIGH = -1, ROW_CENTRE = 0, ROW_PARAMETERS = 1 };

/// The parameters of a shape in doubles, in rows of four doubles: centre and rounding, a matrix, and the shape's own.
enum { DOUBLES_CENTRE = 0, DOUBLES_MATRIX = 1, DOUBLES_PARAMETERS = 4 };

enum {
  KIND_OPEN,         // With WORD_WARP it moves the point too. Its parameters start with a WARP_*.
  KIND_CLOSE,        // Shares its OPEN's record, as PAINT does.
  KIND_RESTART,      // Makes an empty accumulator that of a group with this word's sign.
  KIND_SWAP,         // Exchanges the accumulator with the stacked one. A CLOSE follows.
  KIND_PAINT,        // Closes a region, which changes only the material.
  KIND_DISPLACE,     // Adds to the accumulator. Its parameters are those of `make_call`.
  KIND_MORPH,        // Closes a group, and mixes it with the stacked one. Its own parameters call the amount.
  KIND_SOLID,        // A shape: a function that is solid where negative. Its parameters are those of `make_call`.
  KIND_ESTIMATE,     // Likewise for a fractal's estimate of its distance.
  KIND_FIRST_SHAPE,  // The files of kernels/shapes follow, in the order of their names, and then again in doubles.
  KIND_BITS = 6,
};

enum {
  WORD_MAX = 1 << 0,
  WORD_NEGATED = 1 << 1,
  WORD_CHAMFER = 1 << 2,
  WORD_LAST = 1 << 3,
  WORD_MATRIX = 1 << 4,
  WORD_CUT = 1 << 5,        // An operand, other than the first, of a difference or an intersection.
  WORD_INTERSECT = 1 << 6,  // Of the latter.
  /// A hard joint whose k is just large enough to leave no skin where faces coincide: between a part and its cutter,
  /// two cutters, or two pieces of glass. It grows with the distance from the anchor, as rounding errors do.
  WORD_SEAM = 1 << 7,
  WORD_WARP = 1 << 8,
  WORD_REGION = 1 << 9,      // Part of a paint region, which marching skips.
  WORD_IRREGULAR = 1 << 10,  // Anything but a convex shape.
  WORD_CORNER = 1 << 11,     // An intersection whose edge is an arc of radius k.
  WORD_FLAGS = (1 << 12) - 1,
  /// The flags that say how an operand is joined.
  WORD_JOINT = WORD_MAX | WORD_CHAMFER | WORD_CUT | WORD_INTERSECT | WORD_SEAM | WORD_CORNER,
};

enum {
  WARP_TWIST,
  WARP_BEND,
  WARP_TILE,
  WARP_REVOLVE,
  WARP_DEFORM,
};

/// The further rows of a tile's parameters: its period, 0 for none; the children's box; and the middle of a period.
enum { TILE_PERIOD = 1, TILE_LOW, TILE_HIGH, TILE_MIDDLE };

enum { WARP_DEPTH = 6 };

/// A *function* is a formula, a shader or a graph of noises with its numbers, which any number of words may call. Its
/// code is a *routine*, which is generated from the IR of scene/function. Its rows are:
enum {
  FUNCTION_HEAD,        // See `make_function_head`.
  FUNCTION_BOX,         // Half the size of the box that it is cut to, and the row of the function of its trap, or 0.
  FUNCTION_PARAMETERS,  // What the routine reads. A graph's start with those of its noises.
};

// The extremes of one octave of gradient noise, found numerically over every choice of gradients.
#define PERLIN_AMPLITUDE 1.037f
#define PERLIN_STEEPNESS 3.75f
#define PERLIN_CURVATURE 14.5f
#define VORONOI_AMPLITUDE 1.56f
#define RIDGED_SCALE 1.25f

/// A material is one row: its colour, and the row of its *finish*, which many materials share. A finish has:
enum {
  FINISH_EMISSION,   // emission, metallic
  FINISH_OPTICS,     // transmission, ior, specular, clearcoat
  FINISH_INTERIOR,   // absorption for each unit of length, shadow catcher
  FINISH_PATTERNS,   // rows of the colour's and the roughness's pattern, warps around the node that names it, roughness
  FINISH_TRANSFORM,  // With a pattern only: (centre), then the rows of a matrix, that lead to that node's frame
};

/// A pattern's first row is (PATTERN_*, stops, row of the noise). Each stop is (colour, value).
/// A checker has two stops, and then a row with the inverse of its size.
enum { PATTERN_X, PATTERN_Y, PATTERN_Z, PATTERN_RADIUS, PATTERN_TRAP, PATTERN_NOISE, PATTERN_CHECKER };

/// Rows are stored in the float buffer with a high bit set, since denormal floats may be flushed. Row 0 means none.
FUNCTION float row_as_float(uint row) { return as_float(row | 0x40000000u); }
FUNCTION uint float_as_row(float stored) { return as_uint(stored) & 0x3fffffffu; }

/// `flags` may have the bits of a k above them.
FUNCTION uint2 make_word(uint row, uint kind, uint flags) { return uvec2(row << KIND_BITS | kind, flags); }
FUNCTION uint word_kind(uint2 word) { return word.x & ((1u << KIND_BITS) - 1u); }
FUNCTION uint word_row(uint2 word) { return word.x >> KIND_BITS; }
/// The bits of k stay above them, so that they can be changed and put back.
FUNCTION uint word_flags(uint2 word) { return word.y; }
FUNCTION uint2 with_flags(uint2 word, uint flags) { return uvec2(word.x, flags); }
FUNCTION float word_blend(uint2 word) { return as_float(word_flags(word) & ~(uint)WORD_FLAGS); }

FUNCTION float3 record_low(GLOBAL const float4* record) { return xyz(record[ROW_LOW]); }
FUNCTION float3 record_high(GLOBAL const float4* record) { return xyz(record[ROW_HIGH]); }
FUNCTION float3 record_centre(GLOBAL const float4* record) { return xyz(record[ROW_CENTRE]); }
FUNCTION float record_reach(GLOBAL const float4* record) { return record[ROW_LOW].w; }
FUNCTION uint record_material(GLOBAL const float4* record) { return float_as_row(record[ROW_HIGH].w); }
FUNCTION float record_rounding(GLOBAL const float4* record) { return record[ROW_CENTRE].w; }

/// The parameters of a word that *calls* a function: it scales the point, and then the result. A DISPLACE knows its
/// amplitude, the largest result. A shape that is evaluated in doubles has the rows of DOUBLES_* after this one.
FUNCTION float4 make_call(uint function, float point_scale, float result_scale, float amplitude) {
  return vec4(row_as_float(function), point_scale, result_scale, amplitude);
}
FUNCTION float4 make_wide_call(uint function, float scale) { return make_call(function, 0.0f, scale, 0.0f); }
FUNCTION uint call_function(float4 call) { return float_as_row(call.x); }
FUNCTION float call_point_scale(float4 call) { return call.y; }
FUNCTION float call_result_scale(float4 call) { return call.z; }
FUNCTION float call_amplitude(float4 call) { return call.w; }
FUNCTION bool call_is_wide(float4 call) { return call_point_scale(call) == 0.0f; }

/// `routine` counts those of the scene. `survey` is the row of the function's survey, which the device makes. An
/// estimate has none, but a steepness.
FUNCTION float4 make_function_head(uint routine, uint survey, float steepness) {
  return vec4(row_as_float(routine), row_as_float(survey), steepness, 0.0f);
}
FUNCTION uint function_routine(GLOBAL const float4* function) { return float_as_row(function[FUNCTION_HEAD].x); }
FUNCTION uint function_survey(GLOBAL const float4* function) { return float_as_row(function[FUNCTION_HEAD].y); }
FUNCTION float function_steepness(GLOBAL const float4* function) { return function[FUNCTION_HEAD].z; }
FUNCTION float3 function_half_size(GLOBAL const float4* function) { return xyz(function[FUNCTION_BOX]); }
FUNCTION uint function_trap(GLOBAL const float4* function) { return float_as_row(function[FUNCTION_BOX].w); }

/// The first row of a warp's parameters. A twist's rate is in radians for each unit of y, and a bend's shift is added
/// to x for this turn of the circle.
FUNCTION float4 make_twist(float rate) { return vec4((float)WARP_TWIST, rate, 0.0f, 0.0f); }
FUNCTION float4 make_bend(float radius, float shift) { return vec4((float)WARP_BEND, radius, shift, 0.0f); }
FUNCTION float4 make_deform(uint function, float scale) {
  return vec4((float)WARP_DEFORM, row_as_float(function), scale, 0.0f);
}
FUNCTION int warp_type(float4 warp) { return (int)warp.x; }
FUNCTION float twist_rate(float4 warp) { return warp.y; }
FUNCTION float bend_radius(float4 warp) { return warp.y; }
FUNCTION float bend_shift(float4 warp) { return warp.z; }
FUNCTION uint deform_function(float4 warp) { return float_as_row(warp.y); }
FUNCTION float deform_scale(float4 warp) { return warp.z; }

/// The first row of a noise. Perlin and ridged noise have a second: (lacunarity, gain or persistence, offset,
/// influence). The influence is the most that the whole graph changes when this noise changes by 1, times the number of
/// its noises.
FUNCTION float noise_frequency(float4 row) { return row.x; }
FUNCTION uint noise_seed(float4 row) { return (uint)row.y; }
FUNCTION int noise_octaves(float4 row) { return (int)row.z; }

/// The row of a shader among noises, with the bounds that the host has measured.
FUNCTION float4 make_noise_call(uint function, float steepness, float amplitude, bool jumps) {
  return make_call(function, steepness, jumps ? 1.0f : 0.0f, amplitude);
}
FUNCTION float noise_call_steepness(float4 call) { return call.y; }
FUNCTION bool noise_call_jumps(float4 call) { return call.z != 0.0f; }

/// A seam's k for each unit of the numbers that its operands are computed from. Where faces coincide, it lifts the
/// value to k/4: several times their rounding error.
#define SEAM_WIDTH 0x1p-18f

/// The k of a word's joint at a point.
FUNCTION float joint_width(uint2 word, float3 p) {
  return word_blend(word) + ((word_flags(word) & WORD_SEAM) != 0 ? SEAM_WIDTH * max3(fabs(p)) : 0.0f);
}

END_PORTABLE

#endif
