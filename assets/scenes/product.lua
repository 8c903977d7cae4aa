-- A product shot to lay over any page: the background is transparent, and the floor shows only its shadows.
local glaze = { color = param("glaze", "#0c5c70"), roughness = 0.3, clearcoat = 1 }
local aperture = param("aperture", 0.055, { min = 0, max = 0.3 })
local cream = { color = "#f6efe0", roughness = 0.3, clearcoat = 1 }

local handle = extrude {
  profile = rectangle { size = { 0.6, 0.54 }, round = 0.25 }:shell { thickness = 0.085 },
  depth = 0.15, round = 0.04, position = { 0.52, 0.54, 0 },
}
local mug = union { cylinder { radius = 0.48, round = 0.1, position = { 0, 0.5, 0 } }, handle, smooth = 0.06, material = glaze }
  :paint { region = plane { position = { 0, 0.17, 0 } }, material = { color = "#c9a37c", roughness = 0.85 } }
  :difference { cylinder { radius = 0.41, height = 2, round = 0.1, position = { 0, 1.08, 0 }, material = cream }, smooth = 0.03 }
local coffee = cylinder { radius = 0.43, height = 0.66, position = { 0, 0.55, 0 } }:material {
  color = ramp { over = noise.perlin { frequency = 5, octaves = 2 }, stops = { { -0.5, "#2a1408" }, { 0.6, "#4a2610" } } },
  roughness = 0.1,
}

local glass = difference {
  cone { radius = 0.3, top_radius = 0.39, height = 1.24, position = { 0, 0.64, 0 } }:offset { distance = 0.025 },
  cone { radius = 0.26, top_radius = 0.35, height = 1.2, position = { 0, 0.8, 0 } }:offset { distance = 0.04 },
  smooth = 0.015,
  material = { color = 1, transmission = 1, roughness = 0, attenuation_color = "#b8e4dc", attenuation_distance = 0.5 },
}
local straw = cylinder { radius = 0.03, height = 1.45 }
  :paint { region = box { size = { 0.2, 2, 0.03 } }:twist { rate = 700 }, material = { color = "#e03c30" } }
  :material(cream):rotate(0, 0, 21):translate(-0.06, 0.85, 0)
local cork = {
  color = ramp { over = noise.perlin { frequency = 25, octaves = 2 }, stops = { { -0.5, "#8a5a30" }, { 0.3, "#c89860" } } },
  roughness = 0.9,
}
local sugar = box { size = 0.17, round = 0.015, material = { color = 0.92, roughness = 0.9 } }:translate(0, 0.085, 0)

return {
  camera = { position = { 0.2, 2.3, 5.4 }, target = { 0, 0.68, 0 }, fov = 23, aperture = aperture, focus = 5.1 },
  objects = {
    (mug + coffee):rotate(0, -15, 0):translate(0.3, 0, 0.3),
    (glass + straw):translate(-0.8, 0.05, -0.45),
    cylinder { radius = 0.5, height = 0.05, round = 0.015, position = { -0.8, 0.025, -0.45 }, material = cork },
    sugar:rotate(0, 25, 0):translate(-0.42, 0, 0.85),
    sugar:rotate(0, -20, 0):translate(-0.72, 0, 0.66),
    plane { material = { shadow_catcher = true } },
  },
  lights = {
    area { position = { -4, 4.5, 3 }, size = { 2.5, 3.5 }, intensity = 14 },
    area { position = { 5, 2.5, -1 }, size = { 1, 4 }, intensity = 7 },
  },
  environment = { sky = 0.55, ground = 0.3, background = "transparent" },
}
