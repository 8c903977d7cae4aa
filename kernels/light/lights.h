// A scene's lights as the host writes them. tests/render/picture_test.cpp asks the device for its own view of each.
#ifndef ISOMARCH_LIGHTS_H
#define ISOMARCH_LIGHTS_H

#include "kernels/packed.h"

BEGIN_PORTABLE

enum { LIGHT_SUN, LIGHT_POINT, LIGHT_AREA, LIGHT_SHAPE };

typedef struct {
  PACKED(position, uint kind);
  /// Towards a sun, or out of an area light. A sun has no radius, but fills a cone: see `sample_cone`.
  // clang-format off
  PACKED(direction, union { float radius; float cone_height; });
  // clang-format on
  PACKED(color, uint shape);           // The row of a glowing shape.
  PACKED(side_u, float area);          // Half a side of an area light, as `side_v` is.
  PACKED(side_v, float power_so_far);  // Of a sun and the suns before it.
} Lamp;

/// A node of the tree by which one of many lamps is chosen. The first child follows it.
typedef struct {
  PACKED(centre, float radius);  // Of a ball that holds its lamps.
  float power;
  uint second_child;  // 0 in a leaf
  uint first_lamp;
  uint after;  // The first node that is not below it.
} LampNode;

/// Finds the lamp of a glowing shape that a ray has hit.
typedef struct {
  uint row;
  uint lamp;
} GlowingShape;

/// Lamps lie in this order: the suns, and then the others as the leaves of their tree do.
typedef struct {
  float4 sky, ground;
  float4 axes[3];  // Those of the sky and the image, whose Y is up.
  float4 mean;     // Of the environment over all directions.
  uint suns, lamps;
  uint image_width, image_height;
  uint table_width, table_height;  // Of the table by which the image is sampled.
  uint glowing_shapes;
  uint sized_lamps;  // In the tree, that a ray can hit.
  float sun_power;
  uint padding[3];
} Lights;

/// The sides of the table of microfacet albedos.
enum { ALBEDO_ANGLES = 32, ALBEDO_ROUGHNESSES = 16, ALBEDO_IORS = 12 };

END_PORTABLE

#endif
