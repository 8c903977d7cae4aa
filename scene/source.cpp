#include "scene/source.hpp"

#include "assets/embedded.hpp"
#include "scene/deep_stack.hpp"
#include "scene/json_reader.hpp"
#include "scene/text_file.hpp"
#include "scene/validate.hpp"

namespace isomarch {

Source read_source(const std::filesystem::path& path, const ReadOptions& options) {
  if (path.empty()) return parse_source(std::string(asset("assets/scenes/showpiece.json")), "showpiece.json", options);
  if (options.files_used != nullptr) options.files_used->push_back(path);
  return parse_source(read_text_file(path), path, options);
}

Source parse_source(const std::string& text, const std::filesystem::path& path, const ReadOptions& /*options*/) {
  const Place place{std::make_shared<std::string>(path.string())};
  if (extension_of(path) != ".json") throw SceneError(place, "a scene's name must end in .lua or .json");
  Source source;
  with_deep_stack([&] { source.document = validate_document(parse_json(text, path.string()), place); });
  return source;
}

}  // namespace isomarch
