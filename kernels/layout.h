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

enum { ROW_MATRIX = -5, ROW_LOW = -2, ROW_HIGH = -1 };

/// The parameters of a shape in doubles, in rows of four doubles: centre and rounding, a matrix, and the shape's own.
enum { DOUBLES_CENTRE = 0, DOUBLES_MATRIX = 1, DOUBLES_PARAMETERS = 4 };

enum {
  KIND_OPEN,         // With WORD_WARP it moves the point too. Row 1: (WARP_*, parameters).
  KIND_CLOSE,        // Shares its OPEN's record, as PAINT does.
  KIND_RESTART,      // Makes an empty accumulator that of a group with this word's sign.
  KIND_SWAP,         // Exchanges the accumulator with the stacked one. A CLOSE follows.
  KIND_PAINT,        // Closes a region, which changes only the material.
  KIND_DISPLACE,     // Adds to the accumulator. Row 1: (row of the expression, scale of the point, of the result,
                     // the largest result).
  KIND_FORMULA,      // A shape. Row 1: likewise.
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
  WARP_TWIST,  // Row 1: (…, radians for each unit of y)
  WARP_BEND,   // Row 1: (…, radius, x added for this turn of the circle)
  WARP_TILE,   // Row 2: period, 0 for none. Rows 3 and 4: the children's box. Row 5: the middle of a period.
  WARP_REVOLVE,
};

/// An expression is a formula or a graph of noises in postfix order, one row an operation: (EXPR_*, parameters).
enum {
  EXPR_END,
  // These push a value. Noises have (…, frequency, seed, octaves) and a second row (lacunarity, gain or
  // persistence, offset, influence). The influence is the most that the whole expression changes when this noise
  // changes by 1, times the number of its noises.
  EXPR_CONSTANT,
  EXPR_COORDINATE,
  EXPR_PERLIN,
  EXPR_RIDGED,
  EXPR_VORONOI,
  // These change the top one.
  EXPR_NEGATE,
  EXPR_ABS,
  EXPR_SQUARE,
  EXPR_POWER,  // (…, a positive exponent)
  EXPR_RECIPROCAL,
  EXPR_SQRT,
  EXPR_EXP,
  EXPR_LOG,
  EXPR_SIN,  // (…, phase)
  EXPR_UNWARP,
  // These join the top two; those with an order swap them first where their parameter is 1.
  EXPR_ADD,
  EXPR_MULTIPLY,
  EXPR_MIN,
  EXPR_MAX,
  EXPR_ATAN2,
  // These take the top three.
  EXPR_SELECT,  // (…, lower, upper, falloff)
  EXPR_WARP,    // (…, amount): moves the point until EXPR_UNWARP.
};

enum { WARP_DEPTH = 6, EXPRESSION_STACK = 16, EXPRESSION_WARPS = 4 };

// The extremes of one octave of gradient noise, found numerically over every choice of gradients.
#define PERLIN_AMPLITUDE 1.037f
#define PERLIN_STEEPNESS 3.75f
#define PERLIN_CURVATURE 14.5f
#define VORONOI_AMPLITUDE 1.56f
#define RIDGED_SCALE 1.25f

/// A material is one row: its colour, and the row of its *finish*, which many materials share. A finish has:
enum {
  FINISH_EMISSION,  // emission, metallic
  FINISH_OPTICS,    // transmission, ior, specular, clearcoat
  FINISH_INTERIOR,  // absorption for each unit of length, shadow catcher
  FINISH_PATTERNS,  // rows of the colour's and the roughness's pattern, warps around the node that names it, roughness
  FINISH_FRAME,     // With a pattern only: (centre), then the rows of a matrix, that lead to that node's frame
};

/// A pattern's first row is (PATTERN_*, stops, row of the noise). Each stop is (colour, value).
/// A checker has two stops, and then a row with the inverse of its size.
enum { PATTERN_X, PATTERN_Y, PATTERN_Z, PATTERN_RADIUS, PATTERN_TRAP, PATTERN_NOISE, PATTERN_CHECKER };

/// Rows are stored in the float buffer with a high bit set, since denormal floats may be flushed. Row 0 means none.
FUNCTION float row_as_float(uint row) { return as_float(row | 0x40000000u); }
FUNCTION uint float_as_row(float stored) { return as_uint(stored) & 0x3fffffffu; }

FUNCTION uint word_kind(uint2 word) { return word.x & ((1u << KIND_BITS) - 1u); }
FUNCTION uint word_row(uint2 word) { return word.x >> KIND_BITS; }
FUNCTION float word_blend(uint2 word) { return as_float(word.y & ~(uint)WORD_FLAGS); }

/// A seam's k for each unit of the numbers that its operands are computed from. Where faces coincide, it lifts the
/// value to k/4: several times their rounding error.
#define SEAM_WIDTH 0x1p-18f

/// The k of a word's joint at a point.
FUNCTION float joint_width(uint2 word, float3 p) {
  return word_blend(word) + ((word.y & WORD_SEAM) != 0 ? SEAM_WIDTH * max3(fabs(p)) : 0.0f);
}

END_PORTABLE

#endif
