// The `__constant` structs that describe a picture, and the buffers of its lights and film.
// tests/render/picture_test.cpp asks the device for its own view of each.
#ifndef ISOMARCH_FRAME_H
#define ISOMARCH_FRAME_H

#include "kernels/portable.h"

BEGIN_PORTABLE

/// Rays are given by where they cross a plane through the middle of the scene, not by the eye, so that a far camera
/// loses no precision. They start at a negative t.
typedef struct {
  float4 centre;   // Where the camera's axis meets that plane; w: its depth
  float4 right;    // w: the width of a pixel in that plane
  float4 up;       // w: how much wider it is for each unit of depth
  float4 forward;  // w: the distance at which rays give up
  float2 middle;   // The pixel, counted from the film's corner, that the axis passes through.
  float aperture;
  float focus;
} CameraRays;

enum {
  FRAME_TONE_CURVE = 1 << 0,
  FRAME_RAW = 1 << 1,          // The film holds display values already.
  FRAME_TRANSPARENT = 1 << 2,  // Camera rays that hit nothing see nothing, …
  FRAME_BACKDROP = 1 << 3,     // … and the picture is laid over `background`.
  FRAME_ONE_SHOT = 1 << 4,     // The first sample goes straight to 8-bit pixels, and no sums are kept.
  FRAME_CATCHER = 1 << 5,      // The scene has a shadow catcher.
  FRAME_DITHER = 1 << 6,       // A gradient fills the background, and would show bands.
  FRAME_FLOOR = 1 << 7,        // The studio's floor, which only camera rays meet, catches shadows.
  FRAME_GUIDES = 1 << 8,       // The denoiser or layers need what the camera sees first.
  FRAME_PATHS = 1 << 9,        // The mode is `path`.
};

typedef struct {
  float4 background;       // w: what exposure multiplies by
  float4 anchor_shift;     // From the anchor of the film's first scene, which its positions keep, to the present one's.
  float4 floor_plane;      // With FRAME_FLOOR: its normal, and its height along that.
  int origin_x, origin_y;  // Of the film within the whole picture.
  int width, height;       // Of the film.
  uint flags;
  uint samples;  // In the finished picture.
  uint bounces;
  uint seed;
  uint glass_levels;  // Pairs of grids after the first, for rays within glass.
  uint padding[3];
} Frame;

enum { LIGHT_SUN, LIGHT_POINT, LIGHT_AREA, LIGHT_SHAPE };

typedef struct {
  float4 position;   // w: LIGHT_*
  float4 direction;  // Towards a sun, or out of an area light; w: the radius, for a sun 1 - cos of it
  float4 color;      // w: the row of a glowing shape
  float4 side_u;     // Half the sides of an area light; w: its area
  float4 side_v;     // w: for a sun, its power and that of the suns before it
} Lamp;

/// A node of the tree by which one of many lamps is chosen. The first child follows it.
typedef struct {
  float4 ball;  // Holds its lamps.
  float power;
  uint second_child;  // 0 in a leaf
  uint first_lamp;
  uint after;  // The first node that is not below it.
} LampNode;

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

/// Noise is measured as the difference between two halves of the samples, which, unlike their spread, credits them for
/// being stratified. *Alternating* sums take each sample with the sign of its half.
///
/// The planes of the film, each a float4 for every pixel. Modes other than `path` have only the first.
enum {
  FILM_COLOR,     // Sums of premultiplied colour, and of alpha.
  FILM_MOMENTS,   // Samples taken, the alternating sum of brightness, the row of the shape first seen, is it finished.
  FILM_ALBEDO,    // Sums of albedo and of coverage.
  FILM_NORMAL,    // Sums of the normal and of depth.
  FILM_POSITION,  // Sums of the position, and of the pixel's width there.
  FILM_SHADOW,    // On a shadow catcher: sums of the light lost and of that without objects, then alternating ones.
  FILM_BEHIND,    // Sums of the background behind a shadow catcher, and of its coverage.
  FILM_PLANES,
};

/// The sides of the table of microfacet albedos.
enum { ALBEDO_ANGLES = 32, ALBEDO_ROUGHNESSES = 16, ALBEDO_IORS = 12 };

FUNCTION float brightness(float3 color) { return (color.x + color.y + color.z) / 3.0f; }

/// The Thue-Morse sequence, whose halves are each well spread.
FUNCTION float half_sign(uint sample) { return popcount(sample) % 2 == 0 ? 1.0f : -1.0f; }

END_PORTABLE

#endif
