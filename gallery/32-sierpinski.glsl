// The Sierpinski tetrahedron, and the lace of its shadow.
#include <zeroset.glsl>

uniform int levels = 5;  // slider[0, 8]

Surface scene(vec3 p) {
    vec3 color = mix(vec3(0.7, 0.08, 0.04), vec3(0.95, 0.65, 0.15), smoothstep(-0.4, 0.9, p.y));
    return opUnion(paint(sdSierpinski(p, levels), plastic(color)), paint(p.y + 1.0 / 3.0, matte(vec3(0.62, 0.6, 0.57))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0.3, 0.15, 0), 5.0, 20.0 + 10.0 * iTime, 22.0, 23.0);
    addLight(world, sun(vec3(-0.8, 0.6, 0.45), vec3(1.2, 1.08, 0.9), 0.01));
}
