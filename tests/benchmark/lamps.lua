-- A floor with 25 balls under point lights, which together are always as bright.
local count = param("count", 10, { min = 1, max = 100000, step = 1 })
local objects = { plane {} }
for i = 0, 24 do
  objects[#objects + 1] = sphere { radius = 0.4, position = { i % 5 - 2, 0.4, i // 5 - 2 } }
end

local lights = {}
for i = 1, count do
  local position = { 8 * math.random() - 4, 1.5 + math.random(), 8 * math.random() - 4 }
  lights[i] = point { position = position, intensity = 8 / count }
end

return { objects = objects, lights = lights, camera = { position = { 3, 4, 6 } } }
