// A picture whose red is its u and whose green is its v.
void mainImage(out vec4 color, in vec2 pixel) { color = vec4(pixel / iResolution.xy, 0, 1); }
