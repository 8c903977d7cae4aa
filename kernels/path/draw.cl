// The launches that trace a batch: see batch.h.

#include "kernels/path/first_hit.cl"

/// A few rays graze a surface for thousands of steps, and hold up their whole SIMD group. After a matte bounce, a ray
/// goes on past this many steps only by Russian roulette.
#define PATIENCE 128
/// A shadow ray ends after this many faces of glass, or once its exposed light is under a third of the darkest 8-bit
/// level.
#define MOST_GLASS_FACES 64
#define FAINTEST_SHADOW_RAY 1e-4f

/// All that a launch works with.
typedef struct {
  World world;
  Lighting lighting;
  __constant CameraRays* camera;
  __constant ShotParameters* shot;
  GLOBAL float4* film;
  GLOBAL const float4* albedo_table;
  GLOBAL float4* results;
  GLOBAL uint4* queue;
  GLOBAL QueueCounts* counts;
  Batch batch;
  bool from_camera;  // The ray in hand is a camera's.
} Work;

/// The rays of one slot that a work-item has yet to trace. Between two rays a path lies in the queue, which leaves
/// the registers to the marcher.
typedef struct {
  uint index;  // Of their entries. For a camera ray, of its sample within the batch.
  uint rays;
} Job;

enum {
  JOB_SHADOW = 1 << 0,  // It comes first.
  JOB_PATH = 1 << 1,
  JOB_GLASS_FACE = 1 << 2,  // The bits from here up count those that the shadow ray has passed.
};

#define NO_JOB ((Job){0, 0})

FUNCTION Entry entry_at(const Work* work, uint index, bool is_shadow) {
  const uint stride = work->batch.entries;
  return (Entry){work->queue, index + (is_shadow ? (RAY_PLANES + PATH_PLANES) * stride : 0), stride};
}

FUNCTION GLOBAL float4* result_at(const Work* work, uint plane, uint slot) {
  return work->results + (plane * work->batch.capacity + slot);
}

/// Starts a slot's results and its path. Returns whether there is a surface to go on from.
FUNCTION bool end_camera_ray(const Work* work, Job job, const Ray* ray, const Intersection* intersection,
                             Surface* surface, Path* path) {
  const Pixel pixel = own_pixel(work->batch, job.index);
  const uint slot = own_index() + job.index * work->batch.pixels;
  const float3 passed = transmittance(ray, intersection, surface, (float3)(0.0f));
  const float4 seen =
      see_first(work->film, &work->lighting, work->camera, work->shot, pixel, ray, intersection->hit, surface, passed);
  *result_at(work, RESULT_OF_PATH, slot) = seen;
  if (saw_nothing(seen)) return false;
  *result_at(work, RESULT_OF_SHADOW, slot) = start_shadow_result(surface->row);
  const uint tag = slot << TAG_SLOT_SHIFT | (saw_surface(seen) ? 0 : PATH_ON_CATCHER);
  start_path(path, work->camera, work->shot, pixel, tag, passed);
  return true;
}

/// Returns what is left of the job.
FUNCTION Job end_shadow_ray(const Work* work, Job job, uint tag, const Ray* ray, const Intersection* intersection,
                            Surface* surface, float weight) {
  const Entry entry = entry_at(work, job.index, true);
  const bool blocked = intersection->hit.tape != 0;
  Shadow shadow;
  load_shadow(entry, tag, &shadow);
  shadow.light *= weight * transmittance(ray, intersection, surface, shadow.absorption);
  if (blocked && (tag & SHADOW_PASSES_GLASS) && glass_share(&surface->material) > 0.0f) {
    const Ray beyond = pass_glass(&shadow, ray, intersection, surface);
    store_shadow(entry, &beyond, &shadow);
    const bool matters = max3(shadow.light) * work->shot->exposure_factor > FAINTEST_SHADOW_RAY;
    if (matters && job.rays < MOST_GLASS_FACES * JOB_GLASS_FACE) return (Job){job.index, job.rays + JOB_GLASS_FACE};
  } else if (shadow.shape != 0 ? blocked && surface->row == shadow.shape : !blocked) {
    const float3 light = shadow.shape != 0 ? shadow.light * material_emission(&surface->material) : shadow.light;
    const bool was_queued = job.index < work->batch.shared_entries;
    add_to_result(result_at(work, was_queued ? RESULT_OF_SHADOW : RESULT_OF_PATH, slot_of(tag)),
                  limit_light(work->shot, light, tag & SHADOW_INDIRECT), 0.0f);
  }
  return (Job){job.index, job.rays & JOB_PATH};
}

/// Stores the rays that leave a surface: in `start_paths` for any work-item to take, and otherwise as its own next job.
FUNCTION Job scatter(const Work* work, Path* path, const Ray* ray, const Intersection* intersection, Surface* surface) {
  Vertex vertex;
  if (!make_vertex(path, work->shot, work->albedo_table, ray->direction, intersection, surface, &vertex)) return NO_JOB;
  const float horizon = work->camera->horizon;
  Job next = {work->batch.shared_entries + own_index(), 0};
  const bool shares = ON_GPU && work->from_camera;

  Shadow shadow;
  const Ray shadow_ray = aim_at_light(path, &work->lighting, surface, &vertex, horizon, &shadow);
  if (max3(shadow.light) > 0.0f) {
    if (work->from_camera && (path->tag & PATH_ON_CATCHER) && shadow.shape == 0) {
      set_unshadowed_brightness(result_at(work, RESULT_OF_PATH, slot_of(path->tag)), brightness(shadow.light));
    }
    const uint index = shares ? atomic_inc(&work->counts->shadows) : next.index;
    store_shadow(entry_at(work, index, true), &shadow_ray, &shadow);
    next.rays |= JOB_SHADOW;
  }

  const Ray next_ray = bounce(path, surface, &vertex, horizon);
  if (max3(path->throughput) > 0.0f) {
    const uint index = shares ? atomic_inc(&work->counts->paths) : next.index;
    store_path(entry_at(work, index, false), &next_ray, path);
    next.rays |= JOB_PATH;
  }
  return next;
}

/// A ray's own bits serve as its random number.
FUNCTION int draw_patience(const Ray* ray) {
  const uint3 bits = as_uint3(ray->origin) ^ as_uint3(ray->direction.yzx);
  const float u = (mix_bits(bits.x + 3 * bits.y + 5 * bits.z) >> 8) * 0x1p-24f;
  return min(PATIENCE / (u + 1e-3f), (float)MOST_STEPS);
}

FUNCTION float patience_weight(const Ray* ray, Hit hit) {
  return hit.steps < ray->most_steps ? max((float)hit.steps / PATIENCE, 1.0f) : 0.0f;
}

/// Traces the job's first ray, and returns what is left to do. All kinds of ray share this, so that the marcher is
/// compiled once, and the work-items of a SIMD group march together whatever their rays are for.
FUNCTION Job follow_ray(const Work* work, Job job) {
  const bool is_shadow = !work->from_camera && (job.rays & JOB_SHADOW);
  const Entry entry = entry_at(work, job.index, is_shadow);
  uint tag = 0;
  Ray ray = work->from_camera ? first_ray(work->camera, work->shot, own_pixel(work->batch, job.index))
                              : load_ray(entry, is_shadow, work->camera->horizon, &tag);
  if (tag & TAG_IMPATIENT) ray.most_steps = draw_patience(&ray);
  const Intersection intersection = intersect_scene(work->world, work->shot, ray);
  const float weight = (tag & TAG_IMPATIENT) ? patience_weight(&ray, intersection.hit) : 1.0f;
  Surface surface;
  if (intersection.hit.tape != 0 && (!is_shadow || SCENE_GLASS || (SCENE_LAMPS && (tag & SHADOW_TO_SHAPE)))) {
    surface = shade_hit(work->world, &ray, intersection.hit);
  }
  if (is_shadow) return end_shadow_ray(work, job, tag, &ray, &intersection, &surface, weight);

  Path path;
  if (work->from_camera) {
    if (!end_camera_ray(work, job, &ray, &intersection, &surface, &path)) return NO_JOB;
  } else {
    load_path(entry, tag, &path);
    path.throughput *= weight * transmittance(&ray, &intersection, &surface, path.absorption);
    float unshadowed;
    const float3 light =
        gather(&path, &work->lighting, work->shot, ray.direction, intersection.hit, &surface, &unshadowed);
    add_to_result(result_at(work, RESULT_OF_PATH, slot_of(tag)), light, unshadowed);
    if (intersection.hit.tape == 0) return NO_JOB;
  }
  return scatter(work, &path, &ray, &intersection, &surface);
}

#define BATCH_PARAMETERS                                                                            \
  SCENE_PARAMETERS, GLOBAL float4 *film, GLOBAL const float4 *albedo_table, GLOBAL float4 *results, \
      GLOBAL uint4 *queue, GLOBAL QueueCounts *counts, Batch batch
#define BATCH_WORK(from_camera)   \
  ((Work){{records, pool, grids}, \
          SCENE_LIGHTING,         \
          camera,                 \
          shot,                   \
          film,                   \
          albedo_table,           \
          results,                \
          queue,                  \
          counts,                 \
          batch,                  \
          from_camera})

#if ON_GPU

/// A work-item for each pixel.
__kernel void start_paths(BATCH_PARAMETERS) {
  const Work work = BATCH_WORK(true);
  if (!needs_samples(film, shot, batch)) return;
  for (uint sample = 0; sample < batch.samples; ++sample) follow_ray(&work, (Job){sample, JOB_PATH});
}

/// Paths come before shadow rays, since they take longer.
FUNCTION Job take_job(GLOBAL QueueCounts* counts) {
  const uint ticket = atomic_inc(&counts->taken);
  if (ticket < counts->paths) return (Job){ticket, JOB_PATH};
  return (Job){ticket - counts->paths, ticket - counts->paths < counts->shadows ? JOB_SHADOW : 0};
}

/// As many work-items as the device keeps in flight.
__kernel void finish_paths(BATCH_PARAMETERS) {
  const Work work = BATCH_WORK(false);
  for (Job job = take_job(counts); job.rays != 0;) {
    job = follow_ray(&work, job);
    if (job.rays == 0) job = take_job(counts);
  }
}

#else

/// A work-item for each pixel.
__kernel void trace_paths(BATCH_PARAMETERS) {
  Work work = BATCH_WORK(true);
  if (!needs_samples(film, shot, batch)) return;
  Job job = NO_JOB;
  for (uint sample = 0; job.rays != 0 || sample < batch.samples;) {
    work.from_camera = job.rays == 0;
    if (work.from_camera) job = (Job){sample++, JOB_PATH};
    job = follow_ray(&work, job);
  }
}

#endif
