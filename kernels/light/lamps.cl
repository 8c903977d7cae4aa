// Choosing a direction towards light, and the pdfs that multiple importance sampling needs.

#include "kernels/layout.h"
#include "kernels/light/environment.cl"
#include "kernels/light/sampler.cl"

/// A point that gathers light. Glass takes it from every side, and has no normal here.
typedef struct {
  float3 position;
  float3 normal;
} Receiver;

/// About what a node's lamps could give (after Conty Estevez and Kulla, "Importance Sampling of Many Lights", 2018).
FUNCTION float node_importance(GLOBAL const LampNode* node, Receiver receiver) {
  const float3 towards = node->centre - receiver.position;
  const float squared = max(dot(towards, towards), square(node->radius)) + 1e-24f;
  const float facing = dot(receiver.normal, receiver.normal) > 0.0f
                           ? (dot(towards, receiver.normal) + node->radius) * rsqrt(squared)
                           : 1.0f;
  return min(node->power * clamp(facing, 0.0f, 1.0f) / squared, FAR);
}

FUNCTION float first_child_chance(GLOBAL const LampNode* tree, uint node, Receiver receiver) {
  const float first = node_importance(tree + node + 1, receiver);
  return first / (first + node_importance(tree + tree[node].second_child, receiver) + SLIVER);
}

/// The chances of sampling a sun, the environment's image and a lamp of the tree.
typedef struct {
  float suns, image, tree;
} GroupChances;

FUNCTION GroupChances group_chances(const Lighting* lighting, Receiver receiver) {
  __constant Lights* all = lighting->all;
  const float suns = all->sun_power;
  const float image = SCENE_IMAGE ? dot(all->mean.xyz, (float3)(1.0f)) : 0.0f;
  const float tree = SCENE_LAMPS && all->lamps > all->suns ? node_importance(lighting->tree, receiver) : 0.0f;
  const float total = suns + image + tree + SLIVER;
  return (GroupChances){suns / total, image / total, tree / total};
}

FUNCTION float sun_chance(const Lighting* lighting, uint sun) {
  return (lighting->lamps[sun].power_so_far - (sun > 0 ? lighting->lamps[sun - 1].power_so_far : 0.0f)) /
         lighting->all->sun_power;
}

FUNCTION float tree_chance(const Lighting* lighting, uint lamp, Receiver receiver) {
  GLOBAL const LampNode* tree = lighting->tree;
  float chance = group_chances(lighting, receiver).tree;
  for (uint node = 0; tree[node].second_child != 0;) {
    const float first = first_child_chance(tree, node, receiver);
    const bool in_first = lamp < tree[tree[node].second_child].first_lamp;
    chance *= in_first ? first : 1.0f - first;
    node = in_first ? node + 1 : tree[node].second_child;
  }
  return chance;
}

/// The first of `count` rising sums, `stride` floats apart, that is above `value`.
FUNCTION uint find_sum(GLOBAL const float* sums, uint stride, uint count, float value) {
  uint low = 0;
  for (uint high = count - 1; low < high;) {
    const uint middle = (low + high) / 2;
    if (sums[middle * stride] > value) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

FUNCTION float sum_step(GLOBAL const float* sums, uint index) {
  return sums[index] - (index > 0 ? sums[index - 1] : 0.0f);
}

/// Returns a position from 0 to `count`. It keeps off the ends of its step, where rounding would give the next one's
/// pdf.
FUNCTION float sample_sums(GLOBAL const float* sums, uint count, float u) {
  const uint index = find_sum(sums, 1, count, u);
  return index + clamp(1.0f - (sums[index] - u) / (sum_step(sums, index) + SLIVER), 1e-3f, 0.999f);
}

FUNCTION float3 sample_image(const Lighting* lighting, float2 u) {
  const uint width = lighting->all->table_width;
  const uint height = lighting->all->table_height;
  const float y = sample_sums(lighting->table, height, u.y);
  const float x = sample_sums(lighting->table + height + (uint)y * width, width, u.x);
  return image_direction(lighting->all, vec2(x / width, y / height));
}

FUNCTION float image_pdf(const Lighting* lighting, float3 direction) {
  direction = to_environment(lighting->all, direction);
  const uint2 size = (uint2)(lighting->all->table_width, lighting->all->table_height);
  const uint2 at = min(convert_uint2(max(image_position(direction), 0.0f) * convert_float2(size)), size - 1);
  const float chance = sum_step(lighting->table, at.y) * sum_step(lighting->table + size.y + at.y * size.x, at.x);
  return chance * (size.x * size.y) / (2.0f * PI_F * PI_F * sqrt(square(direction.x) + square(direction.z) + 1e-12f));
}

/// Lamps that look smaller than this cone are points, which no ray can hit.
#define LEAST_CONE 1e-8f

/// The height of the cone that holds every direction.
#define WHOLE_SPHERE 2.0f

/// The height of the cone in which a lamp's ball is seen.
FUNCTION float ball_cone_height(GLOBAL const Lamp* lamp, float distance) {
  const float sine_squared = square(lamp->radius / distance);
  return sine_squared < 1.0f ? sine_squared / (1.0f + sqrt(1.0f - sine_squared)) : WHOLE_SPHERE;
}

FUNCTION float3 sun_radiance(GLOBAL const Lamp* sun) {
  return sun->color / (sun->cone_height * (2.0f - sun->cone_height));
}

/// Where a ray meets a point light's ball or an area light, or FAR. Sets the lamp's radiance, and the pdf
/// with which it would be sampled in that direction.
FUNCTION float intersect_lamp(GLOBAL const Lamp* lamp, float3 from, float3 direction, float3* radiance, float* pdf) {
  if (lamp->kind == LIGHT_POINT) {
    float distance;
    const float3 axis = towards_lamp(lamp, from, &distance);
    const float cone_height = ball_cone_height(lamp, distance);
    if (cone_height < LEAST_CONE || !in_cone(axis, cone_height, direction)) return FAR;
    *radiance = lamp->color / square(lamp->radius);
    *pdf = cone_pdf(cone_height);
    const float along = distance * dot(axis, direction);
    const float half_chord = sqrt(max(square(lamp->radius) - square(distance) + square(along), 0.0f));
    return cone_height < WHOLE_SPHERE ? along - half_chord : along + half_chord;
  }
  const float cosine = -dot(direction, lamp->direction);
  const float3 offset = from - lamp->position;
  const float height = dot(offset, lamp->direction);
  if (lamp->kind != LIGHT_AREA || cosine <= 1e-9f || height <= 0.0f) return FAR;
  const float distance = height / cosine;
  const float3 point = offset + direction * distance;
  const float3 u = lamp->side_u;
  const float3 v = lamp->side_v;
  *radiance = lamp->color;
  *pdf = square(distance) / (cosine * lamp->area);
  return fabs(dot(point, u)) <= dot(u, u) && fabs(dot(point, v)) <= dot(v, v) ? distance : FAR;
}

typedef struct {
  float3 direction;
  float distance;
  /// Radiance over pdf. For a glowing shape, 1 over pdf: its radiance is known once the ray has hit it.
  float3 weight;
  float pdf;     // FAR for a point
  uint shape;    // The row of a glowing shape, or 0.
  bool is_lamp;  // Neither such a shape nor the image.
} LightSample;

FUNCTION void sample_local_lamp(GLOBAL const Lamp* lamp, float3 from, float2 u, LightSample* sample) {
  const uint kind = lamp->kind;
  float distance;
  const float3 axis = towards_lamp(lamp, from, &distance);
  const float cone_height = ball_cone_height(lamp, distance);
  if (kind == LIGHT_AREA) {
    sample->direction =
        unit(lamp->position + lamp->side_u * (2.0f * u.x - 1.0f) + lamp->side_v * (2.0f * u.y - 1.0f) - from);
  } else {
    sample->direction = sample_cone(axis, cone_height, u);
  }
  if (kind == LIGHT_SHAPE) {
    sample->is_lamp = false;
    sample->shape = lamp->shape;
    sample->distance = distance + lamp->radius;
    sample->pdf = cone_pdf(max(cone_height, LEAST_CONE * LEAST_CONE));
    sample->weight = (float3)(1.0f / sample->pdf);
  } else if (kind == LIGHT_POINT && cone_height < LEAST_CONE) {
    sample->distance = distance;
    sample->weight = lamp->color * (PI_F / square(distance));
  } else {
    float3 radiance;
    float lamp_pdf;
    sample->distance = intersect_lamp(lamp, from, sample->direction, &radiance, &lamp_pdf);
    if (sample->distance == FAR) return;
    sample->pdf = lamp_pdf;
    sample->weight = radiance / lamp_pdf;
  }
}

/// `pick` chooses the light, and `u` the direction.
FUNCTION LightSample sample_light(const Lighting* lighting, Receiver receiver, float pick, float2 u) {
  LightSample sample = {vec3(0.0f, 1.0f, 0.0f), FAR, (float3)(0.0f), FAR, 0, true};
  const GroupChances chances = group_chances(lighting, receiver);
  float chance = 1.0f;
  if (choose(chances.suns, &pick)) {
    const uint index = find_sum(&lighting->lamps->power_so_far, sizeof(Lamp) / sizeof(float), lighting->all->suns,
                                pick * lighting->all->sun_power);
    GLOBAL const Lamp* sun = lighting->lamps + index;
    chance = chances.suns * sun_chance(lighting, index);
    sample.direction = sample_cone(sun->direction, sun->cone_height, u);
    sample.weight = sun->color * (2.0f * PI_F / (2.0f - sun->cone_height));
    if (sun->cone_height >= LEAST_CONE) sample.pdf = cone_pdf(sun->cone_height);
  } else if (SCENE_IMAGE && choose(chances.image / (chances.image + chances.tree + SLIVER), &pick)) {
    chance = chances.image;
    sample.is_lamp = false;
    sample.direction = sample_image(lighting, u);
    sample.pdf = image_pdf(lighting, sample.direction);
    sample.weight = environment_light(lighting, sample.direction) / (sample.pdf + SLIVER);
  } else if (SCENE_LAMPS && chances.tree > 0.0f) {
    chance = chances.tree;
    uint node = 0;
    while (lighting->tree[node].second_child != 0) {
      const float first = first_child_chance(lighting->tree, node, receiver);
      const bool in_first = choose(first, &pick);
      chance *= in_first ? first : 1.0f - first;
      node = in_first ? node + 1 : lighting->tree[node].second_child;
    }
    sample_local_lamp(lighting->lamps + lighting->tree[node].first_lamp, receiver.position, u, &sample);
  }
  sample.weight /= chance + SLIVER;
  if (sample.pdf < FAR) sample.pdf *= chance;
  return sample;
}

/// Veach's power heuristic.
FUNCTION float mis_weight(float own_pdf, float other_pdf) {
  return 1.0f / (1.0f + square(min(other_pdf / (own_pdf + SLIVER), FAR)));
}

// The light that a ray, sampled from a BSDF at `receiver` with `pdf`, gathers from each kind of source.

FUNCTION float3 gather_environment(const Lighting* lighting, Receiver receiver, float3 direction, float pdf) {
  const float3 light = environment_light(lighting, direction);
  if (!SCENE_IMAGE) return light;
  return light * mis_weight(pdf, group_chances(lighting, receiver).image * image_pdf(lighting, direction));
}

FUNCTION float3 gather_suns(const Lighting* lighting, Receiver receiver, float3 direction, float pdf) {
  float3 sum = (float3)(0.0f);
  for (uint i = 0; i < lighting->all->suns; ++i) {
    const float3 axis = lighting->lamps[i].direction;
    const float cone_height = lighting->lamps[i].cone_height;
    if (cone_height < LEAST_CONE || !in_cone(axis, cone_height, direction)) continue;
    sum += sun_radiance(lighting->lamps + i) *
           mis_weight(pdf, group_chances(lighting, receiver).suns * sun_chance(lighting, i) * cone_pdf(cone_height));
  }
  return sum;
}

/// A node's ball is taken as a little larger, in its squared radius, so that rounding loses no lamp at its rim.
#define NODE_SLACK 1.001f

/// Lamps hide nothing, so all within `distance` count.
FUNCTION float3 gather_lamps(const Lighting* lighting, Receiver receiver, float3 direction, float pdf, float distance) {
  float3 sum = (float3)(0.0f);
  const uint end = SCENE_LAMPS && lighting->all->sized_lamps > 0 ? lighting->tree[0].after : 0;
  for (uint index = 0; index < end;) {
    GLOBAL const LampNode* node = lighting->tree + index;
    const float3 towards = node->centre - receiver.position;
    const float3 gap = towards - direction * clamp(dot(towards, direction), 0.0f, distance);
    const bool crossed = dot(gap, gap) <= NODE_SLACK * square(node->radius);
    index = crossed ? index + 1 : node->after;
    float3 radiance;
    float lamp_pdf;
    if (crossed && node->second_child == 0 &&
        intersect_lamp(lighting->lamps + node->first_lamp, receiver.position, direction, &radiance, &lamp_pdf) <
            distance) {
      sum += radiance * mis_weight(pdf, lamp_pdf * tree_chance(lighting, node->first_lamp, receiver));
    }
  }
  return sum;
}

/// The weight of the emission of the shape in `row`.
FUNCTION float gather_shape(const Lighting* lighting, Receiver receiver, float3 direction, float pdf, uint row) {
  if (!SCENE_LAMPS || lighting->all->glowing_shapes == 0) return 1.0f;
  uint low = 0;
  for (uint count = lighting->all->glowing_shapes; count > 1; count -= count / 2) {
    if (lighting->glowing[low + count / 2].row <= row) low += count / 2;
  }
  const GlowingShape entry = lighting->glowing[low];
  float distance;
  const float3 axis = towards_lamp(lighting->lamps + entry.lamp, receiver.position, &distance);
  const float cone_height = ball_cone_height(lighting->lamps + entry.lamp, distance);
  if (entry.row != row || !in_cone(axis, cone_height, direction)) return 1.0f;
  return mis_weight(pdf, cone_pdf(cone_height) * tree_chance(lighting, entry.lamp, receiver));
}
