// What the device answers about one point.
#ifndef ISOMARCH_POINT_H
#define ISOMARCH_POINT_H

#include "kernels/portable.h"

BEGIN_PORTABLE

typedef struct {
  float gradient[3];
  float value;
  float color[3];
  uint row;  // Of the shape that weighs most, or 0 beyond the band.
} PointAnswer;

END_PORTABLE

#endif
