// A shape's *bulk* is the rows that all its copies share. Its first row is (pages, rows, count, scale): the way to
// them, in two numbers that floats hold exactly, how many there are, and what their lengths are to be multiplied by.

#ifndef ISOMARCH_BULK_H
#define ISOMARCH_BULK_H

#include "kernels/portable.h"

BEGIN_PORTABLE

enum { BULK_PAGE = 4096 };

FUNCTION GLOBAL const float4* bulk_of(GLOBAL const float4* rows) {
  return rows + ((int)rows[0].x * BULK_PAGE + (int)rows[0].y);
}
FUNCTION int bulk_count(GLOBAL const float4* rows) { return (int)rows[0].z; }
FUNCTION float bulk_scale(GLOBAL const float4* rows) { return rows[0].w; }

END_PORTABLE

#endif
