// Every solid in the library.
#include <zeroset.glsl>

float solid(vec3 p, int number) {
    vec3 base = p + vec3(0, 0.5, 0);  // Cones and pyramids stand on y = 0.
    switch (number) {
    case 0: return sdCylinder(p, 0.42, 0.5);
    case 1: return sdCapsule(p - vec3(0, 0.1, 0), 0.3, 0.3);
    case 2: return sdCone(base, 0.5, 1.2);
    case 3: return sdCappedCone(base, 0.52, 0.28, 0.9);
    case 4: return sdPrism(p, 6, 0.48, 0.5);
    case 5: return sdLink(p - vec3(0, 0.14, 0), 0.25, 0.27, 0.12);
    case 6: return sdCylinder(p, vec3(0, -0.05, -0.2), vec3(0, -0.05, 0.2), 0.45);
    case 7: return sdBox(p + vec3(0, 0.1, 0), vec3(0.4));
    case 8: return sdRoundBox(p + vec3(0, 0.08, 0), vec3(0.42), 0.14);
    case 9: return sdBoxFrame(p + vec3(0, 0.08, 0), vec3(0.42), 0.1);
    case 10: return sdOctahedron(p - vec3(0, 0.08, 0), 0.58);
    case 11: return sdPyramid(base, 0.48, 0.9);
    case 12: return sdTetrahedron(base - vec3(0, 0.23, 0), 0.69);
    case 13: return opIntersection(sdGyroid(p, 0.55, 0.04), sdSphere(p, 0.52));
    case 14: return sdSphere(p, 0.5);
    case 15: return sdEllipsoid(base - vec3(0, 0.3, 0), vec3(0.6, 0.3, 0.4));
    case 16: return sdTorus(base - vec3(0, 0.18, 0), 0.4, 0.18);
    case 17: return sdTorus(base - vec3(0, 0.32, 0), 0.24, 0.32);
    case 18: return sdCappedTorus((base - vec3(0, 0.34, 0)).xzy, 0.4, 0.14, 2.1);
    case 19: return sdWedge(base - vec3(0, 0.2, 0), 0.54, 0.2, 2.5);
    default: return sdRamp(base - vec3(0, 0.3, 0), vec3(0.45, 0.3, 0.35));
    }
}

vec3 rainbow(float t) {
    return srgb(palette(t, vec3(0.55, 0.47, 0.42), vec3(0.42, 0.22, 0.25), vec3(1), vec3(0.85, 0.66, 0.4)));
}

Surface scene(vec3 p) {
    Surface all = paint(sdPlane(p, vec3(0, 1, 0), 0.5), matte(vec3(0.6, 0.56, 0.5)));
    for (int i = 0; i < 21; i++) {
        vec3 place = vec3(1.5 * (i % 7 - 3), 0, 2.2 * (i / 7 - 1));
        all = opUnion(all, paint(solid(opRotateY(p - place, -0.5), i), plastic(rainbow(0.11 * (i % 7)))));
    }
    return all;
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0, -0.1, 0.1), 24.0, 0.0, 44.0, 16.0);
    addLight(world, sun(vec3(-0.7, 0.9, 0.5), vec3(1.2, 1.08, 0.9), 0.08));
}
