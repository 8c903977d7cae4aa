// A vector and a number in one row of 16 bytes, for structs that the host writes and the device only reads.
#ifndef ISOMARCH_PACKED_H
#define ISOMARCH_PACKED_H

#include "kernels/portable.h"

/// `PACKED(centre, float radius);` declares the fields `float3 centre` and `float radius`. OpenCL's float3 takes the
/// whole row, so there the number lies in its unused lane, and writing the vector would destroy it.
#ifdef __OPENCL_VERSION__
#define PACKED(vector, number) \
  union {                      \
    float3 vector;             \
    struct {                   \
      float vector##_lanes[3]; \
      number;                  \
    };                         \
  }
#else
#define PACKED(vector, number) \
  float3 vector;               \
  number
#endif

#endif
