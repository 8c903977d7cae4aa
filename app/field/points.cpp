#include "app/field/points.hpp"

#include "app/device/pacer.hpp"
#include "kernels/field/point.h"

#include <fmt/core.h>

#include <glm/gtc/type_ptr.hpp>

#include <stdexcept>

namespace isomarch {
namespace {

using device::PointAnswer;

static_assert(sizeof(PointAnswer) == 32 && sizeof(glm::vec3) == 12);

/// An orthographic camera has its anchor at its target, and its height says how much precision is wanted.
Viewpoint viewpoint_on(const Box& region, const DeviceInfo& device, double band) {
  const Vec3 centre = region.empty() ? Vec3(0) : region.centre();
  const double height = std::max(region.empty() ? 1 : largest(region.size()), band);
  return {{.position = centre + Vec3(0, 0, height), .target = centre, .orthographic = true, .height = height},
          device.has_doubles(),
          band};
}

void check_band(double band) {
  if (band >= 1 / limits::magnitude && band <= limits::magnitude) return;
  throw std::invalid_argument(fmt::format("the band of a query for points must be from {:g} to {:g}, not {:g}",
                                          1 / limits::magnitude, limits::magnitude, band));
}

glm::vec3 device_point(const Vec3& point, const Vec3& anchor) {
  if (any(isnan(point)) || any(isinf(point)))
    throw std::invalid_argument(fmt::format("the point ({}, {}, {}) is not finite", point.x, point.y, point.z));
  // Only endless shapes lie this far out. Moving the point in keeps its side of a plane, and its squares finite.
  constexpr double farthest = FAR / 16;
  const Vec3 offset = point - anchor;
  return offset * (farthest / std::max(largest(abs(offset)), farthest));
}

}  // namespace

Geometry encode_for_points(const Table& document, const DeviceInfo& device, double band, Box region,
                           const Inputs& inputs) {
  check_band(band);
  if (!region.empty() && !region.finite()) throw std::invalid_argument("the region of a query for points is endless");
  if (region.empty()) region = encode_geometry(document, viewpoint_on({}, device, 0), inputs).bounds;
  return encode_geometry(document, viewpoint_on(region, device, band), inputs);
}

PointQuery::PointQuery(Device device, Programs& programs, Geometry geometry, CellOptions options)
    : device_(std::move(device)), geometry_(std::move(geometry)), cells_(device_, options) {
  check_band(geometry_.viewpoint.band);
  geometry_.within_glass.clear();  // Only rays need those tapes.
  cells_.build(geometry_, programs);
  Features features = geometry_.features;
  features.surroundings = false;  // The kernel looks for them in any case.
  kernel_ = cl::Kernel(programs.get({scene_prelude(features) + include("field/points.cl"), registers_for(features)}),
                       "sample_points");
}

std::vector<PointSample> PointQuery::sample(std::span<const Vec3> points) {
  const DeviceInfo& info = device_.info;
  // A million points fill any device, and more would only take memory.
  const size_t most = std::min(size_t{1} << 20, info.largest_buffer / sizeof(PointAnswer));
  Pacer pacer(size_t{info.gpu ? 1024U : 256U} * info.compute_units);
  std::vector<PointSample> samples;
  samples.reserve(points.size());
  while (!points.empty()) {
    const size_t count = std::min({pacer.allowance(points.size()), most, points.size()});
    const Clock::time_point start = Clock::now();
    pacer.record(count, seconds_taken(sample_batch(points.first(count), samples), start), false);
    points = points.subspan(count);
  }
  return samples;
}

double PointQuery::sample_batch(std::span<const Vec3> points, std::vector<PointSample>& samples) {
  std::vector<glm::vec3> relative;
  relative.reserve(points.size());
  for (const Vec3& point : points) relative.push_back(device_point(point, geometry_.anchor));
  std::vector<PointAnswer> answers(points.size());
  const size_t bytes = answers.size() * sizeof(PointAnswer);

  bind_arguments(kernel_, cells_.buffers(), band(), static_cast<cl_uint>(points.size()),
                 points_.upload(device_, relative), answers_.reserve(device_, bytes));
  const cl::Event launch = device_.run(kernel_, points.size());
  device_.queue.enqueueReadBuffer(answers_.get(), CL_TRUE, 0, bytes, answers.data());
  for (const PointAnswer& answer : answers) {
    samples.push_back(
        {answer.value, glm::make_vec3(answer.gradient), glm::make_vec3(answer.color), geometry_.origin_of(answer.row)});
  }
  return milliseconds_between(launch, launch);
}

}  // namespace isomarch
