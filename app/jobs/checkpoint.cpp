#include "app/jobs/checkpoint.hpp"

#include "app/formats/checksum.hpp"
#include "app/system/whole_file.hpp"

#include <fstream>

namespace isomarch {
namespace {

/// The file holds this line, the header, the fingerprint as text, the canvas and the film. Change the number with
/// the layout of any of them.
constexpr std::string_view signature = "Isomarch checkpoint 2\n";

struct Header {
  std::uint64_t fingerprint_bytes;
  std::int32_t tile, samples, rows_ahead;
  std::uint32_t checksum;  // Of all but the signature, with 0 here.
  double seconds;
  std::uint64_t film_bytes;
  glm::ivec2 tiles;
};
static_assert(sizeof(Header) == 48, "padding would make the checksum arbitrary");

template <class Item>
std::string_view text_of(std::span<Item> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::uint32_t checksum_of_all(Header header, std::string_view fingerprint, std::span<char> canvas,
                              std::span<std::byte> film) {
  header.checksum = 0;
  std::uint32_t checksum = 0;
  for (const auto part : {text_of(std::span(&header, 1)), fingerprint, text_of(canvas), text_of(film)}) {
    checksum = checksum_of(part, checksum);
  }
  return checksum;
}

void require_intact(bool condition) {
  if (!condition) throw Checkpoint::Unusable("is damaged");
}

/// A file that has been read as far as its canvas.
struct Opened {
  explicit Opened(const std::filesystem::path& path) {
    std::error_code error;
    const size_t size = file_size(path, error);
    require_intact(!error);
    file.open(path, std::ios::binary);
    std::string start(signature.size(), '\0');
    require_intact(file.read(start.data(), std::ssize(start)).good());
    if (start != signature) throw Checkpoint::OfAnotherVersion();
    file.read(reinterpret_cast<char*>(&header), sizeof header);
    require_intact(file && header.fingerprint_bytes < size && header.film_bytes < size);
    fingerprint.resize(header.fingerprint_bytes);
    require_intact(file.read(fingerprint.data(), std::ssize(fingerprint)).good());
  }

  std::ifstream file;
  Header header{};
  std::string fingerprint;
};

}  // namespace

void Checkpoint::save(const Fingerprint& fingerprint, TiledRender* render) const {
  const std::string text = fingerprint.to_text();
  const TiledRender::State state = render != nullptr ? render->state() : TiledRender::State();
  const std::span<char> canvas = render != nullptr ? render->canvas_before(state.tile) : std::span<char>();
  std::vector<std::byte> film = render != nullptr ? render->save_film() : std::vector<std::byte>();
  Header header{text.size(),
                state.tile,
                state.progress.samples,
                state.progress.rows_ahead,
                0,
                state.seconds,
                film.size(),
                render != nullptr ? render->tiles() : glm::ivec2(0)};
  header.checksum = checksum_of_all(header, text, canvas, film);
  WholeFile file(path_);
  for (const auto part :
       {signature, text_of(std::span(&header, 1)), std::string_view(text), text_of(canvas), text_of(std::span(film))}) {
    file.write(part);
  }
  file.commit();
}

Fingerprint Checkpoint::fingerprint() const {
  const std::optional<Fingerprint> found = Fingerprint::from_text(Opened(path_).fingerprint);
  require_intact(found.has_value());
  return *found;
}

void Checkpoint::load(TiledRender& render) const {
  Opened opened(path_);
  const Header& header = opened.header;
  if (header.tiles != render.tiles()) throw Unusable("was made on a device with less or more memory");
  const std::span<char> canvas = render.canvas_before(header.tile);
  std::vector<std::byte> film(header.film_bytes);
  opened.file.read(canvas.data(), std::ssize(canvas)).read(reinterpret_cast<char*>(film.data()), std::ssize(film));
  const bool intact = opened.file && header.checksum == checksum_of_all(header, opened.fingerprint, canvas, film);
  if (!intact) std::ranges::fill(canvas, 0);
  require_intact(intact);
  render.restore({header.tile, {header.samples, header.rows_ahead}, header.seconds}, film);
}

void Checkpoint::remove() const {
  std::error_code ignored;  // The picture is safe by now.
  std::filesystem::remove(path_, ignored);
}

}  // namespace isomarch
