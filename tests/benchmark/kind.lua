-- The specimen of sheet.lua that `-D only=N` picks: alone and close up, or in a square of `count` copies.
local specimen = require("sheet").objects[1]
local count = param("count", 1, { min = 1, max = 1000000, step = 1 })
local side = math.ceil(math.sqrt(count))

local objects = {}
for i = 0, count - 1 do
  local column, row = i % side - (side - 1) / 2, i // side - (side - 1) / 2
  objects[i + 1] = specimen:rotate(0, 137 * i, 0):translate(1.75 * column, 0, 1.75 * row)
end

return {
  objects = objects,
  camera = { position = vec3(0, 0.8, 1.1) * (count == 1 and 1.2 or 0.8 * side), target = { 0, 0, 0 }, fov = 45 },
  lights = { sun { direction = { -1, 2, 1.4 } } },
  environment = { color = 0.4 },
}
