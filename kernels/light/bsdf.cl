// How surfaces scatter light: glTF's metallic-roughness model, with GGX microfacets.
// Directions are in the surface's frame, point away from it, and `out`, towards the viewer, has z > 0.

#include "kernels/field/material.cl"
#include "kernels/light/lights.h"
#include "kernels/light/sampler.cl"

/// The clear coat is a polished varnish, with an index of 1.5.
#define COAT_ROUGHNESS 0.04f
#define COAT_REFLECTANCE 0.04f
/// A true mirror would need a case of its own everywhere; this one is sharper than a pixel.
#define LEAST_ALPHA 2e-4f
/// At 1 a refraction has no half vector.
#define LEAST_IOR 1.0001f
/// Highlights are far brighter than their share of the albedo, so they get this many times their share of samples.
#define HIGHLIGHT_BIAS 2.0f
/// Neither a full coat, which reflects little when seen head on, nor what lies under it goes short of samples.
#define LEAST_COAT_CHANCE 0.15f
#define MOST_COAT_CHANCE 0.9f

FUNCTION float ggx_alpha(float roughness) { return max(square(roughness), LEAST_ALPHA); }

/// Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007).
FUNCTION float ggx_distribution(float3 h, float alpha) {
  return square(alpha / (h.x * h.x + h.y * h.y + square(alpha * h.z))) / PI_F;
}

/// |cos| × (1 + 2Λ), from which Smith's masking follows (Heitz, "Understanding the Masking-Shadowing Function", 2014).
FUNCTION float ggx_spread(float3 w, float alpha) { return sqrt(square(alpha) * (w.x * w.x + w.y * w.y) + w.z * w.z); }

/// The pdf of the visible normal h, divided by h·out.
FUNCTION float ggx_visible(float3 out, float3 h, float alpha) {
  return 2.0f * ggx_distribution(h, alpha) / (out.z + ggx_spread(out, alpha));
}

/// The part of the facets seen from `out` that `in` sees too, with correlated heights.
FUNCTION float ggx_unshadowed(float3 out, float3 in, float alpha) {
  const float spread = ggx_spread(out, alpha);
  return fabs(in.z) * (out.z + spread) / (fabs(in.z) * spread + out.z * ggx_spread(in, alpha) + SLIVER);
}

/// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023).
FUNCTION float3 sample_visible_normal(float3 out, float alpha, float2 u) {
  const float3 stretch = vec3(alpha, alpha, 1.0f);
  const float3 view = unit(out * stretch);
  const float z = (1.0f - u.x) * (1.0f + view.z) - view.z;
  return unit((view + (float3)(sqrt(max(1.0f - z * z, 0.0f)) * on_circle(u.y), z)) * stretch);
}

FUNCTION float3 reflect(float3 out, float3 h) { return 2.0f * dot(out, h) * h - out; }

/// `eta` is the index beyond the surface over that before it. Negative where all light is reflected.
FUNCTION float refracted_cosine_squared(float cosine, float eta) {
  return 1.0f - (1.0f - cosine * cosine) / (eta * eta);
}

FUNCTION float3 refract(float3 out, float3 h, float eta) {
  const float cosine = dot(out, h);
  return (cosine / eta - sqrt(max(refracted_cosine_squared(cosine, eta), 0.0f))) * h - out / eta;
}

FUNCTION float fresnel(float cosine, float eta) {
  const float squared = refracted_cosine_squared(cosine, eta);
  if (squared <= 0.0f) return 1.0f;
  const float beyond = sqrt(squared);
  return 0.5f * (square((cosine - eta * beyond) / (cosine + eta * beyond)) +
                 square((eta * cosine - beyond) / (eta * cosine + beyond)));
}

FUNCTION float schlick_weight(float cosine) { return square(square(1.0f - cosine)) * (1.0f - cosine); }

/// What one bounce among the facets returns.
typedef struct {
  float mirror;   // Of a perfect reflector.
  float grazing;  // Of one weighted by `schlick_weight`.
  float glass_from_outside, glass_from_inside;
} FacetAlbedo;

/// In the table, and while it is summed or interpolated, it is a float4.
FUNCTION float4 pack_albedo(FacetAlbedo albedo) {
  return vec4(albedo.mirror, albedo.grazing, albedo.glass_from_outside, albedo.glass_from_inside);
}
FUNCTION FacetAlbedo unpack_albedo(float4 packed) { return (FacetAlbedo){packed.x, packed.y, packed.z, packed.w}; }

/// The table's axes are √cos, roughness and √((ior - 1) / 4). Positions stop short of the last entry, whose neighbour
/// would be read too.
FUNCTION float4 look_up_albedo(GLOBAL const float4* table, float cosine, float roughness, int layer) {
  const float2 last = vec2(ALBEDO_ANGLES - 1.0f, ALBEDO_ROUGHNESSES - 1.0f);
  const float2 position = min(vec2(sqrt(cosine), roughness) * last, last - 1e-3f);
  const int2 corner = convert_int2(position);
  const float2 within = position - convert_float2(corner);
  table += (layer * ALBEDO_ROUGHNESSES + corner.y) * ALBEDO_ANGLES + corner.x;
  return mix(mix(table[0], table[1], within.x), mix(table[ALBEDO_ANGLES], table[ALBEDO_ANGLES + 1], within.x),
             within.y);
}

/// A material as seen from one direction. It is either glass or opaque; the caller picks one for a blend.
typedef struct {
  float3 out;
  float alpha;
  float eta;            // 0 if it is opaque
  float3 body;          // Opaque: the diffuse albedo. Glass: the tint of what passes.
  float3 facing, edge;  // Opaque: the facets' reflectance at 0° and 90°. Glass: `facing` weighs all its light.
  float coat, coat_alpha;
  float coat_chance, facet_chance;  // The latter among the samples that the coat leaves.
} Bsdf;

/// Light that bounces more than once among the facets is put back by scaling up the first bounce (Turquin, "Practical
/// Multiple Scattering Compensation for Microfacet Models", 2019), and each layer gets what those above leave.
FUNCTION Bsdf make_bsdf(const Material* material, float3 out, bool glass, bool from_inside,
                        GLOBAL const float4* table) {
  const float roughness = material_roughness(material);
  const float ior = max(material_ior(material), LEAST_IOR);
  Bsdf bsdf = {out, ggx_alpha(roughness), 0.0f};
  bsdf.coat = from_inside && glass ? 0.0f : material_clearcoat(material);
  bsdf.coat_alpha = ggx_alpha(material_coat_roughness(material));
  const float coat_albedo = bsdf.coat * mix(COAT_REFLECTANCE, 1.0f, schlick_weight(out.z));
  bsdf.coat_chance =
      bsdf.coat > 0.0f ? clamp(HIGHLIGHT_BIAS * coat_albedo, LEAST_COAT_CHANCE * bsdf.coat, MOST_COAT_CHANCE) : 0.0f;
  if (glass) {
    const float layer = min(sqrt(0.25f * (ior - 1.0f)) * (ALBEDO_IORS - 1.0f), ALBEDO_IORS - 1.001f);
    const FacetAlbedo albedo =
        unpack_albedo(mix(look_up_albedo(table, out.z, roughness, (int)layer),
                          look_up_albedo(table, out.z, roughness, (int)layer + 1), layer - floor(layer)));
    bsdf.eta = from_inside ? 1.0f / ior : ior;
    bsdf.body = sqrt(material_color(material));  // Light crosses the surface twice.
    bsdf.facing = (float3)((1.0f - coat_albedo) / (from_inside ? albedo.glass_from_inside : albedo.glass_from_outside));
    bsdf.facet_chance = 1.0f;
    return bsdf;
  }
  const FacetAlbedo albedo = unpack_albedo(look_up_albedo(table, out.z, roughness, 0));
  const float dielectric = material_specular(material);
  const float dielectric_facing = dielectric * square((ior - 1.0f) / (ior + 1.0f));
  const float3 metal_gain = 1.0f + material_color(material) * (1.0f / albedo.mirror - 1.0f);
  const float uncoated = 1.0f - coat_albedo;
  bsdf.facing =
      uncoated * mix((float3)(dielectric_facing), material_color(material) * metal_gain, material_metallic(material));
  bsdf.edge = uncoated * mix((float3)(dielectric), metal_gain, material_metallic(material));
  const float dielectric_albedo = dielectric_facing * (albedo.mirror - albedo.grazing) + dielectric * albedo.grazing;
  bsdf.body = material_color(material) * (uncoated * (1.0f - material_metallic(material)) * (1.0f - dielectric_albedo));
  const float facets =
      HIGHLIGHT_BIAS * max3(bsdf.facing * (albedo.mirror - albedo.grazing) + bsdf.edge * albedo.grazing);
  bsdf.facet_chance = facets / (facets + max3(bsdf.body) + SLIVER);
  return bsdf;
}

/// The facets of glass cast no shadows: weights that vary would multiply into fireflies over its many inner bounces.
/// Returns the BSDF times the cosine, and sets the pdf with which `sample_bsdf` gives `in`.
FUNCTION float3 evaluate_bsdf(const Bsdf* bsdf, float3 in, float* pdf) {
  *pdf = 0.0f;
  const float3 out = bsdf->out;
  const bool glass = bsdf->eta > 0.0f;
  if (in.z <= 0.0f) {
    if (!glass) return (float3)(0.0f);
    float3 h = unit(out + in * bsdf->eta);
    if (h.z < 0.0f) h = -h;
    const float out_h = dot(out, h);
    const float in_h = dot(in, h);
    if (out_h <= 0.0f || in_h >= 0.0f) return (float3)(0.0f);
    const float refracted = (1.0f - fresnel(out_h, bsdf->eta)) * ggx_visible(out, h, bsdf->alpha) * out_h * -in_h /
                            (square(in_h + out_h / bsdf->eta) + 1e-20f);
    *pdf = (1.0f - bsdf->coat_chance) * refracted;
    return bsdf->body * bsdf->facing * refracted;
  }

  const float3 h = unit(out + in);
  const float out_h = min(dot(out, h), 1.0f);
  const float grazing = schlick_weight(out_h);
  const float facets = 0.25f * ggx_visible(out, h, bsdf->alpha) * (glass ? fresnel(out_h, bsdf->eta) : 1.0f);
  const float3 reflectance =
      glass ? bsdf->facing : mix(bsdf->facing, bsdf->edge, grazing) * ggx_unshadowed(out, in, bsdf->alpha);
  float3 value = reflectance * facets;
  *pdf = bsdf->facet_chance * facets;
  if (!glass) {
    const float diffuse = in.z / PI_F;
    value += bsdf->body * diffuse;
    *pdf += (1.0f - bsdf->facet_chance) * diffuse;
  }
  if (bsdf->coat > 0.0f) {
    const float alpha = bsdf->coat_alpha;
    const float coat_reflectance = bsdf->coat * mix(COAT_REFLECTANCE, 1.0f, grazing) * ggx_unshadowed(out, in, alpha);
    const float coat_facets = 0.25f * ggx_visible(out, h, alpha);
    value += (float3)(coat_reflectance)*coat_facets;
    *pdf *= 1.0f - bsdf->coat_chance;
    *pdf += bsdf->coat_chance * coat_facets;
  }
  return value;
}

/// Returns zero where the facets send the light to the wrong side. `*alpha` becomes that of the lobe it came from.
/// `lobe` chooses among them, and is left fit for one more choice.
FUNCTION float3 sample_bsdf(const Bsdf* bsdf, float2 u, float* lobe, float* alpha) {
  const bool coat = choose(bsdf->coat_chance, lobe);
  if (!coat && !choose(bsdf->facet_chance, lobe)) {
    *alpha = 1.0f;
    return (float3)(sample_disc(u), sqrt(1.0f - u.x));
  }
  *alpha = coat ? bsdf->coat_alpha : bsdf->alpha;
  const float3 h = sample_visible_normal(bsdf->out, *alpha, u);
  const bool passes = !coat && bsdf->eta > 0.0f && !choose(fresnel(dot(bsdf->out, h), bsdf->eta), lobe);
  const float3 in = passes ? refract(bsdf->out, h, bsdf->eta) : reflect(bsdf->out, h);
  return (in.z < 0.0f) == passes ? in : (float3)(0.0f);
}

/// The share of the light on the facet `h` of glass that goes on to the side that it should.
FUNCTION float glass_facet_albedo(float3 out, float3 h, float eta) {
  return mix(refract(out, h, eta).z < 0.0f ? 1.0f : 0.0f, reflect(out, h).z > 0.0f ? 1.0f : 0.0f,
             fresnel(dot(out, h), eta));
}

__kernel void tabulate_albedo(GLOBAL float4* table) {
  const int index = get_global_id(0);
  const float cosine = max(square(index % ALBEDO_ANGLES / (ALBEDO_ANGLES - 1.0f)), 1e-3f);
  const float alpha = ggx_alpha(index / ALBEDO_ANGLES % ALBEDO_ROUGHNESSES / (ALBEDO_ROUGHNESSES - 1.0f));
  const float ior = LEAST_IOR + 4.0f * square(index / (ALBEDO_ANGLES * ALBEDO_ROUGHNESSES) / (ALBEDO_IORS - 1.0f));
  const float3 out = vec3(sqrt(1.0f - cosine * cosine), 0.0f, cosine);
  // Two Fibonacci numbers in a row make an even lattice.
  const int samples = 233;
  const int stride = 144;
  float4 sum = (float4)(0.0f);
  for (int i = 0; i < samples; ++i) {
    const float3 h = sample_visible_normal(out, alpha, vec2(i + 0.5f, i * stride % samples + 0.5f) / (float)samples);
    const float3 mirrored = reflect(out, h);
    const float reflected = mirrored.z > 0.0f ? ggx_unshadowed(out, mirrored, alpha) : 0.0f;
    sum += pack_albedo((FacetAlbedo){reflected, reflected * schlick_weight(min(dot(out, h), 1.0f)),
                                     glass_facet_albedo(out, h, ior), glass_facet_albedo(out, h, 1.0f / ior)});
  }
  table[index] = sum / (float)samples;
}
