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
    Surface all = paint(p.y + 0.3, matte(vec3(0.6, 0.56, 0.5)));
    for (int i = 0; i < 8; i++) {
        vec3 q = opRotateY(p - vec3(2.1 * (i % 4 - 1.5), 0, 2.8 * (i / 4 - 0.5)), 0.6);
        Surface slab = paint(sdBox(q, vec3(0.65, 0.3, 0.65)), plastic(vec3(0.01, 0.13, 0.25)));
        float sphere = i % 4 < 2 ? sdSphere(q - vec3(0, 0.45, 0), 0.5) : sdSphere(q, 0.72);
        Surface ball = paint(sphere, plastic(vec3(0.9, 0.3, 0.03)));
        all = opUnion(all, blend(slab, ball, i));
    }
    return all;
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0, 0.1, 0), 20.0, 0.0, 38.0, 15.2);
    addLight(world, sun(vec3(-0.7, 0.9, 0.5), vec3(1.2, 1.08, 0.9), 0.08));
}
