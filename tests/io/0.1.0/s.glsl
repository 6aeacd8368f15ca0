// Red is the column, green the row from the bottom, and blue the frame.
uniform float k = 1.0;
void mainImage(out vec4 c, in vec2 p) { c = vec4(mod(k * vec3(floor(p), iFrame), 256.0) / 255.0, 1); }
