// The Sierpinski tetrahedron, and the lace of its shadow.
#include <zeroset.glsl>

uniform int levels = 4;  // slider[0, 8]

Surface scene(vec3 p) {
    vec3 color = mix(vec3(0.7, 0.08, 0.04), vec3(0.95, 0.5, 0.06), smoothstep(-0.4, 0.9, p.y));
    return opUnion(paint(sdSierpinski(p, levels), plastic(color)), paint(p.y + 1.0 / 3.0, matte(vec3(0.6, 0.56, 0.5))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0.45, 0.18, 0), 5.0, 8.0 + 10.0 * iTime, 20.0, 22.0);
    addLight(world, sun(vec3(-0.8, 0.5, 0.35), vec3(1.5, 1.3, 1.05), 0.0));  // No softness: hard shadows.
}
