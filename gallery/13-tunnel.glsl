// A tunnel of octahedra, seen along rays that twist and sway. Drag the mouse to steer.
//
// There are no lights: the colour is a palette of how far each ray went and how many steps it took.
#include <zeroset.glsl>

float scene(vec3 p) {
    p += vec3(0.5, 0.5, -0.4 * iTime);
    return sdOctahedron(opRepeat(p, vec3(1, 1, 0.25)), 0.13);
}

vec3 onBend(vec3 p, float t) {
    vec2 mouse = steer();
    return swayRay(twistRay(p, t, 0.2 * mouse.x), t, vec3(0, 0.35, 0), 0.5 * (mouse.y + 1.0));
}

vec3 tint(Hit hit) {
    float phase = 1.0 - exp(-0.06 * hit.distance - 0.004 * hit.steps);
    vec3 mean = vec3(0.53, 0.53, 0.42), swing = vec3(0.47, 0.44, 0.22);
    return srgb(palette(phase, mean, swing, vec3(0.7, 0.62, 0.5), vec3(0.46, 0.38, 0.45)));
}
vec3 onHit(Hit hit, vec3 color) { return tint(hit); }
vec3 onMiss(Hit hit, vec3 color) { return tint(hit); }

void onFrame(inout World world) {
    world.camera = lookAt(vec3(0), vec3(0, 0, -1), 80.0);
    world.maxSteps = 80;  // Part of the look: rays that give up make the haze.
}
