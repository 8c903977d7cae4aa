-- A city from one function in GLSL, whose second result picks the colour and the roughness.
local tallest = param("tallest", 5, { min = 0, max = 5 })
local seed = param("seed", 0, { min = 0, max = 99, step = 1 })
local sun_height = param("sun_height", 13, { min = 3, max = 80 })

local surface = {
  color = ramp {
    over = "trap",
    stops = {
      { 0, "#4a4a52" }, { 0.1, "#5c8a34" }, { 0.2, "#1c3448" }, { 0.3, "#c8bfb0" },
      { 0.4, "#b5583c" }, { 0.55, "#e2b888" }, { 0.8, "#f6eedd" }, { 1, "#7fa4b0" },
    },
  },
  roughness = ramp { over = "trap", stops = { { 0.1, 0.9 }, { 0.2, 0.15 }, { 0.3, 0.8 } } },
}

return {
  camera = { position = { 10, 2.6, 16 }, target = { 0, 2.15, 0 }, fov = 28 },
  objects = {
    shader { file = "city.glsl", size = { 49, 15, 49 }, values = { tallest = tallest, seed = seed }, material = surface },
    plane { name = "sea", material = { color = "#17506a", roughness = 0.1 } },
  },
  lights = { sun { direction = vec3(0, 0, 1):rotate(-sun_height, -38, 0), color = "#ffc890", intensity = 2.2, angle = 1 } },
  environment = { sky = { 0, 0.15, 0.55 }, ground = { 2.1, 1.15, 0.3 }, intensity = 0.8 },
}
