-- A random tree within about two units of the origin: of plain shapes and operators, or of every type of node.
math.randomseed(param("seed", 1, { min = 0, max = 1e6 }))
local everything = param("everything", false)
local noisy = param("noisy", true) -- Noises have no reference on the host.

local function between(low, high) return low + (high - low) * math.random() end
local function vector(low, high) return { between(low, high), between(low, high), between(low, high) } end
local function chance(p) return math.random() < p end
local function any(list) return list[math.random(#list)] end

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

local function field(depth)
  local keys = { frequency = between(1, 3), seed = math.random(99) }
  if depth == 0 or chance(0.4) then
    if chance(0.25) then return noise.voronoi(keys) end
    keys.octaves = math.random(3)
    return any { noise.perlin, noise.ridged }(keys)
  end
  local a, b = field(depth - 1), field(0)
  return any { noise.add { a, b }, noise.multiply { a, b, 0.7 }, noise.min { a, b }, noise.max { a, b, -0.2 },
    noise.select { a, 0.3, b, lower = 0, upper = 2, falloff = 0.2 }, noise.warp { a, b, amount = 0.1 } }
end

local shapes = {
  function() return sphere { radius = between(0.2, 0.7) } end,
  function() return box { size = vector(0.2, 1.3), round = any { 0, 0.05 }, corner = any { 0, 0.1 } } end,
  function() return cylinder { radius = between(0.1, 0.6), height = between(0.2, 1.4), round = any { 0, 0.05 } } end,
  function() return cone { radius = between(0.2, 0.6), top_radius = any { 0, 0.3 }, height = between(0.3, 1.2) } end,
  function() return capsule { from = vector(-0.6, 0.6), to = vector(-0.6, 0.6), radius = 0.2, to_radius = between(0.1, 0.4) } end,
  function() return torus { radius = between(0.3, 0.7), tube = between(0.05, 0.25) } end,
  function() return sphere { radius = 0.7 } & plane { normal = any { { 0, 1, 0 }, vector(-1, 1) } } end,
}
local modifiers = {}

if everything then
  local expressions = { "x^2 + 2*y^2 + z^2 - 0.3 + 0.1*sin(9*x)*cos(7*z)", "100*(sqrt(x^2 + z^2) - 0.4 - 0.1*cos(5*atan2(z, x)))",
    "abs(x)^2.5 + abs(y)^0.8 + z^4 - 0.4", "max(y - exp(-9*x*x)/2, min(z, log(1.2 + x))) + y^3", "0.3 - 0.1/(x*x + y*y + z*z)" }
  for _, make in ipairs {
    function() return ellipsoid { radii = vector(0.15, 0.8) } end,
    function() return prism { sides = math.random(3, 7), radius = 0.5, height = between(0.2, 1), round = any { 0, 0.05 } } end,
    function() return tube { points = { vector(-0.3, 0.3), vector(0.4, 0.5), vector(0.6, 0.7) }, radius = { 0.1, 0.2, 0.15 } } end,
    function() return profile(math.random(0, 2)):extrude { depth = 0.5, round = any { 0, 0.03 } } end,
    function() return profile(math.random(0, 1)):translate(0.4, 0):revolve {} end,
    function() return box { size = 1 } & gyroid { period = 0.7, thickness = 0.1 } end,
    -- Few iterations, since no two marchers agree on detail that is finer than a pixel.
    function() return any { mandelbulb { iterations = 2, power = 3, scale = 0.5 }, julia { iterations = 3, scale = 0.5 },
      mandelbox { iterations = 1, scale = 0.25 }, menger { iterations = 2 } } end,
    function() return formula { expression = noisy and any(expressions) or "x^2 + 2*y^2 + z^2 - 0.3", size = 1.3 } end,
  } do shapes[#shapes + 1] = make end
  modifiers = {
    function(s) return s:offset { distance = between(-0.05, 0.15) } end,
    function(s) return s:shell { thickness = between(0.03, 0.1) } - box { size = 4, position = { 0, 0, 2 } } end,
    function(s) return s:mirror { axes = any { "x", "yz" } } end,
    function(s) return s:scale(0.6):array { count = { 2, 1, math.random(2) }, spacing = between(0.4, 1) } end,
    function(s) return s:scale(0.6):radial { count = 3 } end,
    function(s) return s:scale(0.3):tile { spacing = { between(0.7, 1.2), 0, any { 0, 0.9 } } } & sphere { radius = 1.6 } end,
    function(s) return s:twist { rate = between(-200, 200) } end,
    function(s) return s:bend { radius = any { -1, 1 } * between(0.25, 1.5) } end,
    function(s) return s:displace { amount = between(-0.1, 0.1), noise = noisy and field(2) or 0.5 } end,
    function(s) return s:paint { region = any(shapes)(), material = { color = vector(0, 1) }, smooth = any { 0, 0.2 } } end,
  }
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

return {
  camera = { position = { 1.5, 2, 4 } },
  lights = { sun { direction = { 1, 3, 2 } } },
  environment = { color = 0.3 },
  objects = { tree(3), tree(3):translate(vector(-1, 1)), chance(0.2) and plane { position = { 0, -1, 0 } } },
}
