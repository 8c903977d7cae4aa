// The `__constant` structs that describe a *shot*, which is one picture of a scene.
// tests/render/picture_test.cpp asks the device for its own view of each.
#ifndef ISOMARCH_SHOT_H
#define ISOMARCH_SHOT_H

#include "kernels/packed.h"

BEGIN_PORTABLE

/// Rays are given by where they cross a plane through the middle of the scene, not by the eye, so that a far camera
/// loses no precision. They start at a negative t.
typedef struct {
  PACKED(centre, float depth);       // Where the camera's axis meets that plane, and how far from the eye.
  PACKED(right, float pixel_width);  // In that plane.
  PACKED(up, float pixel_spread);    // How much wider a pixel is for each unit of depth.
  PACKED(forward, float horizon);    // The distance at which rays give up.
  float2 middle;                     // The pixel, counted from the film's corner, that the axis passes through.
  float aperture;
  float focus;
} CameraRays;

enum {
  SHOT_TONE_CURVE = 1 << 0,
  SHOT_RAW = 1 << 1,           // The film holds display values already.
  SHOT_TRANSPARENT = 1 << 2,   // Camera rays that hit nothing see nothing, …
  SHOT_BACKDROP = 1 << 3,      // … and the picture is laid over `background`.
  SHOT_WITHOUT_FILM = 1 << 4,  // The first sample goes straight to 8-bit pixels, and no sums are kept.
  SHOT_CATCHER = 1 << 5,       // The scene has a shadow catcher.
  SHOT_DITHER = 1 << 6,        // A gradient fills the background, and would show bands.
  SHOT_FLOOR = 1 << 7,         // The studio's floor, which only camera rays meet, catches shadows.
  SHOT_GUIDES = 1 << 8,        // The denoiser or layers need what the camera sees first.
  SHOT_PATHS = 1 << 9,         // The mode is `path`.
};

typedef struct {
  PACKED(background, float exposure_factor);
  PACKED(floor_normal, float floor_height);  // With SHOT_FLOOR. The height is along the normal.
  float4 anchor_shift;     // From the anchor of the film's first scene, which its positions keep, to the present one's.
  int origin_x, origin_y;  // Of the film within the whole picture.
  int width, height;       // Of the film.
  uint flags;
  uint samples;  // In the finished picture.
  uint bounces;
  uint seed;
  uint glass_levels;  // Pairs of grids after the first, for rays within glass.
  uint padding[3];
} ShotParameters;

/// The answer of pick.cl.
typedef struct {
  float4 position;
  uint row;
  uint padding[3];
} PickedPoint;

END_PORTABLE

#endif
