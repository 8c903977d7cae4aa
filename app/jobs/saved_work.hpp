#pragma once

#include "app/jobs/checkpoint.hpp"
#include "app/jobs/job.hpp"

namespace isomarch {

/// What earlier runs have left under a job's names. The job's own work is used again. Other work is never deleted:
/// it is set aside under a new name, where the command that made it finds it again.
class SavedWork {
 public:
  SavedWork(const SceneFile& scene, const Job& job, const JobHost& host) : scene_(scene), job_(job), host_(host) {}

  /// Clears `path`, a checkpoint or a folder with one called `stamp`, of other work, and brings back any of `ours` that
  /// was set aside. Returns the fingerprint of what is then there. Throws instead if the job is to resume other work.
  std::optional<Fingerprint> claim(const std::filesystem::path& path, const Fingerprint& ours,
                                   const std::filesystem::path& stamp = {}) const;
  /// Claims a checkpoint and loads it, if there is one. Adds the files that it was made from to `ours`.
  bool resume(const std::filesystem::path& checkpoint, Fingerprint& ours, TiledRender& render) const;

  /// Whether a finished picture is the one that `ours` describes. If not, it is set aside or refused, as above.
  /// One without a fingerprint is taken on trust.
  bool keep_picture(const std::filesystem::path& file, const Fingerprint& ours);

  /// Renames it and tells the user. `why` follows its name. With a fingerprint, `claim` can bring it back.
  void set_aside(const std::filesystem::path& path, const std::string& why,
                 const std::optional<Fingerprint>& fingerprint = {}) const;

  /// Whether `path` is a name that `set_aside` gives.
  static bool is_set_aside(const std::filesystem::path& path);
  /// Where `claim` looks besides `path`.
  static std::filesystem::path shelf_for(std::filesystem::path path, Fingerprint fingerprint);

 private:
  /// Why the files that `theirs` read for its frame make it out of date; empty if they do not.
  std::string staleness(const Fingerprint& theirs) const;
  void refuse_if_resuming(const std::filesystem::path& path, const std::string& why) const;

  const SceneFile& scene_;
  const Job& job_;
  const JobHost& host_;
  int pictures_set_aside_ = 0;
};

}  // namespace isomarch
