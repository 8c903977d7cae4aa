#include "scene/encode/packer.hpp"

#include "kernels/bulk.h"

namespace isomarch {

bool Packer::on_axis(const Vec3& a, const Vec3& b) const {
  return to_axis != nullptr && a != b &&
         std::max(std::abs((*to_axis)(a).x), std::abs((*to_axis)(b).x)) <= 1e-9 * scale * length(b - a);
}

double Packer::lay_out(const Table& node) {
  turn = turn_to_axis(node);
  if (node.find("from") == nullptr) return node["height"].number();
  const Vec3 span = node["to"].vec3() - node["from"].vec3();
  origin = node["from"].vec3() + span / 2.0;
  turn = turn_to(normalize(span));
  return length(span);
}

int Packer::iterations(const Table& node, int usual, double per_threefold_zoom) const {
  // Asked even where the count is given, so that the choice of doubles follows a zoom as closely.
  const int extra = extra_iterations ? extra_iterations(per_threefold_zoom) : 0;
  const Value* given = node.find("iterations");
  return given != nullptr ? given->integer() : usual + extra;
}

double iterations_to_triple(double stretch) { return std::log(3) / std::log(stretch); }

Complaint check_ends(const Table& node) {
  const Value* from = node.find("from");
  const Value* to = node.find("to");
  if (from == nullptr && to == nullptr) return {};
  if (from == nullptr || to == nullptr) return {from != nullptr ? "from" : "to", "give both from and to"};
  for (const char* key : {"height", "axis"}) {
    if (node.find(key) != nullptr) return {key, "give from and to, or height and axis, not both"};
  }
  return from->vec3() == to->vec3() ? Complaint{"to", "the two ends must differ"} : Complaint{};
}

void Packer::share(const List& source, const std::function<void(Bulk&)>& fill) {
  std::array<double, 3> axis{};
  if (to_axis != nullptr) axis = {to_axis->linear[0].x / scale, to_axis->linear[1].x / scale, to_axis->shift.x / scale};
  const auto [entry, is_new] = bulks.try_emplace({&source, axis});
  bulk = &entry->second;
  if (is_new) fill(*bulk);
  core = bulk->core;
  rows.insert(rows.begin(), {0, 0, static_cast<double>(bulk->rows.size()), scale});
}

void Packer::link_bulk(long offset) {
  const std::ldiv_t parts = std::ldiv(offset, device::BULK_PAGE);
  rows[0][0] = static_cast<double>(parts.quot);
  rows[0][1] = static_cast<double>(parts.rem);
}

Rows Packer::rows_with_bulk() const {
  DoubleRows all = rows;
  if (bulk != nullptr) {
    Packer{all, bulks}.link_bulk(std::ssize(rows));
    all.insert(all.end(), bulk->rows.begin(), bulk->rows.end());
  }
  return {all.begin(), all.end()};
}

}  // namespace isomarch
