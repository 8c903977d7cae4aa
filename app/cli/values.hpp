#pragma once

// The values of options, from their text. Each throws a std::runtime_error that says what was expected.

#include "app/cli/render_options.hpp"
#include "scene/document/schema.hpp"

namespace isomarch {

/// A key of the scene's `render` table, whose range and help an option shares.
const Key& render_key(std::string_view name);

double parse_in_range(const std::string& text, const Form& form);
Mode parse_mode(const std::string& text);
glm::ivec2 parse_size(const std::string& text);
FrameRange parse_frames(const std::string& text);
Share parse_share(const std::string& text);
decltype(RenderOptions::region) parse_region(const std::string& text);
std::vector<Layer> parse_layers(const std::string& text);

}  // namespace isomarch
