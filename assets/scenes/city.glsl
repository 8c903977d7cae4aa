// A city on a bay. Each unit square holds one block, whose plan comes from a hash of its place.
uniform float tallest = 5.0;
uniform float seed = 0.0;

// The second number of a result picks the colour. Walls take those from WALL to 1.
const float ROAD = 0.0, TREE = 0.1, GLASS = 0.2, PAVING = 0.3, WALL = 0.4;
const float STOREY = 0.1;

vec4 random(vec2 cell) {
  uvec2 c = uvec2(cell + 4096.0);
  uint n = c.x * 7919u + c.y * 104729u + uint(seed) * 31u;
  for (int i = 0; i < 2; i++) n = (n ^ (n >> 15)) * 2654435761u;
  return vec4(uvec4(n, n >> 8, n >> 16, n >> 24) & 255u) / 255.0;
}

vec2 nearer(vec2 a, vec2 b) { return a.x < b.x ? a : b; }

// A box that reaches down without end.
float pillar(vec3 p, vec2 halfWidth, float top) {
  vec2 side = abs(p.xz) - halfWidth;
  return max(max(side.x, side.y), p.y - top);
}

// Walls around a core of glass, which shows where the windows are cut.
vec2 tier(vec3 p, vec2 halfWidth, float top, vec4 style) {
  float body = pillar(p, halfWidth, top);
  vec3 pane = abs(mod(p, STOREY) - 0.5 * STOREY) - STOREY * (style.x < 0.5 ? vec3(0.25, 0.42, 0.25) : vec3(0.36, 0.24, 0.36));
  float across = abs(p.x) - halfWidth.x > abs(p.z) - halfWidth.y ? pane.z : pane.x;
  float windows = max(max(across, pane.y), p.y - top + 0.04);
  return nearer(vec2(max(body, -windows), mix(WALL, 1.0, style.y)), vec2(body + 0.012, GLASS));
}

vec2 tower(vec3 p, float height, vec4 style) {
  vec2 halfWidth = vec2(0.31, style.z < 0.5 ? 0.31 : 0.21);
  vec2 result = tier(p, halfWidth, height * mix(0.35, 0.8, style.z), style);
  result = nearer(result, tier(p, halfWidth - vec2(0.1, 0.05), height * 0.9, style));
  result = nearer(result, tier(p, vec2(0.11), height, style));
  float spire = max(length(p.xz) - 0.05 * (1.2 * height - p.y), 2.5 - height);
  return nearer(result, vec2(max(spire, 0.9 * height - p.y), PAVING));
}

vec2 park(vec3 p) {
  vec3 tree = vec3(abs(abs(p.xz) - 0.18) - 0.09, p.y - 0.17).xzy;
  return vec2(length(tree) - 0.09 - 0.015 * sin(23.0 * p.x) * sin(19.0 * p.z), TREE);
}

vec2 map(vec3 p) {
  vec2 cell = floor(p.xz + 0.5);
  vec3 local = p - vec3(cell.x, 0.0, cell.y);
  vec4 style = random(cell);

  float inland = 4.5 + 1.5 * sin(0.45 * cell.x + 1.2) - 0.03 * cell.x * cell.x - cell.y;
  if (inland < 0.0) return vec2(max(p.y + 1.0, 0.1), ROAD);

  float downtown = exp(-dot(cell, cell) / 22.0) + 0.5 * exp(-dot(cell - vec2(-5, -11), cell - vec2(-5, -11)) / 16.0);
  float height = 0.3 + 0.5 * style.w + tallest * downtown * (0.2 + 0.8 * style.w * style.w) * min(inland / 4.0, 1.0);
  vec2 ground = nearer(vec2(p.y - 0.06, ROAD), vec2(pillar(local, vec2(0.39), 0.075), PAVING));
  return nearer(ground, inland < 1.0 || style.w < 0.12 ? park(local) : tower(local, height, style));
}
