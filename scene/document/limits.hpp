#pragma once

#include <cstddef>

/// The fixed limits on input. docs/limits.md states them for users.
namespace isomarch::limits {

constexpr int format_version = 1;
constexpr size_t file_bytes = size_t{1} << 30;
constexpr int node_nesting = 20'000;
/// Shapes in a scene, counting every copy that `mirror`, `array`, `radial`, `shell` and `tube` make.
constexpr double shapes = 4'000'000;
/// Nodes of any type, counted likewise.
constexpr double nodes = 4 * shapes;
/// Groups open at once, after unions have been flattened and reordered.
constexpr int open_groups = 32;
/// How many spacings a `tile`'s children may span along one axis.
constexpr int tile_overlap = 4;
/// How often a `bend`'s children may wind round, each way.
constexpr int bend_turns = 256;
/// Noises, operators and constants in one graph, counting a shared branch each time that it is used.
constexpr int noise_parts = 10'000;
constexpr int noise_warps = 4;
constexpr size_t formula_characters = 65'536;
constexpr int formula_nesting = 200;
/// The operations of one shader, with its calls written out.
constexpr size_t shader_terms = 50'000;
/// The text of one shader with its includes, and how many of those it may have.
constexpr size_t shader_bytes = size_t{4} << 20;
constexpr size_t shader_includes = 1000;
constexpr size_t shader_include_nesting = 32;
/// What the GLSL compiler may take for one shader.
constexpr int shader_seconds = 2;
constexpr size_t shader_memory = size_t{512} << 20;
/// The numbers in a shader's global variables and in those of the functions that are running, and in its uniforms.
constexpr size_t shader_variables = 262'144;
constexpr size_t shader_uniforms = 16'384;
/// Calls, branches and loops within each other.
constexpr int shader_nesting = 2000;
/// Of all the different formulas, shaders and noises of a scene.
constexpr size_t scene_terms = 200'000;
/// The operations that the loops of a shader may repeat at one point.
constexpr int loop_work = 200'000;
constexpr size_t csv_columns = 16'384;  // As many as a spreadsheet has.
/// The longest string in a script. It bounds how long one instruction can run between two looks at the clock.
constexpr size_t string_bytes = size_t{16} << 20;
constexpr size_t printed_bytes = size_t{1} << 20;
constexpr size_t script_files = 1024;
/// That one evaluation reads or looks for. Each is remembered, and a script could make up names without end.
constexpr size_t files = 100'000;
constexpr size_t parameters = 1000;
constexpr size_t parameter_name = 100;
constexpr int environment_width = 16'384;
constexpr int picture_side = 32'768;
constexpr size_t picture_pixels = 500'000'000;
/// In one run of `render`.
constexpr int frames = 1'000'000;
/// The largest number in a scene, and the inverse of the smallest scale.
constexpr double magnitude = 1e12;
/// The longest length that floats span without errors that show, in heights of the view. Past it there is a warning.
constexpr double precision = 4096;

}  // namespace isomarch::limits
