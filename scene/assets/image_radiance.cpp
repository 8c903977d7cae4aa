// Radiance pictures. stb_image decodes the pixels, but knows one header only, so the header is read here.

#include "scene/assets/image_color.hpp"
#include "scene/assets/image_formats.hpp"
#include "scene/assets/image_stb.hpp"
#include "scene/document/error.hpp"
#include "scene/document/text.hpp"

#include <array>
#include <fstream>
#include <sstream>

namespace isomarch::image_formats {
namespace {

constexpr size_t longest_header = size_t{1} << 20;

struct Header {
  /// What the pixels have been multiplied by.
  Vec3 exposure{1};
  Imf::Chromaticities primaries;
  /// As in "-Y 512 +X 1024": the axis that the lines follow one another along, then the axis within a line.
  std::string across_lines, along_lines;
  int64_t lines = 0;
  int64_t line_length = 0;
};

std::vector<double> numbers_in(const std::string& line, size_t count) {
  std::istringstream words(line.substr(line.find('=') + 1));
  std::vector<double> numbers(count);
  for (double& number : numbers) {
    std::string word;
    words >> word;
    const std::optional<double> parsed = parse_number(word);
    if (!parsed) throw std::runtime_error("its header has the faulty line " + quote(line));
    number = *parsed;
  }
  return numbers;
}

/// Some programs write zeros for what they do not know.
void read_variable(const std::string& line, Header& header) {
  const auto factor = [](double given) { return given > 0 ? given : 1; };
  if (line.starts_with("FORMAT=")) {
    const std::string_view format = trimmed(std::string_view(line).substr(line.find('=') + 1));
    // Programs disagree by a factor of 179 on the unit of XYZE.
    if (format == "32-bit_rle_xyze") throw std::runtime_error("its pixels are XYZE; save it as RGBE or as OpenEXR");
    if (format != "32-bit_rle_rgbe") throw std::runtime_error("its pixels have the unknown format " + quote(format));
  } else if (line.starts_with("EXPOSURE=")) {
    header.exposure *= factor(numbers_in(line, 1)[0]);
  } else if (line.starts_with("COLORCORR=")) {
    const std::vector<double> rgb = numbers_in(line, 3);
    header.exposure *= Vec3(factor(rgb[0]), factor(rgb[1]), factor(rgb[2]));
  } else if (line.starts_with("PRIMARIES=")) {
    const std::vector<double> xy = numbers_in(line, 8);
    const auto point = [&](size_t i) { return Imath::V2f(Imath::V2d(xy[2 * i], xy[2 * i + 1])); };
    if (xy != std::vector<double>(8)) header.primaries = {point(0), point(1), point(2), point(3)};
  }
}

/// Leaves `file` at the first pixel.
Header read_header(std::istream& file) {
  std::string start(longest_header, '\0');
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  std::istringstream text(start);
  const auto next_line = [&] {
    std::string line;
    if (!std::getline(text, line).good()) throw std::runtime_error(damaged);
    if (line.ends_with('\r')) line.pop_back();
    return line;
  };
  Header header;
  for (std::string line; !(line = next_line()).empty();) read_variable(line, header);
  std::istringstream size(next_line());
  size >> header.across_lines >> header.lines >> header.along_lines >> header.line_length;
  const auto is_x = [](const std::string& axis) { return axis == "+X" || axis == "-X"; };
  const auto is_y = [](const std::string& axis) { return axis == "+Y" || axis == "-Y"; };
  if (!size || !((is_y(header.across_lines) && is_x(header.along_lines)) ||
                 (is_x(header.across_lines) && is_y(header.along_lines)))) {
    throw std::runtime_error("its header gives no size, but " + quote(size.str()));
  }
  file.clear();
  file.seekg(text.tellg());
  return header;
}

/// Finds what stb_image would misread, or allocate gigabytes for that the file does not hold.
void check_pixels(std::istream& file, const glm::ivec2& stored, size_t file_bytes) {
  const std::streampos first = file.tellg();
  std::vector<std::array<unsigned char, 4>> line(stored.x);
  const auto read_line = [&] {
    return file.read(reinterpret_cast<char*>(line.data()), 4 * std::ssize(line)).gcount() / 4;
  };
  read_line();
  const bool has_runs = stored.x >= 8 && line[0][0] == 2 && line[0][1] == 2 && line[0][2] < 128;
  constexpr size_t most_pixels_a_byte = 16;  // Four runs of two bytes give 127 pixels.
  if (has_runs && area(stored) > most_pixels_a_byte * file_bytes) throw std::runtime_error(damaged);
  const auto rewind = [&] {
    file.clear();
    file.seekg(first);
  };
  rewind();
  for (int y = 0; y < stored.y && !has_runs; ++y) {
    const std::streamsize count = read_line();
    const auto is_repeat = [](const auto& pixel) { return pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1; };
    if (std::any_of(line.begin(), line.begin() + count, is_repeat)) {
      throw std::runtime_error("it has Radiance's old run-length encoding; save it again, or as OpenEXR");
    }
    if (count < stored.x) throw std::runtime_error(damaged);
  }
  rewind();
}

/// In rows from the top left, where Radiance's Y points up.
std::vector<glm::vec3> upright(std::vector<glm::vec3> stored, const Header& header, const glm::ivec2& size) {
  if (header.across_lines == "-Y" && header.along_lines == "+X") return stored;
  const auto steps_to = [&](const std::string& axis, int x, int y) {
    return axis == "+X" ? x : axis == "-X" ? size.x - 1 - x : axis == "-Y" ? y : size.y - 1 - y;
  };
  std::vector<glm::vec3> pixels;
  pixels.reserve(stored.size());
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      pixels.push_back(
          stored[steps_to(header.across_lines, x, y) * header.line_length + steps_to(header.along_lines, x, y)]);
    }
  }
  return pixels;
}

}  // namespace

Image read_radiance(const std::filesystem::path& path, const glm::ivec2& largest) {
  std::ifstream file(path, std::ios::binary);
  const Header header = read_header(file);
  const glm::ivec2 size = header.along_lines.ends_with('X') ? checked_size(header.line_length, header.lines, largest)
                                                            : checked_size(header.lines, header.line_length, largest);
  const glm::ivec2 stored(header.line_length, header.lines);
  check_pixels(file, stored, file_size(path));
  Image image{size, upright(decode_rgbe(file, stored), header, size)};
  if (header.exposure != Vec3(1)) {
    const glm::vec3 scale(min(1.0 / header.exposure, 1e30));
    for (glm::vec3& pixel : image.pixels) pixel *= scale;
    make_finite(image);
  }
  convert_to_rec709(image, header.primaries);
  return image;
}

}  // namespace isomarch::image_formats
