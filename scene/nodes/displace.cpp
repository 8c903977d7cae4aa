#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const FunctionWriter::StoredNoise noise =
      encoder.functions.write_noise(node["noise"], node.place, [&] { return encoder.measure_children(node); });
  if (noise.has_pole)
    throw SceneError(node.place,
                     "noise: it divides by a noise that may be zero, and so could move the surface without end");
  const double scale = context.transform.value_scale;
  const double amount = node["amount"].number() * scale;
  TapeWriter& tape = encoder.tape;
  return tape.group(context, joint, node.place, [&](const Context& outer, const Joint& first) {
    const size_t start = tape.size();
    const double amplitude = std::abs(amount) * noise.amplitude;
    Context inner = outer;
    inner.reach.widen(amplitude);
    const Extent extent = write_children(encoder, node, inner, first);
    if (tape.size() == start) return extent;
    tape.append(device::KIND_DISPLACE, outer, {}, &outer.transform, node.place).box = extent.reach;
    encoder.records.append(device::make_call(noise.row, 1 / scale, -amount, amplitude));
    // Noise rarely comes near its extremes, so framing allows for half of them.
    return Extent{extent.reach, extent.reach, extent.framed.grown(amplitude / 2)};
  });
}

}  // namespace

std::vector<Type> displace_types() {
  using namespace form;
  return {{.name = "displace",
           .help = "Moves the surface out by amount × noise.",
           .keys = {children_key(),
                    {"amount", number(), 0.1, "How far a noise of 1 moves it."},
                    required("noise", either({object(Family::Noise), number()}), "Evaluated in this node's frame.")},
           .encode = encode}};
}

}  // namespace isomarch
