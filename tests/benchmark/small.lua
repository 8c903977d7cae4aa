-- So little to trace that start-up and writing take all the time.
return {
  objects = { plane { position = { 0, -1, 0 } }, sphere {}, box { size = { 3, 0.4, 1 }, rotation = { 0, 30 * time, 0 } } },
  animation = { duration = 10 },
}
