// How tutorials draw an army, in three steps: a grid of colours, discs, and spheres from slices.
#include <zeroset.glsl>

const int SLICES = 14;
const float RADIUS = 0.4;

void mainImage(out vec4 color, in vec2 pixel) {
    int panel = int(3.0 * pixel.x / iResolution.x);
    vec3 eye = vec3(0, 3, -iTime), light = vec3(0.02);
    Ray ray = cameraRay(lookAt(eye, eye + vec3(0, -0.4, -1), 55.0), pixel, iResolution.xy);

    // Each plane cuts the spheres in discs. The first two panels stop at the widest.
    for (int slice = 0; slice < (panel == 2 ? SLICES : 1); slice++) {
        float height = panel == 2 ? RADIUS * (1.0 - 2.0 * (float(slice) + 0.5) / float(SLICES)) : 0.0;
        vec2 p = ray.origin.xz + ray.direction.xz * (height - ray.origin.y) / ray.direction.y;
        vec3 within = vec3(fract(p) - 0.5, height);
        if (panel == 0 || length(within) < RADIUS) {
            light = palette(panel == 2 ? float(slice) / float(SLICES) : hash(p), vec3(0, 0.2, 0.45));
            break;
        }
    }
    if (ray.direction.y >= 0.0) light = daylight(ray.direction);
    color = vec4(pow(light, vec3(1.0 / 2.2)), 1);
}
