#include "scene/read/source.hpp"

#include "assets/embedded.hpp"
#include "scene/assets/resolver.hpp"
#include "scene/assets/text_file.hpp"
#include "scene/document/deep_stack.hpp"
#include "scene/document/text.hpp"
#include "scene/document/validate.hpp"
#include "scene/read/json_reader.hpp"
#include "scene/read/lua/reader.hpp"

namespace isomarch {
namespace {

void check_defines(const Source& source, const ReadOptions& options, const Place& place) {
  std::vector<std::string_view> names(source.parameters.size());
  std::ranges::transform(source.parameters, names.begin(), &Parameter::name);
  for (const auto& [name, text] : options.defines) {
    if (std::ranges::count(names, name) > 0) continue;
    throw SceneError(place, "-D: the scene has no param " + quote(name) + suggestion(name, names));
  }
}

}  // namespace

Source read_source(const std::filesystem::path& path, const ReadOptions& options) {
  if (path.empty()) return parse_source(std::string(asset("assets/scenes/showpiece.lua")), "showpiece.lua", options);
  return parse_source(read_text_file(path), path, options);
}

Source parse_source(const std::string& text, const std::filesystem::path& path, const ReadOptions& options) {
  const Place place{std::make_shared<std::string>(path.string())};
  const std::string extension = extension_of(path);
  ReadOptions resolving = options;
  if (!options.resolver) resolving.resolver = std::make_shared<Resolver>(path, options.allowed_folders, options.cache);
  Source source;
  if (extension == ".lua") {
    source = lua::evaluate(text, path, resolving);
  } else if (extension == ".json") {
    with_deep_stack([&] { source.document = validate_document(parse_json(text, path.string()), place); });
  } else {
    throw SceneError(place, "a scene's name must end in .lua or .json");
  }
  if (!options.ignore_stale_defines) check_defines(source, options, place);
  source.time = options.time;
  source.resolver = resolving.resolver;
  return source;
}

}  // namespace isomarch
