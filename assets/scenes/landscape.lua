-- Islands without end. Tiles whose spacings share no factor hide the repetition.
local sun_height = param("sun_height", 22, { min = 3, max = 80 })

local rock = ramp { stops = { { 0.06, "#ead9a8" }, { 0.14, "#7fae45" }, { 0.9, "#4a8a3a" }, { 1.3, "#8a7a6c" }, { 2.2, "#7a706c" }, { 2.4, "#ffffff" } } }
local ground = { color = rock, roughness = 0.9, specular = 0 }

local function fir(foot, size)
  local needles = { color = mix("#1c5a3c", "#6d9a2c", math.random()), specular = 0 }
  return cone { radius = 0.17 * size, height = 0.7 * size, position = foot + { 0, 0.35 * size, 0 }, material = needles }
end

-- The cap of a sunken ball, with firs scattered over it.
local function wooded_island(radius, trees)
  local centre = vec3(0, -0.84 * radius, 0)
  local parts = { sphere { radius = radius, position = centre } & box { size = { 1.15, 0.36, 1.15 }, scale = radius } }
  for i = 1, trees do
    local foot = centre + vec3(0, radius - 0.06, 0):rotate(21 * math.sqrt(i / trees), 137.5 * i, 0)
    parts[i + 1] = fir(foot, 0.7 + 0.6 * math.random())
  end
  return union(parts):material(ground)
end

local mountain = union {
  cone { radius = 2.8, height = 3.4, position = { 0, 1.5, 0 } },
  cone { radius = 2.2, height = 2.2, position = { 1.6, 0.9, 0.6 } },
}:displace { amount = 0.18, noise = noise.ridged { frequency = 0.85, octaves = 2 } }:material(ground)

return {
  camera = { position = { 1, 0.6, 12 }, target = { 0, 1.15, 0 }, fov = 30 },
  objects = {
    wooded_island(2.6, 10):tile { spacing = { 8.3, 0, 9.7 } }:rotate(0, 25, 0):translate(2.1, 0, 4),
    mountain:tile { spacing = { 15, 0, 17 } }:rotate(0, -33, 0):translate(-3, 0, -2),
    plane { name = "sea", material = { color = "#1d7f9c", roughness = 0.08 } },
  },
  lights = { sun { direction = vec3(0, 0, 1):rotate(-sun_height, 70, 0), color = "#ffd9a8", intensity = 1.7, angle = 2 } },
  environment = { sky = { 0.02, 0.15, 0.6 }, ground = { 0.8, 1, 1 } },
}
