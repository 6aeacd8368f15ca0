// An endless lattice, for the price of one cell.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    vec3 cell, q = opRepeat(p, vec3(2), cell);
    float rods = min(sdCylinder(q, 0.045), min(sdCylinder(q.yzx, 0.045), sdCylinder(q.zxy, 0.045)));
    // Each cell's number picks its colour.
    vec3 color = hash(cell) < 0.2 ? vec3(0.85, 0.15, 0.03) : vec3(0.8, 0.78, 0.72);
    return opSmoothUnion(paint(sdSphere(q, 0.26), plastic(color)), paint(rods, plastic(vec3(0.05, 0.12, 0.16))), 0.1);
}

void onFrame(inout World world) {
    vec3 eye = vec3(0.9, 0.8, 0.6 - 0.5 * iTime);
    world.camera = lookAt(eye, eye + vec3(0.35, 0.2, -1), 55.0);
    Light light = sun(vec3(-0.5, 0.8, 0.4), vec3(1, 0.9, 0.75));
    light.shadow = 0.0;  // No sunlight would get through an endless lattice.
    addLight(world, light);
    world.ambient = vec3(0.2, 0.3, 0.36);
    world.fog = fog(vec3(0.3, 0.5, 0.58), 0.09);
}
