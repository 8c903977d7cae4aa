#pragma once

// What the viewer puts into words, to show or to copy.

#include "scene/scene.hpp"

namespace isomarch {

/// The `camera` entry of a scene file, ready to paste.
std::string camera_text(const Camera& camera, bool as_json, const Vec3& default_up = {0, 1, 0});

/// What follows `-D name=` to give a param this value.
std::string define_text(const Value& value);

/// `-D` options for every param's value, quoted for a POSIX shell.
std::string define_options(const std::vector<Parameter>& parameters);

/// The name of a PNG of this scene in the working folder.
std::filesystem::path picture_name(const std::filesystem::path& scene, const std::string& suffix = {});

struct ObjectFacts {
  std::string name;  // Empty if neither the shape nor a group around it has one.
  std::string type;
  std::string material;
  std::string place;
};

ObjectFacts facts_of(const Origin& origin);

}  // namespace isomarch
