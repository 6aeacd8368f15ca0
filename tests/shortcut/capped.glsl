// A low cap that every part needs: pillars that only show from close by, a thin ring that is far too steep from afar,
// and a steep egg that is blended with a true distance.
#include <zeroset.glsl>

float scene(vec3 p) {
    vec3 cell, q = opRepeat(p, vec3(2, 0, 2), cell);
    float d = sdTorus(p, 1.0, 0.2), ring = sdTorus(p - vec3(0, 1, 0), 3.0, 0.05);
    if (hash(cell) < 0.1 && abs(p.y) < 2.0) d = min(d, sdCapsule(q, 0.3, 1.0));
    float egg = length((p - vec3(-2, 2, 3)) / vec3(0.2, 0.3, 0.2)) - 1.0;
    d = min(d, opSmoothUnion(sdBox(p - vec3(-2, 0, 3), vec3(1, 0.1, 1)), egg, 0.1));
    return min(min(d, ring + 100.0 * max(ring - 0.5, 0.0)), 0.2);
}

void onFrame(inout World world) {
    world.camera = lookAt(vec3(1, 5, 9), vec3(0), 40.0);
    world.far = 30.0;
}
