// A pierced shell with twelve spines, each of which ends in a smaller copy of the whole.
uniform float ratio = 3.5;  // Of a shell to the next smaller one.
uniform float reach = 1.5;  // From a shell's centre to those of the next.
uniform float twist = 0.0;  // Of each copy about its spine, in radians.
uniform float pore = 0.21;

// An icosahedron's mirrors cut space into 120 wedges. In ours, its corner lies on +Y, and these are a face and an edge.
const vec3 FACE = vec3(0.356822, 0.794654, 0.491123);
const vec3 EDGE = vec3(0.0, 0.850651, 0.525731);

vec3 mirror(vec3 p, vec3 normal) { return p - 2.0 * min(dot(p, normal), 0.0) * normal; }

vec3 intoWedge(vec3 p) {
  for (int i = 0; i < 5; i++) {
    p.x = abs(p.x);
    p = mirror(p, vec3(-0.809017, 0.0, 0.587785));
    p = mirror(p, vec3(0.0, 0.525731, -0.850651));
  }
  return p;
}

float smoothMin(float a, float b, float width) {
  float overlap = max(width - abs(a - b), 0.0);
  return min(a, b) - overlap * overlap / (4.0 * width);
}

float skeleton(vec3 p) {
  float r = length(p);
  float pores = min(length(p - r * FACE) - pore, length(p - r * EDGE) - 0.55 * pore);
  float shell = -smoothMin(0.035 - abs(r - 1.0), pores, 0.05);
  float spine = length(vec3(p.x, p.y - clamp(p.y, 0.0, reach - 1.0 / ratio), p.z)) - 0.06;
  return smoothMin(shell, spine, 0.25);
}

// Returns the distance, and a trap: 0 on the pearl within each shell, and 0.2 to 1 on shells, by their generation.
vec2 map(vec3 p) {
  int generations = 5 + int(log(iZoom) / log(ratio));
  mat2 turn = mat2(cos(twist), sin(twist), -sin(twist), cos(twist));
  vec2 nearest = vec2(1e9, 0.0);
  float size = 1.0;
  for (int i = 0; i < generations; i++) {
    p = intoWedge(p);
    float bone = skeleton(p) * size, pearl = (length(p) - 0.7) * size;
    if (bone < nearest.x) nearest = vec2(bone, 0.2 + 0.2 * float(i % 5));
    if (pearl < nearest.x) nearest = vec2(pearl, 0.0);

    p.y -= reach;
    p.xz = turn * p.xz;
    p *= ratio;
    size /= ratio;
  }
  return nearest;
}
