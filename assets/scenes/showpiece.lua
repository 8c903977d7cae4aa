-- The built-in scene: a pearl in a carved cube, and drops that melt together.
local carve = param("carve", 1.3, { min = 1.05, max = 1.38 })
local melt = param("melt", 0.35, { min = 0, max = 0.8 })
local glaze = { color = param("glaze", "#f05a30"), roughness = 0.35, clearcoat = 1 }

local porcelain = { color = "#e8e4dc", roughness = 0.3 }
local gold = { color = "#ffd078", metallic = 1, roughness = 0.16 }
local teal = { color = "#0b8f9c", roughness = 0.15 }

-- A cutter that names a material leaves it on the cut.
local cage = difference {
  box { size = 2, round = 0.14, material = porcelain },
  sphere { radius = carve, material = glaze },
  smooth = 0.05,
}

-- Materials blend where shapes do.
local drops = union {
  sphere { radius = 0.5, position = { 0, 0.5, 0 }, material = teal },
  sphere { radius = 0.3, position = { 0.62, 0.3, 0.55 }, material = teal },
  sphere { radius = 0.27, position = { 0.22, 1.3, -0.08 }, material = porcelain },
  smooth = melt,
}

return {
  camera = { position = { 0, 3, 8.6 }, target = { 0.1, 0.8, 0 }, fov = 25 },
  objects = {
    cage:rotate(0, 32, 0):translate(-0.1, 1, 0),
    sphere { name = "pearl", radius = 0.62, position = { -0.1, 1, 0 }, material = gold },
    drops:translate(1.8, 0, 0.4),
    sphere { radius = 0.42, position = { -1.95, 0.42, 0.9 }, material = { color = 0.75, metallic = 1, roughness = 0.05 } },
    sphere { radius = 0.18, position = { -1.25, 0.18, 1.75 }, material = glaze },
    plane { name = "floor", material = { color = "#3c4760", roughness = 0.2 } },
  },
  lights = { sun { direction = { -1.5, 1.2, 1.3 }, color = "#ffe6c4", intensity = 1, angle = 18 } },
  environment = { sky = { 0.85, 1.02, 1.3 }, ground = 0 },
}
