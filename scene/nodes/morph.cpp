#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  TapeWriter& tape = encoder.tape;
  return tape.group(context, joint, node.place, [&](const Context& inner, const Joint& first) {
    const Nodes children = node["children"].items();
    const size_t start = tape.size();
    Extent extent = encoder.write(children[0].table(), inner, first);
    const size_t open = tape.size();
    tape.append(device::KIND_OPEN, inner, {}, &inner.transform, node.place);
    const unsigned call = encoder.records.append_blank(1);
    extent.include(tape.enclose(
        inner, device::KIND_MORPH, {}, node.place,
        [&](const Context& own, const Joint& joining) { return encoder.write(children[1].table(), own, joining); }));
    if (open == start || tape.size() == open)
      throw SceneError(node.place, "a child of this morph is empty, so it has no value to mix");

    const auto region = [&] { return inverse(inner.transform)(extent.solid); };
    const unsigned amount = encoder.functions.write_noise(node["amount"], node.place, region).row;
    encoder.records.set(call, device::make_call(amount, static_cast<float>(1 / inner.transform.value_scale), 1, 1));
    // The mix is above its reach wherever both children are. Anywhere else, any value of either counts.
    tape.map_boxes(start, [&](const Box&) { return extent.reach; });
    for (size_t i = start; i < tape.size(); ++i) {
      tape[i].reach = FAR;
      tape[i].plain = false;
    }
    return extent;
  });
}

}  // namespace

std::vector<Type> morph_types() {
  using namespace form;
  return {
      {.name = "morph",
       .help = "A shape between two: its value is theirs, mixed.",
       .keys = {required("children", list(object(Family::Node), 2, 2), "What it is at 0, and what at 1."),
                {"amount", either({number(0, 1), object(Family::Noise)}), 0.5,
                 "The share of the second child. A noise is evaluated in this node's frame, and kept from 0 to 1."}},
       .encode = encode}};
}

}  // namespace isomarch
