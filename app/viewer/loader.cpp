#include "app/viewer/loader.hpp"

#include "app/device/opencl.hpp"
#include "scene/assets/resolver.hpp"
#include "scene/write/json_writer.hpp"

#include <utility>

namespace isomarch {
namespace {

/// As the file spells them: a camera that frames the objects is the same camera when they move.
std::array<std::string, CHOICES> choices_of(const Source& source) {
  const Value* camera = source.document->find("camera");
  const Table render = section(*source.document, Family::Render);
  return {camera != nullptr ? to_json_line(*camera) : "", to_json_line(render["mode"]),
          to_json_line(render["exposure"])};
}

}  // namespace

Loader::Loader(ScriptLimits limits, std::function<void()> wake)
    : limits_(limits),
      cache_(std::make_shared<AssetCache>()),
      wake_(std::move(wake)),
      watcher_([this] { reload(); }),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

Loader::~Loader() {
  const std::scoped_lock lock(mutex_);
  thread_.request_stop();
  cancel_ = true;
}

void Loader::request(const SceneRequest& request) {
  // A quick script may finish, so that a drag shows pictures on the way. A slow one may have run away.
  constexpr double patience = 1;
  const std::scoped_lock lock(mutex_);
  const bool other_file = request.path != request_.path;
  if (other_file || request.defines != request_.defines) {
    ++edition_;
    if (other_file || (loading_since_ && seconds_since(*loading_since_) > patience)) cancel_ = true;
  }
  if (other_file) {
    framing_.reset();
    result_.reset();
  }
  request_ = request;
  pending_ = true;
  asked_.notify_one();
}

void Loader::reload() {
  const std::scoped_lock lock(mutex_);
  ++edition_;
  framing_.reset();
  cancel_ = pending_ = true;
  asked_.notify_one();
  wake_();
}

std::optional<Loaded> Loader::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(result_, std::nullopt);
}

bool Loader::busy() const {
  const std::scoped_lock lock(mutex_);
  return pending_ || loading_since_ || result_;
}

double Loader::seconds_loading() const {
  const std::scoped_lock lock(mutex_);
  return loading_since_ ? seconds_since(*loading_since_) : 0;
}

std::array<int, CHOICES> Loader::count_edits(const Loaded& loaded, ReadOptions read) const {
  if (loaded.edition == good_.edition) return good_.edits;
  std::array choices = choices_of(loaded.scene->source);
  // They may only have moved with time, so they are compared at the same moment.
  if (choices != good_.choices && read.time != good_.time && accepted_ == loaded.request.path) {
    read.time = good_.time;
    read.resolver = nullptr;
    try {
      choices = choices_of(read_source(loaded.request.path, read));
    } catch (const SceneError&) {  // NOLINT(bugprone-empty-catch): then those of the new moment count.
    }
  }
  std::array edits = good_.edits;
  for (size_t i = 0; i < CHOICES; ++i) edits.at(i) += choices.at(i) != good_.choices.at(i) ? 1 : 0;
  return edits;
}

Loaded Loader::load(Loaded loaded, const std::optional<Box>& framing) {
  const SceneRequest& request = loaded.request;
  const auto read_at = std::chrono::system_clock::now();
  // A script that never ends names no files, yet saving it must stop it.
  if (std::exchange(last_path_, request.path) != request.path) watcher_.watch({request.path}, read_at);
  const auto resolver = std::make_shared<Resolver>(request.path, request.allowed_folders, cache_);
  try {
    const ReadOptions read{.time = request.time,
                           .defines = request.defines,
                           .ignore_stale_defines = accepted_ == request.path,
                           .limits = limits_,
                           .cancel = &cancel_,
                           .allowed_folders = request.allowed_folders,
                           .cache = cache_,
                           .resolver = resolver};
    loaded.scene = load_scene(request.path, read, framing ? &*framing : nullptr);
    loaded.edits = count_edits(loaded, read);
    if (!cancel_) good_ = {choices_of(loaded.scene->source), request.time, loaded.edition, loaded.edits};
    accepted_ = request.path;
  } catch (const std::exception& error) {
    loaded.error = explain(error);
  }
  if (!request.path.empty()) loaded.files.push_back(request.path);
  for (const SceneInput& input : resolver->inputs()) loaded.files.push_back(input.path);
  if (!cancel_) watcher_.watch(loaded.files, read_at);
  return loaded;
}

void Loader::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (asked_.wait(lock, stop, [this] { return pending_; }) && !stop.stop_requested()) {
    cancel_ = pending_ = false;
    loading_since_ = Clock::now();
    Loaded loaded{.request = request_, .edition = edition_};
    const std::optional<Box> framing = framing_;
    lock.unlock();
    loaded = load(std::move(loaded), framing);
    lock.lock();
    loading_since_.reset();
    if (cancel_) continue;
    if (loaded.scene) framing_ = loaded.scene->framing;
    result_ = std::move(loaded);
    wake_();
  }
}

}  // namespace isomarch
