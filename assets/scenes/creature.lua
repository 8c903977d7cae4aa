-- A small dinosaur that walks on the spot, in a closed loop. It faces +Z.
local stride = param("stride", 0.3, { min = 0, max = 0.4 })
local skin = { color = param("skin", "#2fae8f"), roughness = 0.45 }
local cream = { color = "#fbeec8", roughness = 0.5 }
local coral = { color = "#ff7043", roughness = 0.4 }

local duration = 1.2
local phase = 2 * math.pi * (time / duration + 0.2)
local bob, sway = 0.035 * math.cos(2 * phase), math.sin(phase)

-- A foot slides back along the ground, then swings forward through the air.
local function leg(side)
  local swing = side * math.cos(phase)
  local hip = vec3(0.3 * side, 0.72 + bob, -0.05)
  local ankle = vec3(0.36 * side, 0.14 + 0.5 * stride * math.max(swing, 0) ^ 2, stride * side * sway)
  local knee = mix(hip, ankle, 0.5) + { 0.04 * side, 0, 0.1 }
  return {
    capsule { from = hip, to = knee, radius = 0.26, to_radius = 0.16 },
    capsule { from = knee, to = ankle, radius = 0.14, to_radius = 0.11 },
    capsule { from = ankle, to = ankle + { 0, -0.03, 0.2 }, radius = 0.14, to_radius = 0.11 },
  }
end

-- Parts that come in pairs are made once and mirrored.
local eye = sphere { radius = 0.15, material = { color = 0.9, roughness = 0.1 } }
  :paint { region = sphere { radius = 0.095, position = { 0.09, 0.02, 0.12 } }, material = { color = 0.01, roughness = 0.1 } }
local skull = union { sphere { radius = 0.42 }, ellipsoid { radii = { 0.36, 0.26, 0.4 }, position = { 0, -0.1, 0.32 } }, smooth = 0.12 }
  :difference {
    ellipsoid { radii = { 0.5, 0.035, 0.36 }, rotation = { 10, 0, 0 }, position = { 0, -0.19, 0.52 }, material = { color = "#7a1f2b" } },
    sphere { radius = 0.035, position = { 0.11, 0.06, 0.6 } }:mirror {},
    smooth = 0.03,
  }
  :paint { region = sphere { radius = 0.11, position = { 0.42, -0.1, 0.1 } }:mirror {}, smooth = 0.06, material = coral }
local head = (skull + eye:translate(0.23, 0.16, 0.2):mirror {}):rotate(-6, 8 * sway, 0):translate(0, 1.72, 0.3)

local trunk = union {
  capsule { from = { 0, 0.88, 0 }, to = { 0, 1.4, 0.2 }, radius = 0.48, to_radius = 0.25 },
  capsule { from = { 0, 0.76, -0.3 }, to = { 0.1 * sway, 0.58, -0.85 }, radius = 0.32, to_radius = 0.16 },
  capsule { from = { 0.1 * sway, 0.58, -0.85 }, to = { 0.3 * sway, 0.72, -1.4 }, radius = 0.14, to_radius = 0.04 },
  smooth = 0.08,
}:paint { region = sphere { radius = 0.48, position = { 0, 0.92, 0.5 } }, smooth = 0.04, material = cream }
local arms = capsule { from = { 0.3, 1.2, 0.25 }, to = { 0.42, 1.05 - bob, 0.58 }, radius = 0.09, to_radius = 0.07 }:mirror {}

local spines = {}
local back = { vec3(0, 2.12, 0.2), vec3(0, 1.72, -0.13), vec3(0, 1.25, -0.3), vec3(0.04 * sway, 0.94, -0.62), vec3(0.17 * sway, 0.73, -1.08) }
for i = 0, 7 do
  local size = 0.15 - 0.008 * i
  spines[i + 1] = ellipsoid { radii = { 0.05, size, size }, position = spline(back, i / 7), material = coral }
end

local body = union { trunk, head, arms, smooth = 0.06 } + union(spines)

return {
  camera = { position = { 6.5, 3.2, 4.6 }, target = { 0, 1.04, -0.2 }, fov = 20 },
  objects = {
    union { body:translate(0, bob, 0), leg(1), leg(-1), smooth = 0.06, material = skin },
    plane { material = { color = "#f0c987", roughness = 0.9 } },
  },
  lights = { sun { direction = { 0.5, 1.5, 1.3 }, color = "#fff2dd", intensity = 0.75, angle = 12 } },
  environment = { sky = "#d6e4ff", ground = "#a09585", intensity = 0.65 },
  animation = { duration = duration, fps = 25 },
}
