// Hands a finished picture to OpenGL without leaving the device.

/// `texture` has 8 bits a channel, and writing rounds to the nearest, so every value arrives unchanged.
__kernel void present(__global const uchar4* pixels, __write_only image2d_t texture) {
  const int index = get_global_id(0);
  const int2 size = get_image_dim(texture);
  if (index >= size.x * size.y) return;
  write_imagef(texture, (int2)(index % size.x, index / size.x), convert_float4(pixels[index]) / 255.0f);
}
