#pragma once

// The one way from a name in a scene to a file. To load a new kind of file, call `resolve` and then `load`: it is then
// confined, cached, watched by the viewer and part of the fingerprints of checkpoints and frames.

#include "scene/assets/asset_cache.hpp"
#include "scene/document/error.hpp"

#include <set>

namespace isomarch {

/// A file that a scene may read. It need not exist.
struct SceneInput {
  /// From the scene's folder, unless the scene gave an absolute path.
  std::filesystem::path name;
  /// From the working folder: for opening it, and for the `Place` of what it holds.
  std::filesystem::path path;
  /// Absolute, and without symbolic links.
  std::filesystem::path real_path;
  /// Of the version that the scene got.
  FileStamp stamp{};
};

/// Serves one scene at one moment. It is safe on several threads, since a runaway script outlives its caller.
class Resolver {
 public:
  /// A scene may read from its own folder, from `allowed_folders`, and below them. `cache` may be null.
  explicit Resolver(const std::filesystem::path& scene, const std::vector<std::filesystem::path>& allowed_folders = {},
                    std::shared_ptr<AssetCache> cache = nullptr);

  /// `name` is relative to the file of `place`, where it is written. Throws a SceneError if it may not be read.
  SceneInput resolve(std::string_view name, const Place& place);
  /// Likewise, but what is not beside that file is looked for from the scene's folder.
  SceneInput search(std::string_view name, const Place& place);
  /// Says that `name`, which will seem to be written at `place`, came there from the data file `origin`.
  void credit(std::string_view name, const Place& place, const SceneInput& origin);

  /// The content that `read` returns, or did return for this file and `kind`. `read` reports a missing file.
  template <class Content>
  std::shared_ptr<const Content> load(const SceneInput& file, const std::string& kind,
                                      const std::function<Asset()>& read) {
    return std::static_pointer_cast<const Content>(load_asset(file, kind, read)->content);
  }
  /// As `read_text_file` gives it.
  std::shared_ptr<const std::string> load_text(const SceneInput& file);

  /// Every file that was loaded or looked for, in order, also if that failed.
  std::vector<SceneInput> inputs() const;

 private:
  SceneInput locate(std::string_view name, const Place& place) const;
  SceneInput locate_from_scene(const std::filesystem::path& name) const;
  bool allows(const SceneInput& file) const;
  SceneInput admit(SceneInput file, const Place& place);
  AssetPtr load_asset(const SceneInput& file, const std::string& kind, const std::function<Asset()>& read);

  const std::filesystem::path folder_;
  std::vector<std::filesystem::path> real_folders_;
  const std::shared_ptr<AssetCache> cache_;

  mutable std::mutex mutex_;
  std::vector<SceneInput> inputs_;
  std::map<std::string, size_t> input_at_path_;
  /// From a line and a name to the name of the data file.
  std::map<std::pair<std::string, std::string>, std::filesystem::path> credits_;
  /// Keeps them in the cache for as long as the scene lives.
  std::set<AssetPtr> assets_;
  size_t asset_bytes_ = 0;
};

}  // namespace isomarch
