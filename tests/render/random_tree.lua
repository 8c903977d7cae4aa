-- A random tree within about two units of the origin: of plain shapes and operators, or of every type of node.
math.randomseed(param("seed", 1, { min = 0, max = 1e6 }))
local everything = param("everything", false)
local noisy = param("noisy", true) -- Noises have no reference on the host.
local alone, extreme = 0, 2
local setting = param("setting", alone)

local function between(low, high) return low + (high - low) * math.random() end
local function vector(low, high) return { between(low, high), between(low, high), between(low, high) } end
local function chance(p) return math.random() < p end
local function any(list) return list[math.random(#list)] end

local function axis() return any { "x", "y", "z" } end

local function joint(keys)
  if chance(0.6) then keys[chance(0.75) and "smooth" or "chamfer"] = between(0.02, 0.25) end
  return keys
end

local function profile(depth)
  local function flat() return { between(-0.3, 0.3), between(-0.3, 0.3) } end
  local part
  if depth == 0 then
    part = any { circle { radius = between(0.1, 0.4) }, rectangle { size = { 0.6, 0.3 }, round = between(0, 0.1) },
      polygon { points = { flat(), flat(), flat(), flat(), flat() } } }
  else
    local a, b = profile(depth - 1), profile(0)
    part = any { union(joint { a, b }), difference(joint { a, b }), intersection(joint { a, b }),
      a:offset { distance = 0.05 }, a:shell { thickness = 0.08 }, a:mirror { axes = "xy" }, a:radial { count = 3 } }
  end
  return part:rotate(between(0, 360)):translate(between(-0.2, 0.2), between(-0.2, 0.2))
end

local function leaf(make, octaves) return make { frequency = between(1, 3), seed = math.random(99), octaves = octaves } end
local function perlin() return leaf(noise.perlin, math.random(3)) end
local function ridged() return leaf(noise.ridged, math.random(3)) end

-- Each form of noise or formula is code in the kernels, so there are few.
local fields = not noisy and { function() return 0.5 end } or {
  perlin,
  function() return noise.select { ridged(), 0.3, leaf(noise.voronoi), lower = 0, upper = 2, falloff = 0.2 } end,
  function() return noise.warp { noise.add { ridged(), 0.1 }, perlin(), amount = 0.1 } end,
  function() return noise.max { noise.min { perlin(), 0.4 }, noise.multiply { perlin(), ridged(), 0.7 }, -0.2 } end,
}
local expressions = not noisy and { "x^2 + 2*y^2 + z^2 - 0.3" } or {
  "x^2 + 2*y^2 + z^2 - 0.3 + 0.1*sin(9*x)*cos(7*z)", "100*(sqrt(x^2 + z^2) - 0.4 - 0.1*cos(5*atan2(z, x)))",
  "abs(x)^2.5 + abs(y)^0.8 + z^4 - 0.4", "max(y - exp(-9*x*x)/2, min(z, log(1.2 + x))) + y^3", "0.3 - 0.1/(x*x + y*y + z*z)" }

-- Shows nothing, but names all of them in one order, so that every tree has the same kernels.
local function all_functions()
  local all = {}
  for _, expression in ipairs(expressions) do all[#all + 1] = formula { expression = expression, size = 1.3 } end
  for _, field in ipairs(fields) do all[#all + 1] = sphere {}:displace { amount = 0.1, noise = field() } end
  return intersection { union(all), union {} }
end

local shapes = {
  function() return sphere { radius = between(0.2, 0.7) } end,
  function() return box { size = vector(0.2, 1.3), round = any { 0, 0.05 }, corner = any { 0, 0.1 } } end,
  function() return cylinder { radius = between(0.1, 0.6), height = between(0.2, 1.4), round = any { 0, 0.05 }, axis = axis() } end,
  function() return cone { radius = between(0.2, 0.6), top_radius = any { 0, 0.3 }, from = vector(-0.4, 0), to = vector(0.1, 0.4) } end,
  function() return capsule { from = vector(-0.6, 0.6), to = vector(-0.6, 0.6), radius = 0.2, to_radius = between(0.1, 0.4) } end,
  function() return torus { radius = between(0.3, 0.7), tube = between(0.05, 0.25) } end,
  function() return sphere { radius = 0.7 } & plane { normal = any { { 0, 1, 0 }, vector(-1, 1) } } end,
}
local modifiers = {}

if everything then
  for _, make in ipairs {
    function() return ellipsoid { radii = vector(0.15, 0.8) } end,
    function() return prism { sides = math.random(3, 7), radius = 0.5, height = between(0.2, 1), round = any { 0, 0.05 } } end,
    function() return tube { points = { vector(-0.3, 0.3), vector(0.4, 0.5), vector(0.6, 0.7) }, radius = { 0.1, 0.2, 0.15 } } end,
    function() return profile(math.random(0, 2)):extrude { depth = 0.5, round = any { 0, 0.03 } } end,
    function() return profile(math.random(0, 1)):translate(0.4, 0):revolve { axis = axis() } end,
    function() return box { size = 1 } & gyroid { period = 0.7, thickness = 0.1 } end,
    -- Few iterations, since no two marchers agree on detail that is finer than a pixel.
    function() return any { mandelbulb { iterations = 2, power = 3, scale = 0.5 }, julia { iterations = 3, scale = 0.5 },
      mandelbox { iterations = 1, scale = 0.25 }, menger { iterations = 2 } } end,
    function() return formula { expression = any(expressions), size = 1.3 } end,
  } do shapes[#shapes + 1] = make end
  modifiers = {
    function(s) return s:offset { distance = between(-0.05, 0.15) } end,
    function(s) return s:shell { thickness = between(0.03, 0.1) } - box { size = 4, position = { 0, 0, 2 } } end,
    function(s) return s:mirror { axes = any { "x", "yz" } } end,
    function(s) return s:scale(0.6):array { count = { 2, 1, math.random(2) }, spacing = between(0.4, 1) } end,
    function(s) return s:scale(0.6):radial { count = 3, axis = axis() } end,
    function(s) return s:scale(0.3):tile { spacing = { between(0.7, 1.2), 0, any { 0, 0.9 } } } & sphere { radius = 1.6 } end,
    function(s) return s:twist { rate = between(-200, 200), axis = axis() } end,
    function(s) return s:bend { radius = any { -1, 1 } * between(0.25, 1.5) } end,
    function(s) return s:displace { amount = between(-0.1, 0.1), noise = any(fields)() } end,
    function(s) return s:paint { region = any(shapes)(), material = { color = vector(0, 1) }, smooth = any { 0, 0.2 } } end,
  }
end

-- Many small shapes close together, under joints that are nested deeply enough to swell them by several times their k.
local function bush(levels, profile_of_joint, k)
  if levels == 0 then return any { sphere { radius = 0.1 }, box { size = 0.15 } }:translate(vector(-0.08, 0.08)) end
  local keys = { [profile_of_joint] = k * between(0.7, 1) }
  for i = 1, chance(0.15) and 3 or 2 do keys[i] = bush(levels - 1, profile_of_joint, k) end
  return union(keys)
end

-- A shape that a loop wraps again and again, as any operand of any operator.
local function wrapped(turns)
  local node = sphere { radius = 0.4 }
  for _ = 1, turns do
    local operator = any { union, difference, intersection }
    local keys = joint {}
    for i = 1, math.random(2) do
      keys[i] = operator == intersection and sphere { radius = 0.7 } or shapes[math.random(2)]():scale(0.8)
      keys[i] = keys[i]:translate(vector(-0.4, 0.4))
      if chance(0.5) then keys[i] = keys[i]:material { color = vector(0, 1) } end
    end
    table.insert(keys, math.random(#keys + 1), node)
    node = operator(keys)
  end
  return node
end

local function tree(depth)
  local node
  if depth == 0 or chance(0.15) then
    node = any(shapes)()
  elseif #modifiers > 0 and chance(0.5) then
    node = any(modifiers)(tree(depth - 1))
  else
    local keys = joint {}
    local operator = any { union, union, difference, intersection }
    for i = 1, operator == intersection and 2 or math.random(2, 4) do keys[i] = tree(depth - 1) end
    node = operator(keys)
  end
  if chance(0.5) then node = node:material { color = vector(0, 1) } end
  if chance(0.2) then node = node:scale(any { -1, 1 } * between(0.6, 1.3), between(0.6, 1.3), between(0.6, 1.3)) end
  if chance(0.6) then node = node:rotate(vector(0, 360)) end
  return node:translate(vector(-0.4, 0.4))
end

local second = tree(3)
if chance(0.25) then
  second = bush(math.random(4, 6), any { "smooth", "chamfer" }, between(0.1, 0.2))
  if chance(0.4) then second = box { size = 1.3, position = { 0, -0.6, -0.5 } } - second end
elseif chance(0.3) then
  second = wrapped(math.random(8, 24))
end
local parts = union { tree(3), second:translate(vector(-1, 1)) }
local floor = (chance(0.2) or setting ~= alone) and plane { position = { 0, -1, 0 } }

local size, place, far = 1, vec3(0, 0, 0), nil
if setting == extreme then
  size = 10 ^ between(-6, 2)
  place = vec3(vector(-1, 1)) * size * 10 ^ between(0, 7)
  local vast = 10 ^ between(7, 9)
  floor = any { sphere { radius = vast, position = { 0, -1 - vast, 0 } },
    box { size = vast, position = { vast / 9, -1 - vast / 2, 0 }, rotation = { 0, 20, 0 } },
    cylinder { radius = vast, height = vast, axis = "x", position = { 0, -1 - vast, 0 } } }
  far = (box { size = 1e-3 } - sphere { radius = 6e-4 }):translate(0, 0, 10 ^ between(2, 8)) -- Behind the camera.
end

return {
  camera = { position = vec3(1.5, 2, 4) * size + place, target = place },
  lights = { sun { direction = { 1, 3, 2 } } },
  environment = { color = 0.3 },
  objects = { everything and all_functions(), union { parts, floor, far, scale = size, position = place } },
}
