// Choosing a direction towards light, and the densities that multiple importance sampling needs.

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
  const float3 towards = node->ball.xyz - receiver.position;
  const float squared = max(dot(towards, towards), square(node->ball.w)) + 1e-24f;
  const float facing = dot(receiver.normal, receiver.normal) > 0.0f
                           ? (dot(towards, receiver.normal) + node->ball.w) * rsqrt(squared)
                           : 1.0f;
  return min(node->power * clamp(facing, 0.0f, 1.0f) / squared, FAR);
}

FUNCTION float first_child_chance(GLOBAL const LampNode* tree, uint node, Receiver receiver) {
  const float first = node_importance(tree + node + 1, receiver);
  return first / (first + node_importance(tree + tree[node].second_child, receiver) + SLIVER);
}

/// The chances of sampling a sun, the environment's image and a lamp of the tree.
FUNCTION float3 group_chances(const Lighting* lighting, Receiver receiver) {
  __constant Lights* all = lighting->all;
  const float3 weights = vec3(all->sun_power, SCENE_IMAGE ? dot(all->mean.xyz, (float3)(1.0f)) : 0.0f,
                              SCENE_LAMPS && all->lamps > all->suns ? node_importance(lighting->tree, receiver) : 0.0f);
  return weights / (weights.x + weights.y + weights.z + SLIVER);
}

FUNCTION float sun_chance(const Lighting* lighting, uint sun) {
  return (lighting->lamps[sun].side_v.w - (sun > 0 ? lighting->lamps[sun - 1].side_v.w : 0.0f)) /
         lighting->all->sun_power;
}

FUNCTION float tree_chance(const Lighting* lighting, uint lamp, Receiver receiver) {
  GLOBAL const LampNode* tree = lighting->tree;
  float chance = group_chances(lighting, receiver).z;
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

/// Returns a position from 0 to `count`.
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

FUNCTION float image_density(const Lighting* lighting, float3 direction) {
  direction = to_environment(lighting->all, direction);
  const uint2 size = (uint2)(lighting->all->table_width, lighting->all->table_height);
  const uint2 at = min(convert_uint2(max(image_position(direction), 0.0f) * convert_float2(size)), size - 1);
  const float chance = sum_step(lighting->table, at.y) * sum_step(lighting->table + size.y + at.y * size.x, at.x);
  return chance * (size.x * size.y) / (2.0f * PI_F * PI_F * sqrt(square(direction.x) + square(direction.z) + 1e-12f));
}

/// Lamps that look smaller than this cone are points, which no ray can hit.
#define LEAST_CONE 1e-8f

/// The cone in which a ball is seen: its axis, and its height, which from inside is that of the whole sphere.
FUNCTION float4 ball_cone(GLOBAL const Lamp* lamp, float3 from, float* distance) {
  const float4 towards = probe_point(lamp->position.xyz - from);
  const float sine_squared = square(lamp->direction.w / towards.w);
  *distance = towards.w;
  return with_w(towards.xyz, sine_squared < 1.0f ? sine_squared / (1.0f + sqrt(1.0f - sine_squared)) : 2.0f);
}

FUNCTION float3 sun_radiance(GLOBAL const Lamp* sun) {
  return sun->color.xyz / (sun->direction.w * (2.0f - sun->direction.w));
}

/// Where a ray meets a point light's ball or an area light, or FAR. Sets the lamp's radiance, and in w the density
/// with which it would be sampled in that direction.
FUNCTION float meet_lamp(GLOBAL const Lamp* lamp, float3 from, float3 direction, float4* light) {
  if ((int)lamp->position.w == LIGHT_POINT) {
    float distance;
    const float4 cone = ball_cone(lamp, from, &distance);
    if (cone.w < LEAST_CONE || !in_cone(cone.xyz, cone.w, direction)) return FAR;
    *light = with_w(lamp->color.xyz / square(lamp->direction.w), cone_density(cone.w));
    const float along = distance * dot(cone.xyz, direction);
    const float half_chord = sqrt(max(square(lamp->direction.w) - square(distance) + square(along), 0.0f));
    return cone.w < 2.0f ? along - half_chord : along + half_chord;
  }
  const float cosine = -dot(direction, lamp->direction.xyz);
  const float3 offset = from - lamp->position.xyz;
  const float height = dot(offset, lamp->direction.xyz);
  if ((int)lamp->position.w != LIGHT_AREA || cosine <= 1e-9f || height <= 0.0f) return FAR;
  const float distance = height / cosine;
  const float3 met = offset + direction * distance;
  const float3 u = lamp->side_u.xyz;
  const float3 v = lamp->side_v.xyz;
  *light = with_w(lamp->color.xyz, square(distance) / (cosine * lamp->side_u.w));
  return fabs(dot(met, u)) <= dot(u, u) && fabs(dot(met, v)) <= dot(v, v) ? distance : FAR;
}

typedef struct {
  float3 direction;
  float distance;
  /// Radiance over density. For a glowing shape, 1 over density: its radiance is known once the ray has hit it.
  float3 weight;
  float density;  // FAR for a point
  uint shape;     // The row of a glowing shape, or 0.
  bool is_lamp;   // Neither such a shape nor the image.
} LightSample;

FUNCTION void sample_local_lamp(GLOBAL const Lamp* lamp, float3 from, float2 u, LightSample* sample) {
  const int kind = (int)lamp->position.w;
  float distance;
  const float4 cone = ball_cone(lamp, from, &distance);
  if (kind == LIGHT_AREA) {
    sample->direction = unit(lamp->position.xyz + lamp->side_u.xyz * (2.0f * u.x - 1.0f) +
                             lamp->side_v.xyz * (2.0f * u.y - 1.0f) - from);
  } else {
    sample->direction = sample_cone(cone.xyz, cone.w, u);
  }
  if (kind == LIGHT_SHAPE) {
    sample->is_lamp = false;
    sample->shape = float_as_row(lamp->color.w);
    sample->distance = distance + lamp->direction.w;
    sample->density = cone_density(max(cone.w, LEAST_CONE * LEAST_CONE));
    sample->weight = (float3)(1.0f / sample->density);
  } else if (kind == LIGHT_POINT && cone.w < LEAST_CONE) {
    sample->distance = distance;
    sample->weight = lamp->color.xyz * (PI_F / square(distance));
  } else {
    float4 light;
    sample->distance = meet_lamp(lamp, from, sample->direction, &light);
    if (sample->distance == FAR) return;
    sample->density = light.w;
    sample->weight = light.xyz / light.w;
  }
}

/// `pick` chooses the light, and `u` the direction.
FUNCTION LightSample sample_light(const Lighting* lighting, Receiver receiver, float pick, float2 u) {
  LightSample sample = {vec3(0.0f, 1.0f, 0.0f), FAR, (float3)(0.0f), FAR, 0, true};
  const float3 chances = group_chances(lighting, receiver);
  float chance = 1.0f;
  if (choose(chances.x, &pick)) {
    const uint index = find_sum((GLOBAL const float*)(lighting->lamps + 1) - 1, sizeof(Lamp) / sizeof(float),
                                lighting->all->suns, pick * lighting->all->sun_power);
    GLOBAL const Lamp* sun = lighting->lamps + index;
    chance = chances.x * sun_chance(lighting, index);
    sample.direction = sample_cone(sun->direction.xyz, sun->direction.w, u);
    sample.weight = sun->color.xyz * (2.0f * PI_F / (2.0f - sun->direction.w));
    if (sun->direction.w >= LEAST_CONE) sample.density = cone_density(sun->direction.w);
  } else if (SCENE_IMAGE && choose(chances.y / (chances.y + chances.z + SLIVER), &pick)) {
    chance = chances.y;
    sample.is_lamp = false;
    sample.direction = sample_image(lighting, u);
    sample.density = image_density(lighting, sample.direction);
    sample.weight = environment_light(lighting, sample.direction) / (sample.density + SLIVER);
  } else if (SCENE_LAMPS && chances.z > 0.0f) {
    chance = chances.z;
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
  if (sample.density < FAR) sample.density *= chance;
  return sample;
}

/// Veach's power heuristic.
FUNCTION float mis_weight(float own_density, float other_density) {
  return 1.0f / (1.0f + square(min(other_density / (own_density + SLIVER), FAR)));
}

// The light that a ray, sampled from a BSDF at `receiver` with `density`, gathers from each kind of source.

FUNCTION float3 gather_environment(const Lighting* lighting, Receiver receiver, float3 direction, float density) {
  const float3 light = environment_light(lighting, direction);
  if (!SCENE_IMAGE) return light;
  return light * mis_weight(density, group_chances(lighting, receiver).y * image_density(lighting, direction));
}

FUNCTION float3 gather_suns(const Lighting* lighting, Receiver receiver, float3 direction, float density) {
  float3 sum = (float3)(0.0f);
  for (uint i = 0; i < lighting->all->suns; ++i) {
    const float4 cone = lighting->lamps[i].direction;
    if (cone.w < LEAST_CONE || !in_cone(cone.xyz, cone.w, direction)) continue;
    sum += sun_radiance(lighting->lamps + i) *
           mis_weight(density, group_chances(lighting, receiver).x * sun_chance(lighting, i) * cone_density(cone.w));
  }
  return sum;
}

/// Lamps hide nothing, so all within `distance` count.
FUNCTION float3 gather_lamps(const Lighting* lighting, Receiver receiver, float3 direction, float density,
                             float distance) {
  float3 sum = (float3)(0.0f);
  const uint end = SCENE_LAMPS && lighting->all->sized_lamps > 0 ? lighting->tree[0].after : 0;
  for (uint index = 0; index < end;) {
    GLOBAL const LampNode* node = lighting->tree + index;
    const float3 towards = node->ball.xyz - receiver.position;
    const float3 gap = towards - direction * clamp(dot(towards, direction), 0.0f, distance);
    const bool met = dot(gap, gap) <= 1.001f * square(node->ball.w);
    index = met ? index + 1 : node->after;
    float4 light;
    if (met && node->second_child == 0 &&
        meet_lamp(lighting->lamps + node->first_lamp, receiver.position, direction, &light) < distance) {
      sum += light.xyz * mis_weight(density, light.w * tree_chance(lighting, node->first_lamp, receiver));
    }
  }
  return sum;
}

/// The weight of the emission of the shape in `row`.
FUNCTION float gather_shape(const Lighting* lighting, Receiver receiver, float3 direction, float density, uint row) {
  if (!SCENE_LAMPS || lighting->all->glowing_shapes == 0) return 1.0f;
  uint low = 0;
  for (uint count = lighting->all->glowing_shapes; count > 1; count -= count / 2) {
    if (lighting->glowing[low + count / 2].x <= row) low += count / 2;
  }
  const uint2 entry = lighting->glowing[low];
  float distance;
  const float4 cone = ball_cone(lighting->lamps + entry.y, receiver.position, &distance);
  if (entry.x != row || !in_cone(cone.xyz, cone.w, direction)) return 1.0f;
  return mis_weight(density, cone_density(cone.w) * tree_chance(lighting, entry.y, receiver));
}
