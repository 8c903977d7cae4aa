// OpenCL C has no templates, so the text of the shapes' functions is rewritten instead.

#include "app/field/shapes_in_doubles.hpp"

#include "kernels/embedded.hpp"

#include <fmt/core.h>

#include <regex>
#include <sstream>

namespace isomarch {
namespace {

/// The functions of a kernel file, whose names it adds to the alternatives in `names`.
std::string functions_of(const std::string& path, std::string& names) {
  std::istringstream lines{std::string(kernel_file(path))};
  std::string text;
  bool within = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("FUNCTION ")) {
      const std::string head = line.substr(0, line.find('('));
      names += '|' + head.substr(head.rfind(' ') + 1);
      within = !head.ends_with(" cos_sin");  // Its series is only as long as floats need.
    }
    if (within) text += line + '\n';
    if (line.ends_with('}') && !line.starts_with(' ')) within = false;
  }
  return text;
}

}  // namespace

std::string shapes_in_doubles(const std::vector<const Shape*>& shapes) {
  if (shapes.empty()) return {};
  std::string names = R"(plain_\w+)";  // See doubles.cl.
  std::string text = functions_of("kernels/portable.h", names);
  for (const char* path : {"kernels/probe.h", "kernels/bulk.h"}) text += functions_of(path, names);
  for (const Shape* shape : shapes) text += functions_of(fmt::format("kernels/shapes/{}.h", shape->name), names);

  const auto replace = [&](const std::string& pattern, const char* with) {
    text = std::regex_replace(text, std::regex(pattern), with);
  };
  replace(R"(\b()" + names + R"()\()", "wide_$1(");
  replace(R"(\bfloat([234]?)\b)", "double$1");
  replace(R"(\bvec([234])\()", "(double$1)(");
  replace(R"((\d\.\d+|\de-?\d+)f\b)", "$1");
  replace(R"(\b(FAR|SLIVER)\b)", "(double)$1");
  replace(R"(\bPI_F\b)", "M_PI");
  for (const Shape* shape : shapes) text += fmt::format("SHAPE_IN_DOUBLES({})\n", shape->name);
  return "#include \"kernels/field/doubles.cl\"\n" + text;
}

}  // namespace isomarch
