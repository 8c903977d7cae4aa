// The table of all types: those of kernels/shapes and scene/nodes, which the build lists, and the rest, declared here.

#include "scene/document/schema.hpp"

#include "node_files.inc"
#include "scene/encode/shape_writer.hpp"
#include "scene/function/shader_keys.hpp"

namespace isomarch {

#define DECLARE(name) std::vector<Type> name##_types();
FOR_EACH_NODE(DECLARE)
#undef DECLARE

namespace {

using namespace form;

Key children(Form item, double least, double most = infinity) {
  return required("children", list(std::move(item), least, most), "What it acts on.");
}

Form material_or_name() { return either({text(), object(Family::Material)}); }
Key seed() { return {"seed", integer(0, 2'000'000'000), 0, "Picks another random pattern."}; }

std::vector<Type> node_types(Family family) {
  std::vector<Type> types = shape_types();
  for (Type& type : types) type.encode = write_shape;
#define APPEND(name) std::ranges::copy(name##_types(), std::back_inserter(types));
  FOR_EACH_NODE(APPEND)
#undef APPEND
  std::erase_if(types, [&](const Type& type) { return type.family != family; });
  return types;
}

std::vector<Key> node_keys() {
  return {{"name", text(), {}, "Shown when the object is clicked."},
          {"material", material_or_name(), {}, "A material or the name of one; by default the parent's."},
          {"scale", per_axis(number()), 1, "Applied first; may be negative."},
          {"rotation", vector(), Vec3(0), "Degrees about fixed X, then Y, then Z."},
          {"position", vector(), Vec3(0), "Applied last."},
          {"matrix", list(vector(4), 3, 4), {}, "Rows, local to parent, in place of the three above."}};
}

Complaint check_select(const Table& noise) {
  if (noise["lower"].number() > noise["upper"].number()) return {"lower", "must not be above upper"};
  return {};
}

Complaint check_warp(const Table& noise) {
  if (noise["children"].size() == 3) return {"children", "give the source and then one noise, or one for each axis"};
  return {};
}

std::vector<Type> noise_types() {
  const Form operand = either({object(Family::Noise), number()});
  const Key frequency{"frequency", positive(), 1, "Features for each unit of length."};
  const Key lacunarity{"lacunarity", number(1, 8), 2, "How much finer each octave is than the last."};
  const Key octaves{"octaves", integer(1, 30), 6, "Layers of detail."};
  return {
      {"perlin",
       "Octaves of gradient noise; each lies within about ±1.",
       {frequency, lacunarity, {"persistence", number(0, 2), 0.5, "How much weaker each octave is."}, octaves, seed()}},
      {"ridged",
       "Musgrave's ridged multifractal: sharp crests, from -1 to about 1.5.",
       {frequency,
        lacunarity,
        {"offset", number(0, 4), 1, "Raises the ridges."},
        {"gain", number(0, 16), 2, "How strongly high ground gathers detail."},
        octaves,
        seed()}},
      {"voronoi", "The distance to the nearest of scattered seeds, from 0 to about 1.", {frequency, seed()}},
      {"shader", "A number at each point, from a function in GLSL.", shader_keys("map"), check_shader},
      {"add", "The sum.", {children(operand, 1)}},
      {"multiply", "The product.", {children(operand, 1)}},
      {"divide", "The first child over the second.", {children(operand, 2, 2)}},
      {"min", "The least.", {children(operand, 1)}},
      {"max", "The greatest.", {children(operand, 1)}},
      {"select",
       "Of [a, b, control]: b where the control lies between `lower` and `upper`, else a.",
       {children(operand, 3, 3),
        {"lower", number(), -1, "Where b starts."},
        {"upper", number(), 1, "Where b ends."},
        {"falloff", number(0), 0, "Half the width of each transition."}},
       check_select},
      {"warp",
       "The first child, at a point moved by the second, or by one more child for each axis.",
       {children(operand, 2, 4), {"amount", number(), 1, "How far a noise of 1 moves the point."}},
       check_warp},
  };
}

Complaint check_sun(const Table& sun) {
  if (sun["direction"].vec3() == Vec3(0)) return {"direction", "must not be zero"};
  return {};
}

Complaint check_area(const Table& light) {
  const Value* position = light.find("position");  // Its default depends on the document.
  if (position != nullptr && position->vec3() == light["target"].vec3()) return {"target", "must differ from position"};
  return {};
}

std::vector<Type> light_types() {
  const Key tint{"color", color(), 1, "Of the light."};
  const Key position{"position", vector(), Vec3(2, 4, 3), "Its centre."};
  return {
      {"sun",
       "Light from far away.",
       {{"direction", vector(), Vec3(1, 2, 1.5), "Towards the sun."},
        tint,
        {"intensity", number(0), 1, "At 1, a white matte surface that faces it comes out 1."},
        {"angle", number(0, 180), 0.5, "Its diameter in degrees; larger gives softer shadows."}},
       check_sun},
      {"point",
       "Light from a point or a small ball.",
       {position,
        tint,
        {"intensity", number(0), 1, "As for the sun at distance 1, and falling with the square."},
        {"radius", number(0), 0, "Larger gives softer shadows."}}},
      {"area",
       "A rectangle that shines from one side. Camera rays do not see it.",
       {position,
        {"target", vector(), Vec3(0), "The point that it faces."},
        {"size", per_axis(positive(), 2), 1, "Width and height."},
        tint,
        {"intensity", number(0), 1, "Its radiance."}},
       check_area},
  };
}

Complaint check_ramp(const Table& ramp) {
  const auto value = [](const Value& stop) { return stop[0].number(); };
  if (!std::ranges::is_sorted(ramp["stops"].items(), {}, value)) return {"stops", "the values must not fall"};
  return {};
}

std::vector<Type> pattern_types() {
  return {
      {"checker",
       "Cubes of two colours.",
       {{"colors", list(color(), 2, 2), List{0.8, 0.2}, "The two colours."},
        {"size", per_axis(positive()), 1, "Of one cube."}}},
      {"ramp",
       "Colours along a value: linear between stops and constant beyond them.",
       {required("stops", list(tuple({number(), color()}), 1, 1024), "Pairs of value and colour, in rising order."),
        {"over", either({text({"x", "y", "z", "radius", "trap"}), object(Family::Noise)}), "y",
         "The value: an axis, the distance from the origin, a trap (a fractal's, from 0 to 1, or a shader's second "
         "result) or a noise."}},
       check_ramp},
  };
}

Type material_type() {
  const Form pattern = object(Family::Pattern);
  return {"material",
          "glTF's metallic-roughness model.",
          {{"color", either({color(), pattern}), 0.8, "The base colour."},
           {"metallic", number(0, 1), 0, "1 is a metal."},
           {"roughness", either({number(0, 1), pattern}), 0.5, "0 is polished."},
           {"specular", number(0, 1), 1, "0 is purely matte."},
           {"transmission", number(0, 1), 0, "1 is glass."},
           {"ior", number(1, 5), 1.5, "The index of refraction."},
           {"attenuation_color", color(1), 1, "What white light becomes after `attenuation_distance` inside."},
           {"attenuation_distance", positive(), 1, "In the scene's units."},
           {"clearcoat", number(0, 1), 0, "A polished varnish on top."},
           {"emission", color(), 0, "The light that it gives."},
           {"emission_strength", number(0), 1, "Multiplies `emission`."},
           {"shadow_catcher", boolean(), false,
            "The camera sees only the shadows that fall on it; mirrors and glass show the surface itself."}}};
}

Complaint check_camera(const Table& camera) {
  if (const Value* up = camera.find("up"); up != nullptr && up->vec3() == Vec3(0)) return {"up", "must not be zero"};
  const Value* position = camera.find("position");
  const Value* target = camera.find("target");
  if (position != nullptr && position->vec3() == (target != nullptr ? target->vec3() : Vec3(0))) {
    return {"position", "must differ from target"};
  }
  return {};
}

Type camera_type() {
  return {"camera",
          "Where the picture is taken from.",
          {{"position", vector(), {}, "Without it, the camera frames the bounded objects as they are at time 0."},
           {"target", vector(), {}, "What it looks at: by default the origin, or the middle of what it frames."},
           {"up", vector(), {}, "Points up in the picture; by default the document's `up`."},
           {"fov", positive(179), 40, "The vertical field of view, in degrees."},
           {"projection", text({"perspective", "orthographic"}), "perspective", "How rays leave the camera."},
           {"height", positive(), {}, "Of an orthographic view; by default what `fov` shows at the target."},
           {"aperture", number(0), 0, "The radius of the lens, for depth of field in `path` mode."},
           {"focus", positive(), {}, "The distance that is sharp; by default that of the target."}},
          check_camera};
}

Complaint check_environment(const Table& environment) {
  const auto given = [&](const char* key) { return environment.find(key) != nullptr ? 1 : 0; };
  if (given("color") + (given("sky") | given("ground")) + given("image") > 1) {
    return {"", "give one of color, sky and ground, or image"};
  }
  return {};
}

Type environment_type() {
  return {"environment",
          "Light from all around. A scene that names no light and no environment light gets studio lighting; if its "
          "camera has no position either, `path` mode adds a floor that shows only shadows.",
          {{"color", color(), {}, "Uniform light."},
           {"sky", color(), {}, "Light from straight above, fading to `ground`."},
           {"ground", color(), {}, "Light from straight below."},
           {"image",
            text(),
            {},
            "An equirectangular OpenEXR, Radiance (.hdr), PNG or JPEG picture, or an OpenEXR cube map."},
           {"rotation", number(), 0, "Turns the image about the axis that is up, in degrees."},
           {"intensity", number(0), 1, "Multiplies the light."},
           {"background",
            either({text({"transparent"}), color()}),
            {},
            "What camera rays see instead; mirrors and glass still show the environment, and are opaque. A colour "
            "bypasses exposure and the tone curve."}},
          check_environment};
}

Type render_type() {
  return {
      "render",
      "How the picture is made. Command-line options override these.",
      {{"size", list(integer(1, limits::picture_side), 2, 2), List{1280, 720}, "Width and height in pixels."},
       {"mode", text({"path", "draft", "normal", "steps"}), "path", "What a pixel shows."},
       {"samples", integer(1, 1'000'000), {}, "The most for each pixel; by default 64 in `path` mode, else 4."},
       {"bounces", integer(0, 256), 8, "How often light may pass from one surface to another; 0 is direct light only."},
       {"denoise", boolean(), true, "Filters the noise of `path` mode."},
       seed(),
       {"exposure", number(-64, 64), 0, "In stops."},
       {"tonemap", text({"neutral", "none"}), "neutral", "The Khronos PBR Neutral curve, or a clamp."}}};
}

Type animation_type() {
  return {"animation",
          "There are round(duration × fps) frames; frame n is at time n / fps.",
          {{"duration", positive(1e6), 1, "In seconds."},
           {"fps", positive(1000), 30, "Frames a second."},
           {"shutter", number(0, 1), 0, "The part of a frame's time that is exposed, for motion blur."}}};
}

Type document_type() {
  return {"document",
          "A scene. A single node is a document too.",
          {{"version", integer(1, limits::format_version), 1, "Of the format."},
           {"$schema", text(), {}, "For editors; ignored."},
           {"up", text({"y", "z"}), "y",
            "Turns the sky, the studio, the viewer's views and the defaults of the camera, lights and planes; shapes "
            "keep their own axes. Without it, the studio and the viewer follow the axis nearest to `camera.up`, "
            "unless the camera looks along Y."},
           {"units", text({"mm", "cm", "m", "in"}), {}, "What a length of 1 is. It changes no picture."},
           {"objects", list(object(Family::Node)), List{}, "Joined by a hard union."},
           {"materials", map(object(Family::Material)), {}, "Materials that nodes name."},
           {"camera", object(Family::Camera), {}, "The view."},
           {"lights", list(object(Family::Light)), List{}, "The lamps."},
           {"environment", object(Family::Environment), {}, "Light from all around, and the background."},
           {"render", object(Family::Render), {}, "Size, mode and quality."},
           {"animation", object(Family::Animation), {}, "Makes it a film."}}};
}

std::vector<Type> all_types() {
  std::vector<Type> all;
  const auto add = [&](Family family, std::vector<Type> types, const std::vector<Key>& common = {}) {
    for (Type& type : types) {
      type.family = family;
      type.keys.insert(type.keys.end(), common.begin(), common.end());
      type.common_keys = common.size();
      all.push_back(std::move(type));
    }
  };
  add(Family::Node, node_types(Family::Node), node_keys());
  add(Family::Profile, node_types(Family::Profile),
      {{"rotation", number(), 0, "Degrees about Z."}, {"position", vector(2), List{0, 0}, "Applied last."}});
  add(Family::Noise, noise_types());
  add(Family::Light, light_types());
  add(Family::Pattern, pattern_types());
  add(Family::Material, {material_type()});
  add(Family::Camera, {camera_type()});
  add(Family::Environment, {environment_type()});
  add(Family::Render, {render_type()});
  add(Family::Animation, {animation_type()});
  add(Family::Document, {document_type()});
  return all;
}

}  // namespace

const Key* Type::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &Key::name);
  return found == keys.end() ? nullptr : &*found;
}

const std::vector<Type>& schema() {
  static const std::vector<Type> types = all_types();
  return types;
}

const Type* find_type(Family family, std::string_view name) {
  for (const Type& type : schema()) {
    if (type.family == family && type.name == name) return &type;
  }
  return nullptr;
}

Table section(const Table& document, Family family) {
  if (const Value* given = document.find(family_name(family))) return given->table();
  Table defaults({}, document.place);
  defaults.type = find_type(family, family_name(family));
  return defaults;
}

}  // namespace isomarch
