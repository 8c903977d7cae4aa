-- A small world that turns once in a loop. Its land is a displaced ball, coloured by height.
local seed = param("seed", 3, { min = 0, max = 99, step = 1 })
local relief = param("relief", 0.04, { min = 0.01, max = 0.12 })
local sea_level = param("sea_level", 0, { min = -0.2, max = 0.3 })
local duration = 12

-- The lesser of two noises: broad continents shape the coasts, and ridges take over inland.
local continents = noise.perlin { frequency = 1.4, octaves = 4, seed = seed }
local ridges = noise.ridged { frequency = 5.5, octaves = 3, seed = seed }
local height = noise.min { noise.multiply { continents, 2 }, noise.add { noise.multiply { ridges, 0.42 }, 0.45 } }

local stops = {}
for i, stop in ipairs {
  { 0.03, "#e3d29a" }, { 0.08, "#6fa03c" }, { 0.35, "#2c6a30" }, { 0.55, "#8a7450" }, { 0.7, "#7e766e" }, { 0.8, "#ffffff" },
} do
  stops[i] = { 1 + relief * stop[1], stop[2] }
end
local land = sphere {}:displace { amount = relief, noise = height }
  :material { color = ramp { over = "radius", stops = stops }, roughness = 0.9, specular = 0.2 }

-- The sea reads the same noise, so it pales towards the shore.
local depths = { { sea_level - 0.3, "#103c84" }, { sea_level - 0.08, "#1a68b0" }, { sea_level, "#3cbcc4" } }
local sea = sphere { radius = 1 + relief * 2 * sea_level }
  :material { color = ramp { over = continents, stops = depths }, roughness = 0.35 }

local moon = sphere { radius = 0.17 }:displace { amount = 0.025, noise = noise.min { noise.voronoi { frequency = 12 }, 0.5 } }

return {
  camera = { position = { 0.25, 0.5, 5 }, target = { 0.25, 0, 0 }, fov = 27.5 },
  objects = {
    (land + sea):rotate(0, 360 * time / duration, -20),
    moon:material { color = "#b5b0a8", roughness = 1 }:translate(1.85, 0.55, -0.6),
  },
  lights = { sun { direction = { -1, 0.5, 0.75 }, color = "#fff4e2", intensity = 1.6 } },
  environment = { color = "#46557f", background = "#070913" },
  animation = { duration = duration },
}
