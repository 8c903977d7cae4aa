// What the two kernels of a survey share. A work-group of either takes one brick of 4³ cells.

#include "kernels/cells/allot.cl"
#include "kernels/function/survey.h"

/// The first cell of a brick of the grid's own.
FUNCTION uint3 first_cell_of(Grid grid, uint group) {
  return 4 * cube_position((Level){grid.size_x / 4, grid.size_y / 4}, group);
}

FUNCTION SurveyNode own_brick(Grid grid, SurveyRound round, GLOBAL const SurveyNode* nodes, uint group) {
  if (round.first_brick != 0) return nodes[group];
  const float side = cube_side(grid.first_cell);
  return (SurveyNode){
      make_cube(cube_corner(grid.first_cell) + convert_float3(first_cell_of(grid, group)) * side, 4.0f * side),
      (uint2)(~0u), 0, 0};
}

FUNCTION float4 child_cube(float4 parent, uint child) {
  const float side = 0.25f * cube_side(parent);
  return make_cube(cube_corner(parent) + side * convert_float3(child_position(child)), side);
}
