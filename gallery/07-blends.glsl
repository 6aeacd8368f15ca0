// Ways for two shapes to meet: smooth at the back, chamfered in front, and a morph on the right.
#include <zeroset.glsl>

uniform float size = 0.22;  // slider[0, 0.5]

Surface blend(Surface a, Surface b, int number) {
    switch (number) {
    case 0: return opSmoothUnion(a, b, 1.5 * size);
    case 1: return opSmoothDifference(a, b, size);
    case 2: return opSmoothIntersection(a, b, size);
    case 3: return opMorph(a, b, 0.7 + 0.3 * sin(iTime));
    case 4: return opChamferUnion(a, b, 0.6 * size);
    case 5: return opChamferDifference(a, b, 0.5 * size);
    case 6: return opChamferIntersection(a, b, 0.5 * size);
    default: return opMorph(a, b, 0.3 + 0.3 * sin(iTime));
    }
}

Surface scene(vec3 p) {
    vec3 cell, q = opRotateY(opRepeatLimited(p, vec3(2.3, 0, 3), vec3(4, 1, 2), cell), 0.6);
    Surface slab = paint(sdBox(q, vec3(0.7, 0.3, 0.7)), plastic(vec3(0.02, 0.25, 0.35)));
    Surface ball = paint(sdSphere(q - vec3(0, 0.25, 0), 0.55), plastic(vec3(0.9, 0.5, 0.06)));
    return opUnion(blend(slab, ball, int(cell.x + 4.0 * cell.z)), paint(p.y + 0.3, matte(vec3(0.62, 0.6, 0.57))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0), 20.0, 0.0, 40.0, 16.0);
    addLight(world, sun(vec3(-0.7, 0.9, 0.5), vec3(1, 0.92, 0.8), 0.1));
}
