// The path tracer's kernel.
//
// Most paths end after a hit or two, and on a GPU the few that go on would keep their whole warp waiting. So there each
// *stage* is a launch that follows paths for one more hit, and queues those that are left, close together, for the
// next.

#include "kernels/path/path.cl"

/// For a path that is about to trace a ray of its own.
FUNCTION void store_path(const Path* path, int pixel_index, GLOBAL float4* rows, uint stride) {
  const uint counts = path->flags | path->ray.side << 8 | path->opaque_hits << 12;
  rows[0] = with_w(path->ray.origin, path->ray.resolution);
  rows[stride] = with_w(path->ray.direction, path->density);
  rows[2 * stride] = with_w(path->throughput, path->blur);
  rows[3 * stride] = with_w(path->light, path->unshadowed);
  rows[4 * stride] = with_w(path->last.position, row_as_float(pixel_index));
  rows[5 * stride] = with_w(path->last.normal, row_as_float(counts));
  rows[6 * stride] = as_float4((uint4)(path->sampler.reversed_index, path->sampler.seed, path->glass_hits, 0));
  if (SCENE_GLASS) rows[7 * stride] = with_w(path->absorption, 0.0f);
}

/// Returns the index of its pixel.
FUNCTION int load_path(Path* path, GLOBAL const float4* rows, uint stride, float horizon) {
  const uint counts = float_as_row(rows[5 * stride].w);
  const uint4 numbers = as_uint4(rows[6 * stride]);
  path->ray =
      (Ray){rows[0].xyz, rows[stride].xyz, 0.0f, horizon, rows[0].w, SCATTERED_SPREAD, counts >> 8 & 15, MOST_STEPS};
  path->density = rows[stride].w;
  path->throughput = rows[2 * stride].xyz;
  path->blur = rows[2 * stride].w;
  path->light = rows[3 * stride].xyz;
  path->unshadowed = rows[3 * stride].w;
  path->last = (Receiver){rows[4 * stride].xyz, rows[5 * stride].xyz};
  path->flags = counts & 255;
  path->opaque_hits = counts >> 12;
  path->glass_hits = numbers.z;
  path->sampler = (Sampler){numbers.x, numbers.y};
  if (SCENE_GLASS) path->absorption = rows[7 * stride].xyz;
  return float_as_row(rows[4 * stride].w);
}

/// Stage 0 adds the samples [first_sample, end_sample) to the rows from `first_row` on; later ones take the paths of
/// `waiting`. A path that finds `leaving` full is followed to its end. Queues serve one sample at a time.
__kernel void draw(SCENE_PARAMETERS, GLOBAL float4* film, GLOBAL const float4* albedo_table, int first_row,
                   uint first_sample, uint end_sample, GLOBAL float4* queues, GLOBAL uint* queue_lengths, int stage,
                   PathQueue waiting, PathQueue leaving) {
  const World world = {records, pool, grids};
  const Lighting lighting = SCENE_LIGHTING;
  const int stride = frame->width * frame->height;
  const int x = get_global_id(0);
  const int y = get_global_id(1) + first_row;
  int index = y * frame->width + x;
  Path path;
  path.flags = PATH_ENDS;
  if (stage > 0) {
    const uint slot = (get_group_id(0) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    if (slot >= min(queue_lengths[stage], waiting.capacity)) return;
    index = load_path(&path, queues + waiting.start + slot, waiting.capacity, camera->forward.w);
  } else if (x >= frame->width || y >= frame->height ||
             (first_sample > 0 && film[FILM_MOMENTS * stride + index].w != 0.0f)) {
    return;
  }

  bool may_leave = leaving.capacity > 0;
  for (uint sample = first_sample; sample < end_sample;) {
    const Pixel pixel = {film + index, stride, sample};
    if (is_finished(&path)) start_path(&path, camera, frame, x, y, sample);
    follow_ray(&path, pixel, world, &lighting, camera, frame, albedo_table);
    if (is_finished(&path)) {
      finish_path(&path, pixel, frame);
      ++sample;
    } else if (may_leave && !(path.flags & PATH_SHADOW)) {
      const uint slot = atomic_inc(queue_lengths + stage + 1);
      may_leave = slot < leaving.capacity;
      if (!may_leave) continue;
      store_path(&path, index, queues + leaving.start + slot, leaving.capacity);
      return;
    }
  }
}
