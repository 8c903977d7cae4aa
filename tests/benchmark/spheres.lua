-- A smooth union of random spheres in a cube. They shrink as they multiply, so the cloud keeps its look.
local count = param("count", 10000, { min = 1, max = 4000000, step = 1 })
local packed = param("packed", false)
local unit = 0.01 * (10000 / count) ^ (1 / 3)
local function anywhere() return 2 * math.random() - 1 end

local cloud = { smooth = 1.02 * unit }
for i = 1, count do
  cloud[i] = sphere {
    radius = unit * (1 + math.random()),
    position = { anywhere(), anywhere(), anywhere() },
    material = { color = { math.random(), math.random(), math.random() } },
  }
end

return {
  -- Two far spheres, out of view, leave the cloud 1% of the scene's extent along each axis.
  objects = { union(cloud), packed and { sphere { position = { -99, 99, -99 } }, sphere { position = { 99, -99, 99 } } } },
  camera = { position = { 1.3, 1, 1.6 }, target = { 0, 0, 0 }, fov = 90 },
  lights = { sun { direction = { 1, 1, 1 } } },
  environment = { color = 0.4 },
}
