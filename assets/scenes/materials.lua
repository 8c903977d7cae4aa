-- A chart of materials. Roughness rises from left to right in the first three rows.
local rows = {
  function(t) return { color = "#d8382a", roughness = t } end,
  function(t) return { color = "#ffd488", metallic = 1, roughness = t } end,
  function(t) return { color = "#d8f6fa", transmission = 1, roughness = 0.6 * t } end,
}
local marble = noise.warp { noise.ridged { frequency = 2, octaves = 2 }, noise.perlin { frequency = 3, octaves = 3 }, amount = 0.3 }
local specials = {
  { color = 0.95, metallic = 1, roughness = 0 },
  { color = "#1f48c0", metallic = 1, roughness = 0.5, clearcoat = 1 },
  { color = checker { size = 0.25, colors = { "#f4ead8", "#22303f" } }, roughness = 0.3 },
  { color = 0, emission = "#ffb040", emission_strength = 4 },
  { color = ramp { over = marble, stops = { { -0.3, "#0f4a38" }, { 0.4, "#2f9670" }, { 0.8, "#f0f4e8" } } }, roughness = 0.15 },
  { color = 1, transmission = 1, roughness = 0, ior = 2.4, attenuation_color = "#ffa8c8" },
  { color = "#c9a888", specular = 0 },
}

local balls = {}
local function place(column, row, material)
  table.insert(balls, sphere { radius = 0.42, position = { 1.1 * (column - 4), 0.42, 1.35 * (row - 2.5) }, material = material })
end
for column, special in ipairs(specials) do
  for row, material_at in ipairs(rows) do
    place(column, row, material_at((column - 1) / 6))
  end
  place(column, 4, special)
end

return {
  camera = { position = { 0, 12, 13 }, target = { 0, 0.25, 0.1 }, fov = 16.5 },
  objects = { balls, plane { material = { color = checker { size = 0.5, colors = { "#9a9ea6", "#666c78" } }, roughness = 0.7 } } },
  lights = { area { position = { -6, 9, 4 }, size = { 6, 4 }, intensity = 15 } },
  environment = { sky = 0.6, ground = 0 },
}
