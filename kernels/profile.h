// 2D profiles, which `extrude` and `revolve` carry in their own rows.
//
// An instruction starts with the row (PROFILE_*, JOIN_*, k, amount); a negative k is a chamfer. A rectangle, which
// with no size is a circle, adds (centre, half extents) and the rows of a 2×2 matrix; its amount is its rounding.
// A polygon adds (centre and radius of a circle that holds it) and then `amount` points (x, y, edge is hidden).
#ifndef ISOMARCH_PROFILE_H
#define ISOMARCH_PROFILE_H

#include "kernels/joint.h"
#include "kernels/probe.h"

BEGIN_PORTABLE

enum { PROFILE_END, PROFILE_RECTANGLE, PROFILE_POLYGON, PROFILE_OPEN, PROFILE_CLOSE, PROFILE_OFFSET, PROFILE_SHELL };
enum { JOIN_UNION, JOIN_DIFFERENCE, JOIN_INTERSECTION };
enum { PROFILE_STACK = 8 };

FUNCTION float3 probe_polygon(GLOBAL const float4* points, int count, float2 p) {
  float nearest = FAR;
  float2 away = vec2(1.0f, 0.0f);
  float2 across = away;
  bool inside = false;
  float2 start = vec2(points[count - 1].x, points[count - 1].y);
  for (int i = 0; i < count; ++i) {
    const float4 end = points[i];
    const float2 edge = vec2(end.x, end.y) - start;
    const float2 offset = p - start;
    const float along = dot(offset, edge) / (dot(edge, edge) + SLIVER);
    const float2 gap = offset - edge * clamp(along, 0.0f, 1.0f);
    const float turn = edge.x * offset.y - edge.y * offset.x;
    if (dot(gap, gap) < nearest && end.z == 0.0f) {
      nearest = dot(gap, gap);
      away = gap;
      // Close to an edge the gap is mostly rounding error, so the direction is taken from the edge itself.
      across = along > 0.0f && along < 1.0f ? vec2(-edge.y, edge.x) * (turn > 0.0f ? 1.0f : -1.0f) : gap;
    }
    if ((start.y > p.y) != (end.y > p.y) && (turn > 0.0f) == (edge.y > 0.0f)) inside = !inside;
    start = vec2(end.x, end.y);
  }
  const float3 direction = probe_point_2d(across.x, across.y);
  return vec3(direction.x, direction.y, sqrt(dot(away, away))) * (inside ? -1.0f : 1.0f);
}

FUNCTION float3 join_profiles(float3 a, float3 b, int join, float signed_k) {
  const float flip = join == JOIN_UNION ? 1.0f : -1.0f;
  a *= flip;
  if (join == JOIN_INTERSECTION) b = -b;
  const float k = fabs(signed_k);
  const float overlap = joint_overlap(a.z, b.z, k);
  const float3 winner = b.z < a.z ? b : a;
  float3 joined = winner + ((b.z < a.z ? a : b) - winner) * joint_share(overlap, signed_k < 0.0f);
  joined.z = winner.z - joint_depth(overlap, k, signed_k < 0.0f);
  return joined * flip;
}

FUNCTION float3 probe_profile(GLOBAL const float4* rows, float2 p) {
  const float3 empty = vec3(0.0f, 0.0f, FAR);
  float3 stack[PROFILE_STACK];
  int depth = 0;
  float3 result = empty;
  for (float4 head = *rows++; (int)head.x != PROFILE_END; head = *rows++) {
    const int kind = (int)head.x;
    const int join = (int)head.y;
    float3 operand = empty;
    if (kind == PROFILE_RECTANGLE) {
      const float2 q = p - vec2(rows[0].x, rows[0].y);
      const float4 m = rows[1];
      const float3 local_probe = probe_rectangle(m.x * q.x + m.y * q.y, m.z * q.x + m.w * q.y, rows[0].z, rows[0].w);
      operand = vec3(m.x * local_probe.x + m.z * local_probe.y, m.y * local_probe.x + m.w * local_probe.y,
                     local_probe.z - head.w);
      rows += 2;
    } else if (kind == PROFILE_POLYGON) {
      const float at_least = probe_point_2d(p.x - rows[0].x, p.y - rows[0].y).z - rows[0].z;
      const bool matters =
          join == JOIN_INTERSECTION || at_least < (join == JOIN_UNION ? result.z : -result.z) + fabs(head.z);
      if (matters) operand = probe_polygon(rows + 1, (int)head.w, p);
      rows += 1 + (int)head.w;
      if (!matters) continue;
    } else if (kind == PROFILE_OPEN) {
      stack[depth++] = result;
      result = empty;
      continue;
    } else if (kind == PROFILE_CLOSE) {
      operand = result;
      result = stack[--depth];
    } else {
      if (kind == PROFILE_SHELL && result.z < 0.0f) result = -result;
      result.z -= head.w;
      continue;
    }
    result = join_profiles(result, operand, join, head.z);
  }
  return result;
}

END_PORTABLE

#endif
