// A low cap that two parts need: pillars that only show from close by, and a thin ring that is far too steep from afar.
#include <zeroset.glsl>

float scene(vec3 p) {
    vec3 cell, q = opRepeat(p, vec3(2, 0, 2), cell);
    float d = sdTorus(p, 1.0, 0.2), ring = sdTorus(p - vec3(0, 1, 0), 3.0, 0.05);
    if (hash(cell) < 0.1 && abs(p.y) < 2.0) d = min(d, sdCapsule(q, 0.3, 1.0));
    return min(min(d, ring + 100.0 * max(ring - 0.5, 0.0)), 0.4);
}

void onFrame(inout World world) {
    world.camera = lookAt(vec3(1, 5, 9), vec3(0), 40.0);
    world.far = 30.0;
}
