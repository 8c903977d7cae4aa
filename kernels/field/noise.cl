// Gradient, ridged and Voronoi noise along a segment, as jets.

#include "kernels/field/jet.cl"

FUNCTION uint3 lattice_keys(float3 corner) {
  return as_uint3(convert_int3(clamp(corner, -2e9f, 2e9f))) * (uint3)(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
}

FUNCTION uint lattice_hash(uint key) {
  key = (key ^ (key >> 15)) * 0x2c1b3c6du;
  return (key ^ (key >> 13)) * 0x297a2d39u;
}

/// The probe of a plane through a lattice point, which rises along one of the twelve edges of a cube.
FUNCTION float4 lattice_plane(uint key, float3 offset) {
  const uint hash = lattice_hash(key);
  const float first = as_float(0x3f800000u | (hash << 11 & 0x80000000u));
  const float second = as_float(0x3f800000u | (hash << 12 & 0x80000000u));
  const float3 gradient = hash < 0x55555555u   ? vec3(0.0f, first, second)
                          : hash < 0xaaaaaaaau ? vec3(first, 0.0f, second)
                                               : vec3(first, second, 0.0f);
  return make_probe(gradient, dot(gradient, offset));
}

/// `fade` is the weight of b, and `fade_gradient` its gradient.
FUNCTION float4 blend_probes(float4 a, float4 b, float fade, float3 fade_gradient) {
  const float4 change = b - a;
  return a + change * fade + make_probe(fade_gradient * probe_value(change), 0.0f);
}

/// Perlin, "Improving Noise" (2002).
FUNCTION float4 probe_gradient_noise(float3 p, uint seed) {
  const float3 corner = floor(p);
  const float3 f = p - corner;
  const float3 fade = f * f * f * (f * (f * 6.0f - 15.0f) + 10.0f);
  const float3 rate = 30.0f * f * f * (f - 1.0f) * (f - 1.0f);
  const uint3 low = lattice_keys(corner);
  const uint3 high = low + lattice_keys((float3)(1.0f));
  float4 edges[4];
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const uint key = seed + ((i & 1) ? high.y : low.y) + ((i & 2) ? high.z : low.z);
    const float3 offset = f - vec3(0.0f, (float)(i & 1), (float)(i >> 1));
    edges[i] =
        blend_probes(lattice_plane(key + low.x, offset), lattice_plane(key + high.x, offset - vec3(1.0f, 0.0f, 0.0f)),
                     fade.x, vec3(rate.x, 0.0f, 0.0f));
  }
  const float3 rate_y = vec3(0.0f, rate.y, 0.0f);
  return blend_probes(blend_probes(edges[0], edges[1], fade.y, rate_y),
                      blend_probes(edges[2], edges[3], fade.y, rate_y), fade.z, vec3(0.0f, 0.0f, rate.z));
}

FUNCTION Jet octave_jet(Segment segment, float speed, float length, float frequency, uint seed, int octave) {
  // Shifted, or every octave would vanish at the same lattice points.
  const float3 shift = vec3(0.37f, 0.61f, 0.83f) * (float)(octave + 1);
  const float4 probe = probe_gradient_noise(segment.start * frequency + shift, (seed + octave) * 0x9e3779b9u);
  const float spread =
      segment.slack * norm(probe_gradient(probe)) + 0.5f * PERLIN_CURVATURE * speed * speed * frequency * length;
  const Interval slopes = dot(probe_gradient(probe), segment.direction) + vec2(-spread, spread);
  return (Jet)(probe_value(probe), clamp(slopes, -PERLIN_STEEPNESS * speed, PERLIN_STEEPNESS * speed) * frequency);
}

/// A Perlin or ridged noise (Musgrave, in "Texturing and Modeling"). It leaves out the octaves that together change
/// the whole expression by less than its share of `tolerance`, and adds that share to `*error`.
FUNCTION Jet octaves_jet(Records rows, bool ridged, Segment segment, float length, float tolerance, float* error) {
  const float4 head = rows[0];
  const float lacunarity = rows[1].x;
  const float gain = rows[1].y;
  const float offset = rows[1].z;
  const float influence = rows[1].w;
  const int octaves = noise_octaves(head);
  const float decay = ridged ? 1.0f / lacunarity : gain;
  // How far one octave of weight 1 strays from its middle.
  const float swing = ridged ? 0.5f * RIDGED_SCALE * square(max(offset, PERLIN_AMPLITUDE - offset)) : PERLIN_AMPLITUDE;
  float remaining = 0.0f;
  for (int octave = 0; octave < octaves; ++octave) remaining = remaining * decay + swing;

  const float speed = segment_speed(segment);
  float frequency = noise_frequency(head);
  float weight = 1.0f;
  Jet sum = jet_constant(ridged ? -1.0f : 0.0f);
  Jet height = jet_constant(1.0f);
  for (int octave = 0; octave < octaves; ++octave) {
    if (remaining * influence < tolerance) {
      *error = max(*error, remaining * influence);
      return sum + jet_constant(ridged ? remaining : 0.0f);
    }
    Jet signal = octave_jet(segment, speed, length, frequency, noise_seed(head), octave);
    if (ridged) {
      signal = jet_multiply(jet_square(jet_abs(signal, length) - jet_constant(offset), length), height, length);
      height = jet_min(signal * gain, jet_constant(1.0f), length);
      signal *= RIDGED_SCALE;
    }
    sum += signal * weight;
    remaining = max(remaining - swing * weight, 0.0f);
    weight *= decay;
    frequency *= lacunarity;
  }
  return sum;
}

/// Worley, "A Cellular Texture Basis Function" (1996). Seeds keep off the walls of their cubes, so that the nearest
/// is among the 27 around.
FUNCTION Jet nearest_seed_jet(float4 head, Segment segment, float length) {
  const float3 p = segment.start * noise_frequency(head);
  const float3 corner = floor(p);
  float3 nearest = (float3)(2.0f);
  for (int i = 0; i < 27; ++i) {
    const float3 cube = vec3((float)(i % 3 - 1), (float)(i / 3 % 3 - 1), (float)(i / 9 - 1));
    const uint3 keys = lattice_keys(corner + cube);
    const uint hash = lattice_hash(keys.x + keys.y + keys.z + noise_seed(head) * 0x9e3779b9u);
    const float3 seed = 0.1f + convert_float3((uint3)(hash >> 22, hash >> 12, hash >> 2) & 1023u) * (0.8f / 1023.0f);
    const float3 away = p - corner - cube - seed;
    if (dot(away, away) < dot(nearest, nearest)) nearest = away;
  }
  const float4 probe = probe_point(nearest);
  const float speed = segment_speed(segment);
  const Interval slopes = length > 0.0f ? vec2(-speed, speed) : (float2)(dot(probe_gradient(probe), segment.direction));
  return (Jet)(probe_value(probe), slopes * noise_frequency(head));
}
