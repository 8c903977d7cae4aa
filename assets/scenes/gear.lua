-- A pair of involute gears that mesh whatever the sliders say.
local teeth = param("teeth", 28, { min = 20, max = 48, step = 1 })
local pinion_teeth = param("pinion_teeth", 12, { min = 10, max = 20, step = 1 })
local holes = param("holes", 6, { min = 3, max = 8, step = 1 })
local width = param("width", 0.36, { min = 0.2, max = 0.6 })
local cutaway = param("cutaway", true)

local module = 2 / teeth -- Pitch diameter for each tooth: the wheel's pitch radius is 1.
local pressure_angle = math.rad(20)

local function involute(angle) return math.tan(angle) - angle end

-- A toothed disc about Y, with a tooth towards +X.
local function gear(count)
  local pitch = module * count / 2
  local base, root, tip = pitch * math.cos(pressure_angle), pitch - 1.25 * module, pitch + module
  local outline = {}
  for i, r in ipairs { root - module / 4, math.max(base, root), pitch, pitch + module / 2, tip } do
    local half = math.pi / (2 * count) + involute(pressure_angle) - involute(math.acos(math.min(base / r, 1)))
    outline[i] = { r * math.cos(half), r * math.sin(half) }
    outline[11 - i] = { r * math.cos(half), -r * math.sin(half) }
  end
  local tooth = polygon { points = outline }:extrude { depth = width, round = 0.008 }:rotate(90, 0, 0)
  return cylinder { radius = root, height = width, round = 0.008 } + tooth:radial { count = count }
end

local brass = { color = "#f0c674", metallic = 1, roughness = 0.3 }
local steel = { color = "#a9b2c0", metallic = 1, roughness = 0.28 }

local recess = cylinder { radius = 0.78, height = width, round = 0.04 } - cylinder { radius = 0.3 }
local wheel = difference {
  gear(teeth),
  recess:translate(0, 0.7 * width, 0):mirror { axes = "y" },
  cylinder { radius = 0.15, position = { 0.54, 0, 0 } }:radial { count = holes },
  cylinder { radius = 0.16 },
  chamfer = 0.015,
  material = brass,
}
local shaft = cylinder { radius = 0.15, height = width + 0.4, round = 0.02, material = steel }
local pinion = gear(pinion_teeth):material(steel) + shaft:scale(0.7, 1, 0.7)

local turn = 360 * time / 20
wheel = wheel:rotate(0, turn, 0)
if cutaway then
  wheel = wheel - box { size = 2, position = { -1, 0, 1 }, material = { color = "#e03c24" } }:rotate(0, 12, 0)
end

return {
  camera = { position = { 0.1, 3.3, 4.3 }, target = { 0.42, -0.12, 0 }, fov = 23 },
  objects = {
    wheel,
    shaft,
    pinion:rotate(0, 180 + (180 - turn * teeth) / pinion_teeth, 0):translate(1 + module * pinion_teeth / 2, 0, 0),
    plane { position = { 0, -width / 2 - 0.2, 0 }, material = { color = "#3a4658", roughness = 0.5 } },
  },
  lights = {
    sun { direction = { -1, 1.6, 1.2 }, intensity = 0.7, angle = 20 },
    area { position = { 2, 4, -4 }, size = { 4, 2 }, intensity = 3 },
  },
  environment = { sky = 0.8, ground = 0.1 },
  animation = { duration = 20 },
}
