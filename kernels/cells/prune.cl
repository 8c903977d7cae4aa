// Splits a cube into 4³ cells and gives each the shortest tape that draws the same surface. One work-group a cube.

#include "kernels/cells/allot.cl"
#include "kernels/cells/interval.cl"

FUNCTION uint count_kept(Verdict verdict, Mask mask) {
  if (!verdict.needs_tape) return 0;
  if (word_row(verdict.lone) != 0) return 1;
  if (verdict.met > mask.capacity)
    return verdict.met;  // A tape is never cut, so one that outgrows the mask stays whole.
  uint count = 0;
  for (uint base = 0; base < verdict.met; base += 32) {
    count += popcount(mask.bits[base / 32 * CHILDREN] << (base + 32 - min(verdict.met, base + 32)));
  }
  return count;
}

/// Whether three words are a group of one shape, which may become that shape. An intersection's operand keeps its
/// brackets, which carry its box. A cutter's carry its reach too: see `is_distant_cutter`.
FUNCTION bool is_needless_group(Records records, uint2 open, uint2 shape, uint2 close) {
  return word_kind(close) == KIND_CLOSE && !(word_flags(close) & (WORD_WARP | WORD_INTERSECT)) &&
         word_kind(open) == KIND_OPEN && word_kind(shape) >= KIND_SOLID &&
         (!(word_flags(close) & WORD_CUT) ||
          record_reach(word_record(records, shape)) == record_reach(word_record(records, close)));
}

/// Returns the length, which may be less than `count_kept`.
FUNCTION uint copy_kept(Records records, Tape tape, Cube cube, Verdict verdict, Mask mask, uint count,
                        GLOBAL uint2* out) {
  uint2 last = verdict.lone;
  uint2 before_last = make_word(0, KIND_CLOSE, 0);
  uint length = word_row(last) != 0 ? 1 : 0;
  for (uint index = 0, copied = length; copied < count; ++tape) {
    uint2 word = *tape;
    if (!box_meets(word_record(records, word), cube)) continue;
    if (verdict.met <= mask.capacity && !mask_keeps(mask, index++)) continue;
    ++copied;
    word = with_flags(word, word_flags(word) & ~WORD_LAST);
    if (length >= 2 && is_needless_group(records, before_last, last, word)) {
      word = with_flags(
          last, (word_flags(word) & (WORD_JOINT | ~WORD_FLAGS)) | (word_flags(last) & WORD_FLAGS & ~WORD_JOINT));
      length -= 2;
      last = length > 0 ? out[length - 1] : make_word(0, KIND_CLOSE, 0);
    }
    before_last = last;
    last = word;
    out[length++] = word;
  }
  out[length - 1] = with_flags(last, word_flags(last) | WORD_LAST);
  return length;
}

/// Crossing smaller cells costs more than a few words do, so the smaller its shapes, the shorter a tape that is split.
enum {
  SHORT_TAPE = 6,    // Split if a shape is smaller than the cell, since most children then lose that shape.
  MIDDLE_TAPE = 16,  // Split if a shape spans less than MIDDLE_SHAPE cells.
  LONG_TAPE = 64,    // Split whatever its shapes, for as long as that shortens it.
};
#define MIDDLE_SHAPE 3.0f
/// A cell is split only while it is this many margins wide, or its children would be mostly margin.
#define NARROWEST_SPLIT 8.0f

/// By a quarter at least.
FUNCTION bool is_much_shorter(uint length, uint parent_length) { return 4 * length < 3 * parent_length; }

FUNCTION bool worth_splitting(uint length, uint parent_length, float finest, Cube cube) {
  const float sides = finest / (2.0f * cube.half_side);
  return (length > SHORT_TAPE && sides < 1.0f) || (length > MIDDLE_TAPE && sides < MIDDLE_SHAPE) ||
         (length > LONG_TAPE && is_much_shorter(length, parent_length));
}

typedef struct {
  uint row, layer;
} Strides;

/// `scratch` holds two integers and then the masks. `first_slot` is where the children's integers go, in rows and
/// layers of `strides`; with 0 they become a new branch of the node's slot.
FUNCTION void split_node(Records records, GLOBAL uint2* pool, Grid grid, Node node, uint first_slot, Strides strides,
                         GLOBAL Allotment* allotment, GLOBAL Node* nodes, __local uint* scratch, uint mask_capacity) {
  const uint child = get_local_id(0);
  const uint3 position = child_position(child);
  const float side = 0.25f * cube_side(node.cube);
  const float3 corner = cube_corner(node.cube) + convert_float3(position) * side;
  const Cube cube = {cube_corner(grid.first_cell) + (corner + 0.5f * side) * cube_side(grid.first_cell),
                     (0.5f * side + grid.margin) * cube_side(grid.first_cell)};
  const Mask mask = {scratch + 2 + child, mask_capacity};
  const Tape tape = pool + node.tape.start;
  const uint branch_words = first_slot == 0 ? CHILDREN / 2 : 0;
  if (child == 0) scratch[0] = branch_words;
  barrier(CLK_LOCAL_MEM_FENCE);

  const Verdict verdict = judge_words(records, tape, node.tape.length, cube, grid.band, mask);
  const uint count = count_kept(verdict, mask);
  // A long tape that hardly shrinks is shared with the parent, not copied.
  const bool copies = count > 0 && (count <= mask_capacity || is_much_shorter(count, node.tape.length) ||
                                    verdict.finest < cube.half_side);
  const uint offset = copies ? atomic_add(scratch, count) : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (child == 0) scratch[1] = scratch[0] > 0 ? allot_words(allotment, scratch[0]) : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  // With the pool full, a node stays as it is and the grid's cells keep their parent's tape.
  const uint start = scratch[1];
  GLOBAL uint* slots = (GLOBAL uint*)pool;
  const uint slot =
      (first_slot != 0 ? first_slot : 2 * start) + position.x + position.y * strides.row + position.z * strides.layer;
  if (first_slot != 0 || start != 0)
    slots[slot] = count == 0 ? (verdict.inside ? CELL_INSIDE : CELL_OUTSIDE)
                             : cell_of_tape(copies && start != 0 ? start + offset : node.tape.start);
  if (first_slot == 0 && start != 0 && child == 0) slots[node.slot] = start << 1 | CELL_BRANCH;
  if (copies && start != 0) {
    const uint length = copy_kept(records, tape, cube, verdict, mask, count, pool + start + offset);
    if (side > NARROWEST_SPLIT * grid.margin && worth_splitting(length, node.tape.length, verdict.finest, cube)) {
      atomic_add(&allotment->node_words, length);
      const uint index = atomic_inc(&allotment->nodes);
      if (index < allotment->node_capacity)
        nodes[index] = (Node){make_cube(corner, side), {start + offset, length}, slot, 0};
    }
  }
}

/// With `first_node` negative it splits the cubes of `blocks` into the grid's cells; else the nodes from that one on.
__kernel void prune(Records records, GLOBAL uint2* pool, Grid grid, Level blocks, int first_node,
                    GLOBAL Allotment* allotment, GLOBAL Node* nodes, __local uint* scratch, uint mask_capacity,
                    Share share) {
  const uint group = own_group(share);
  Node node;
  uint first_slot = 0;
  Strides strides = {4, 16};
  if (first_node < 0) {
    const uint3 at = 4 * cube_position(blocks, group);
    strides = (Strides){grid.size_x, grid.size_x * grid.size_y};
    first_slot = grid.cells + at.x + at.y * strides.row + at.z * strides.layer;
    node = (Node){make_cube(convert_float3(at), 4.0f), cube_tape(pool, blocks, group), 0, 0};
  } else {
    node = nodes[first_node + group];
  }
  split_node(records, pool, grid, node, first_slot, strides, allotment, nodes, scratch, mask_capacity);
}
