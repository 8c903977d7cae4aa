-- Ten seconds of 1,000 shapes, which all move in every frame.
local function tint() return 0.2 + 0.7 * math.random() end

local objects = { plane { position = { 0, -6, 0 } } }
for i = 1, 1000 do
  local phase, orbit, height = 2 * math.pi * math.random(), 2 + 8 * math.random(), 10 * math.random() - 5
  local angle = phase + 3 * time / orbit
  local keys = {
    position = { orbit * math.cos(angle), height + 0.5 * math.sin(2 * time + phase), orbit * math.sin(angle) },
    material = { color = { tint(), tint(), tint() } },
  }
  if i % 3 == 0 then
    keys.radius = 0.3
    objects[i + 1] = sphere(keys)
  elseif i % 3 == 1 then
    keys.size, keys.round, keys.rotation = 0.5, 0.05, { i + 40 * time, 60 * time, 0 }
    objects[i + 1] = box(keys)
  else
    keys.radius, keys.tube, keys.rotation = 0.3, 0.1, { i + 90 * time, 0, i }
    objects[i + 1] = torus(keys)
  end
end

return {
  objects = objects,
  camera = { position = { 0, 8, 22 }, target = { 0, -1, 0 } },
  lights = { sun { direction = { 1, 2, 1 } } },
  environment = { color = 0.3 },
  animation = { duration = 10, fps = 30 },
}
