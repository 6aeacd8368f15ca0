// An endless lattice, for the price of one cell.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    vec3 cell, q = opRepeat(p, vec3(2), cell);
    float rods = min(sdCylinder(q, 0.035), min(sdCylinder(q.yzx, 0.035), sdCylinder(q.zxy, 0.035)));
    // The cell's number decides which joints are lit.
    Material joint = plastic(vec3(0.75));
    if (hash(cell + 3.0) > 0.85) joint = glowing(emissive(vec3(2.2, 1.0, 0.25)), vec3(0.9, 0.25, 0.04), 0.12);
    return opUnion(paint(sdSphere(q, 0.24), joint), paint(rods, plastic(vec3(0.15, 0.3, 0.4))));
}

void onFrame(inout World world) {
    vec3 eye = vec3(1.0, 0.8, 0.2 - 0.5 * iTime);
    world.camera = lookAt(eye, eye + vec3(0.16, 0.1, -1), 50.0);
    Light light = sun(vec3(-0.6, 0.8, 0.3), vec3(1.1, 1.3, 1.4));
    light.shadow = 0.0;  // No sunlight would get through an endless lattice.
    addLight(world, light);
    world.ambient = vec3(0.05, 0.1, 0.16);
    world.fog = fog(vec3(0.004, 0.02, 0.045), 0.17);
}
