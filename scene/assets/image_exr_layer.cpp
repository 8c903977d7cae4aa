#include "scene/assets/image_exr_layer.hpp"

#include "scene/document/error.hpp"
#include "scene/document/text.hpp"

#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfPartType.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace isomarch::image_formats {
namespace {

/// Full names, by their last part in lower case.
using Channels = std::map<std::string, std::string>;

std::map<std::string, Channels> channels_by_layer(const Imf::Header& header) {
  std::map<std::string, Channels> layers;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    const std::string name = channel.name();
    const size_t dot = name.rfind('.');
    layers[dot == std::string::npos ? "" : name.substr(0, dot)].emplace(lower_case(name.substr(dot + 1)), name);
  }
  return layers;
}

/// None if `channels` are no picture, as those of a depth or normal pass are not.
std::vector<std::string> color_channels(Channels channels) {
  for (const auto& [r, g, b] : {std::tuple{"r", "g", "b"}, {"red", "green", "blue"}}) {
    if (channels.contains(r) && channels.contains(g) && channels.contains(b))
      return {channels[r], channels[g], channels[b]};
  }
  if (channels.contains("y") && !channels.contains("x")) return {channels["y"]};
  for (const char* no_color : {"a", "alpha", "z"}) channels.erase(no_color);
  if (channels.size() == 1) return {channels.begin()->second};
  return {};
}

/// From best to worst.
enum class Rank { Plain, Composite, Combined, WholePart, Pass };

struct Candidate {
  ExrLayer layer;
  std::string label;
  Rank rank;
};

Rank rank_of(const ExrLayer& layer, const std::string& label) {
  const std::string words = "." + lower_case(label) + ".";
  const auto has = [&](const char* word) { return words.find(fmt::format(".{}.", word)) != std::string::npos; };
  if (label.empty()) return Rank::Plain;
  if (has("composite.combined")) return Rank::Composite;  // Blender's, after its compositor.
  if (has("combined") || has("beauty") || has("rgba") || has("rgb")) return Rank::Combined;
  return layer.name.empty() ? Rank::WholePart : Rank::Pass;
}

}  // namespace

ExrLayer main_layer(const Imf::MultiPartInputFile& file) {
  std::vector<Candidate> candidates;
  for (int part = 0; part < file.parts(); ++part) {
    const Imf::Header& header = file.header(part);
    if (header.hasType() && Imf::isDeepData(header.type())) continue;
    for (const auto& [name, channels] : channels_by_layer(header)) {
      ExrLayer layer{part, name, color_channels(channels)};
      if (layer.channels.empty()) continue;
      layer.has_chroma = layer.channels.size() == 1 && channels.contains("ry") && channels.contains("by");
      const std::string label = name.empty() && file.parts() > 1 ? header.name() : name;
      candidates.push_back({layer, label, rank_of(layer, label)});
    }
  }
  // A grey beside colours is a mask or some such pass.
  const auto is_grey = [](const Candidate& each) { return each.layer.channels.size() == 1 && !each.layer.has_chroma; };
  if (!std::ranges::all_of(candidates, is_grey)) std::erase_if(candidates, is_grey);
  if (candidates.empty()) throw std::runtime_error("it has no flat layer with the channels R, G and B, or Y");
  const Candidate& best = *std::ranges::min_element(candidates, {}, &Candidate::rank);
  if (best.rank == Rank::Pass && candidates.size() > 1) {
    throw std::runtime_error(
        fmt::format("it has layers such as {} and {}, and none is the combined pass; save one alone",
                    quote(candidates[0].label), quote(candidates[1].label)));
  }
  return best.layer;
}

}  // namespace isomarch::image_formats
