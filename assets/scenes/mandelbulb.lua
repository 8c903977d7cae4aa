-- The Mandelbulb, coloured by how near each point's orbit comes to the origin.
local power = param("power", 8, { min = 2, max = 16 })
local iterations = param("iterations", 4, { min = 1, max = 16, step = 1 })

local colors = ramp {
  over = "trap",
  stops = { { 0.5, "#12506c" }, { 0.62, "#2aa6a8" }, { 0.7, "#fbe9bc" }, { 0.8, "#fbb040" }, { 1, "#e85a2c" } },
}

return {
  camera = { position = { 2.6, 2, 3.2 }, target = { 0, 0.03, 0 }, fov = 31 },
  objects = { mandelbulb { power = power, iterations = iterations, material = { color = colors, roughness = 0.45 } } },
  lights = { sun { direction = { -0.4, 1, 1 }, color = "#fff0dc", intensity = 1.4, angle = 5 } },
  environment = { sky = "#b0bce0", ground = "#5a4a54", background = "#141824" },
}
