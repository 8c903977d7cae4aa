// Hands the words of each cube's tape, in order, to those of its 4³ children that their boxes meet.
//
// This is one pass of a stable radix sort in which a word may fall into several buckets. A long tape is cut into
// slices, one work-group each: count, add up, then scatter. Work-item i of a group serves child i.

#include "kernels/cells/allot.cl"

/// Four bits for each axis: the layers of children that a box meets.
FUNCTION uint layers_met(GLOBAL const float4* record, Grid grid, float3 corner, float child_side) {
  const float per_cell = 1.0f / cube_side(grid.first_cell);
  const float3 low =
      ((record_low(record) - cube_corner(grid.first_cell)) * per_cell - 2.0f * grid.margin - corner) / child_side;
  const float3 high =
      ((record_high(record) - cube_corner(grid.first_cell)) * per_cell + 2.0f * grid.margin - corner) / child_side;
  const int3 first = convert_int3(clamp(low, 0.0f, 4.0f));
  const int3 end = convert_int3(clamp(high + 1.0f, 0.0f, 4.0f));
  const int3 layers = ((int3)(15) << first) & ~((int3)(15) << end) & 15;
  return layers.x | layers.y << 4 | layers.z << 8;
}

/// Counts the words of this group's slice that meet this work-item's child, and copies them to `out` unless it is 0.
FUNCTION uint sweep_slice(uint group, GLOBAL const float4* records, GLOBAL uint2* pool, Grid grid, Level parents,
                          __local uint* layers, uint scratch_size, uint out, uint out_last) {
  const uint child = get_local_id(0);
  const uint cube = group / parents.slices;
  const Span tape = cube_tape(pool, parents, cube);
  const uint slice_length = (tape.length + parents.slices - 1) / parents.slices;
  const uint begin = tape.start + min(group % parents.slices * slice_length, tape.length);
  const uint end = min(begin + slice_length, tape.start + tape.length);
  const float3 corner = convert_float3(cube_position(parents, cube) * parents.side);
  const uint3 position = child_position(child);
  const uint own_layers = 1u << position.x | 16u << position.y | 256u << position.z;

  uint count = 0;
  for (uint batch = begin; batch < end; batch += scratch_size) {
    const uint batch_length = min(scratch_size, end - batch);
    for (uint i = child; i < batch_length; i += CHILDREN) {
      layers[i] = layers_met(records + word_row(pool[batch + i]), grid, corner, 0.25f * parents.side);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < batch_length; ++i) {
      if ((layers[i] & own_layers) != own_layers) continue;
      if (out != 0) {
        const uint2 word = pool[batch + i];
        pool[out + count] =
            with_flags(word, (word_flags(word) & ~WORD_LAST) | (out + count == out_last ? WORD_LAST : 0));
      }
      ++count;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return count;
}

/// The index of this work-item's child, or -1 where that lies beyond the grid.
FUNCTION int child_cube(Level parents, Level children, uint cube) {
  const uint3 at = cube_position(parents, cube) * 4 + child_position(get_local_id(0));
  if (at.x >= children.size_x || at.y >= children.size_y || at.z >= children.size_z) return -1;
  return at.x + children.size_x * (at.y + children.size_y * at.z);
}

__kernel void count_words(GLOBAL const float4* records, GLOBAL uint2* pool, Grid grid, Level parents,
                          GLOBAL uint* counts, __local uint* scratch, uint scratch_size, Share share) {
  const uint group = own_group(share);
  counts[group * CHILDREN + get_local_id(0)] =
      sweep_slice(group, records, pool, grid, parents, scratch, scratch_size, 0, 0);
}

/// One group for each parent. Turns the counts into where each slice starts within its child's tape.
__kernel void allot_tapes(GLOBAL uint2* pool, Level parents, Level children, GLOBAL uint* counts,
                          GLOBAL Allotment* allotment) {
  const uint cube = get_group_id(0);
  const int child = child_cube(parents, children, cube);
  if (child < 0) return;
  GLOBAL uint* own_counts = counts + cube * parents.slices * CHILDREN + get_local_id(0);
  uint total = 0;
  // Loading several at once hides the memory's latency.
  for (uint first = 0; first < parents.slices; first += 8) {
    uint loaded[8];
    for (uint i = 0; i < 8; ++i) loaded[i] = first + i < parents.slices ? own_counts[(first + i) * CHILDREN] : 0;
    for (uint i = 0; i < 8; ++i) {
      if (first + i < parents.slices) own_counts[(first + i) * CHILDREN] = total;
      total += loaded[i];
    }
  }
  const uint start = total > 0 ? allot_words(allotment, total) : 0;
  const Span whole = cube_tape(pool, parents, cube);
  // With the pool full, the child keeps its parent's whole tape.
  pool[children.spans + child] = start == 0 && total > 0 ? pack_span(whole) : pack_span((Span){start, total});
}

__kernel void scatter_words(GLOBAL const float4* records, GLOBAL uint2* pool, Grid grid, Level parents, Level children,
                            GLOBAL const uint* starts, __local uint* scratch, uint scratch_size, Share share) {
  const uint group = own_group(share);
  const uint cube = group / parents.slices;
  const int child = child_cube(parents, children, cube);
  const Span own = child < 0 ? (Span){0, 0} : cube_tape(pool, children, child);
  const bool has_room = own.length > 0 && own.start != cube_tape(pool, parents, cube).start;
  const uint out = has_room ? own.start + starts[group * CHILDREN + get_local_id(0)] : 0;
  sweep_slice(group, records, pool, grid, parents, scratch, scratch_size, out, own.start + own.length - 1);
}
