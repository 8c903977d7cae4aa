#include "app/output/checkpoint.hpp"

#include "app/output/checksum.hpp"
#include "app/output/whole_file.hpp"

#include <fmt/core.h>

#include <fstream>

namespace isomarch {
namespace {

/// The canvas and then the film follow it.
struct Header {
  Fingerprint fingerprint;
  std::int32_t tile, samples, rows_ahead;
  std::uint32_t checksum;  // Of the whole file, with 0 here.
  double seconds;
  std::uint64_t film_bytes;
};
static_assert(sizeof(Header) == 40, "padding would make the checksum arbitrary");

template <class Item>
std::string_view text_of(std::span<Item> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::uint32_t checksum_of_all(Header header, std::span<char> canvas, std::span<std::byte> film) {
  header.checksum = 0;
  return checksum_of(text_of(film), checksum_of(text_of(canvas), checksum_of(text_of(std::span(&header, 1)))));
}

}  // namespace

void Checkpoint::save(Exposure* exposure) const {
  const Exposure::State state = exposure != nullptr ? exposure->state() : Exposure::State();
  const std::span<char> canvas = exposure != nullptr ? exposure->canvas_before(state.tile) : std::span<char>();
  std::vector<std::byte> film = exposure != nullptr ? exposure->save_film() : std::vector<std::byte>();
  Header header{fingerprint_,  state.tile, state.progress.samples, state.progress.rows_ahead, 0,
                state.seconds, film.size()};
  header.checksum = checksum_of_all(header, canvas, film);
  WholeFile file(path_);
  for (const auto part : {text_of(std::span(&header, 1)), text_of(canvas), text_of(std::span(film))}) file.write(part);
  file.commit();
}

bool Checkpoint::load(Exposure* exposure) const {
  std::error_code missing;
  const size_t size = file_size(path_, missing);
  if (missing) return false;
  const auto require = [&](bool condition, const char* otherwise) {
    if (!condition) throw Unusable(fmt::format("{} {}", path_.string(), otherwise));
  };
  std::ifstream file(path_, std::ios::binary);
  Header header{};
  require(file.read(reinterpret_cast<char*>(&header), sizeof header) && header.film_bytes < size, "is damaged");
  require(header.fingerprint.scene == fingerprint_.scene, "is of another scene, or of other -D values");
  require(header.fingerprint.settings == fingerprint_.settings, "was made with other settings");

  const std::span<char> canvas = exposure != nullptr ? exposure->canvas_before(header.tile) : std::span<char>();
  std::vector<std::byte> film(header.film_bytes);
  file.read(canvas.data(), std::ssize(canvas)).read(reinterpret_cast<char*>(film.data()), std::ssize(film));
  const bool intact = file && header.checksum == checksum_of_all(header, canvas, film);
  if (!intact) std::ranges::fill(canvas, 0);
  require(intact, "is damaged");
  if (exposure != nullptr) exposure->restore({header.tile, {header.samples, header.rows_ahead}, header.seconds}, film);
  return true;
}

void Checkpoint::remove() const {
  std::error_code ignored;  // The picture is safe by now.
  std::filesystem::remove(path_, ignored);
}

}  // namespace isomarch
