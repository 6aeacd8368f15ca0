// An endless lattice, for the price of one cell.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    vec3 cell, q = opRepeat(p, vec3(2), cell);
    float rods = min(sdCylinder(q, 0.035), min(sdCylinder(q.yzx, 0.035), sdCylinder(q.zxy, 0.035)));
    Surface frame = paint(opSmoothUnion(rods, sdSphere(q, 0.2), 0.15), plastic(vec3(0.2, 0.36, 0.45)));
    // The cell's number decides which joints hold a light.
    if (hash(cell + 3.0) < 0.85) return frame;
    Surface bulb = paint(sdSphere(q, 0.1), glowing(emissive(vec3(12, 7, 3)), vec3(2.5, 0.7, 0.1), 0.11));
    return opUnion(opDifference(frame, sdSphere(q, 0.35)), bulb);
}

void onFrame(inout World world) {
    vec3 eye = vec3(1.0, 0.8, 0.2 - 0.5 * iTime);
    world.camera = lookAt(eye, eye + vec3(0.16, 0.1, -1), 50.0);
    Light light = sun(vec3(-0.6, 0.8, 0.3), vec3(1.1, 1.3, 1.4));
    light.shadow = 0.0;  // No sunlight would get through an endless lattice.
    addLight(world, light);
    world.ambient = vec3(0.05, 0.1, 0.16);
    world.fog = fog(vec3(0.004, 0.02, 0.045), 0.2);
}
