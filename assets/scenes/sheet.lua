-- Every shape, operator, modifier and profile. `-D only=N` shows the Nth alone.
local ball, cube = sphere { radius = 0.62 }, box { size = 1, round = 0.03 }
local cream = { color = "#f4ead8", roughness = 0.4 }
local star = {}
for i = 1, 10 do
  local corner = vec3(0, i % 2 == 1 and 0.75 or 0.34, 0):rotate(0, 0, 36 * (i - 1))
  star[i] = { corner.x, corner.y }
end
local knot = {}
for i = 1, 36 do
  knot[i] = (vec3(0.2, 0, 0):rotate(0, 0, 30 * i) + { 0.45, 0, 0 }):rotate(0, 20 * i, 0):rotate(65, 0, 0)
end
local vase = circle { radius = 0.5, position = { 0, -0.2 } }:union {
  rectangle { size = { 0.36, 1.2 } }, circle { radius = 0.07, position = { 0.27, 0.6 } }, smooth = 0.2,
}
local tanglecube = "x^4 + y^4 + z^4 - 5 * (x^2 + y^2 + z^2) + 11.8"
local urchin = [[
float map(vec3 p) {
  vec3 wave = cos(9.0 * normalize(p));
  return length(p) - 0.58 - 0.16 * wave.x * wave.y * wave.z;
}]]
local wavy = "vec3 deform(vec3 p) { return vec3(p.x + 0.12 * sin(8.0 * p.y), p.yz) * vec2(1.3 + 0.7 * p.y, 1).xyx; }"
local bead = sphere { radius = 0.17 }

local shapes = {
  { "box", box { size = 1, round = 0.08 } },
  { "sphere", ball },
  { "ellipsoid", ellipsoid { radii = { 0.78, 0.4, 0.5 } } },
  { "capsule", capsule { from = { -0.3, -0.3, 0 }, to = { 0.4, 0.4, 0 }, radius = 0.38, to_radius = 0.22 } },
  { "cylinder", cylinder { radius = 0.5, height = 1.1, round = 0.05 } },
  { "cone", cone { radius = 0.6, height = 1.25 } },
  { "prism", prism { radius = 0.65, height = 0.8, round = 0.03 } },
  { "torus", torus { radius = 0.52, tube = 0.2, rotation = { 35, 0, 0 } } },
  { "tube", tube { points = knot, radius = 0.1, closed = true } },
  { "plane", plane { normal = { 0.3, 1, -0.1 } } & ball },
  { "extrude", (circle { radius = 0.65 } - circle { radius = 0.5 }:translate(0.3, 0.15)):extrude { depth = 0.4 } },
  { "revolve", vase:revolve {} },
  { "gyroid", gyroid { period = 0.6, thickness = 0.04 } & sphere { radius = 0.7 } },
  { "formula", formula { expression = tanglecube, size = 5, scale = 0.24 } },
  { "shader", shader { code = urchin } },
  { "menger", menger { iterations = 3 } },
  { "mandelbulb", mandelbulb { iterations = 4, scale = 0.65 } },
  { "mandelbox", mandelbox { fold_scale = 2, iterations = 6, scale = 0.085 } },
  { "julia", julia { iterations = 7, scale = 0.62 } },
}
local corner_ball = sphere { radius = 0.45, position = { 0.1, 0.3, 0.3 }, material = cream }
local operators = {
  { "union", union { cube:scale(0.85):translate(0, -0.1, 0), corner_ball:scale(0.9), smooth = 0.12 } },
  { "intersection", cube & sphere { radius = 0.66, material = cream } },
  { "difference", cube - corner_ball:translate(0.1, 0.1, 0.1) },
  { "morph", morph { cube:scale(1.1), torus { radius = 0.52, tube = 0.22, axis = "z" }, amount = 0.75 } },
}
local modifiers = {
  { "offset", (box { size = { 1, 0.1, 0.1 } } + box { size = { 0.1, 1, 0.1 } }):offset { distance = 0.16 } },
  { "shell", ball:shell { thickness = 0.08 } - box { position = { 0.5, 0.5, 0.5 }, material = cream } },
  { "mirror", cone { radius = 0.28, rotation = { 0, 0, -25 }, position = { 0.5, 0, 0 } }:mirror {} },
  { "radial", capsule { from = { 0.2, -0.3, 0 }, to = { 0.58, 0.2, 0 }, radius = 0.06, to_radius = 0.16 }:radial { count = 9 } },
  { "array", bead:array { count = 3, spacing = 0.38 } },
  { "tile", bead:scale(0.7):tile { spacing = { 0.26, 0, 0.26 } } & cylinder { radius = 0.78 } },
  { "twist", box { size = { 0.6, 1.25, 0.6 }, round = 0.04 }:twist { rate = 130 } },
  { "bend", box { size = { 1.9, 0.2, 0.5 }, round = 0.04 }:bend { radius = -0.6 }:translate(0, 0.3, 0) },
  { "deform", box { size = { 0.8, 1.2, 0.8 }, round = 0.04 }:deform { code = wavy } },
  { "displace", ball:displace { amount = -0.14, noise = noise.voronoi { frequency = 4 } }:scale(1.15) },
  { "paint", ball:paint { region = box { size = { 2, 0.14, 2 } }:array { count = { 1, 3, 1 }, spacing = 0.32 }, material = cream } },
}
local profiles = {
  { "circle", circle { radius = 0.62 }:extrude { depth = 0.1 } },
  { "rectangle", rectangle { size = { 1.25, 0.9 }, round = 0.15 }:extrude { depth = 0.1 } },
  { "polygon", polygon { points = star }:extrude { depth = 0.1 } },
}
local patterns = {
  { "checker", ball:material { color = checker { size = 0.35, colors = { "#f4ead8", "#3d4a60" } } } },
  { "ramp", ball:material { color = ramp { stops = { { -0.4, "#3d4a60" }, { 0, "#e8553a" }, { 0.5, "#f4ead8" } } } } },
}

-- Each family has a colour.
local specimens = {}
local colors = { "#e8553a", "#eba92f", "#1a9ba6", "#7d63c9", "#ffffff" }
for family, entries in ipairs { shapes, operators, modifiers, profiles, patterns } do
  for _, entry in ipairs(entries) do
    local material = { color = colors[family], roughness = 0.35 }
    table.insert(specimens, union { entry[2], name = entry[1], material = material, rotation = { 0, -25, 0 } })
  end
end

local only = param("only", 0, { min = 0, max = #specimens, step = 1 })
local grid = {}
for i, specimen in ipairs(specimens) do
  grid[i] = specimen:translate(((i - 1) % 10 - 4.5) * 1.65, 0, ((i - 1) // 10 - 1.5) * 3.6)
end

return {
  camera = { position = { 0, 20, 28 }, projection = "orthographic", height = only > 0 and 1.85 or 9.4 },
  objects = { specimens[only] or grid, only == 0 and plane { position = { 0, -0.72, 0 }, material = { color = "#dcd8d2" } } },
  lights = { sun { direction = { -1, 2, 1.4 }, intensity = 0.8, angle = 15 } },
  environment = { sky = 0.55, ground = 0.25, background = only > 0 and "transparent" or nil },
}
