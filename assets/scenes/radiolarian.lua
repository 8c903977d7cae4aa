-- A fractal in GLSL, and a film that magnifies it a billion times.
local twist = param("twist", 36, { min = 0, max = 36 })
local pore = param("pore", 0.21, { min = 0.05, max = 0.26 })

-- Each generation maps y to ratio * (y - reach), which leaves the tip of the top spine in place: there is detail at
-- every depth. Uniforms are floats, so these two are numbers that a float holds exactly.
local ratio, reach = 3.5, 1.5
local tip = vec3(0, ratio * reach / (ratio - 1), 0)

local colors = ramp {
  over = "trap",
  stops = { { 0, "#0d6478" }, { 0.2, "#fbefd4" }, { 0.4, "#fbd488" }, { 0.6, "#f7a03c" }, { 0.8, "#e8553a" }, { 1, "#f6b9a0" } },
}
local radiolarian = shader {
  file = "radiolarian.glsl",
  fractal = true,
  size = 2.02 * tip.y,
  values = { ratio = ratio, reach = reach, twist = math.rad(twist), pore = pore },
  material = { color = colors, roughness = 0.3 },
}

local duration = 30
local scale = 1e-9 ^ smoothstep(0, duration, time)
local target = tip * (1 - scale * mix(0.6, 1, scale))
local offset = vec3(0, 0, 8.7):rotate(-20 - 15 * smoothstep(0, 8, time), 10 + 2 * time, 0)

return {
  camera = { position = target + offset * scale, target = target, fov = 30 },
  objects = { radiolarian },
  lights = { sun { direction = { -0.5, 1, 0.8 }, color = "#fff0dc", intensity = 1.5, angle = 6 } },
  environment = { sky = "#a8bce0", ground = "#3c4858", background = "#0c1420" },
  animation = { duration = duration },
}
