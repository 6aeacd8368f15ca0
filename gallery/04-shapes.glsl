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
    case 6: return sdBox(p + vec3(0, 0.08, 0), vec3(0.42));
    case 7: return sdRoundBox(p + vec3(0, 0.06, 0), vec3(0.44), 0.14);
    case 8: return sdBoxFrame(p + vec3(0, 0.06, 0), vec3(0.44), 0.1);
    case 9: return sdOctahedron(p - vec3(0, 0.08, 0), 0.58);
    case 10: return sdPyramid(base, 0.5, 0.9);
    case 11: return opIntersection(sdGyroid(p, 0.55, 0.04), sdSphere(p, 0.52));
    case 12: return sdSphere(p, 0.5);
    case 13: return sdEllipsoid(base - vec3(0, 0.3, 0), vec3(0.62, 0.3, 0.4));
    case 14: return sdTorus(base - vec3(0, 0.18, 0), 0.42, 0.18);
    case 15: return sdCappedTorus((base - vec3(0, 0.34, 0)).xzy, 0.4, 0.14, 2.1);
    case 16: return sdWedge(base - vec3(0, 0.2, 0), 0.56, 0.2, 2.5);
    default: return sdRamp(base - vec3(0, 0.3, 0), vec3(0.5, 0.3, 0.35));
    }
}

Surface scene(vec3 p) {
    vec3 cell, q = opRepeatLimited(p, vec3(1.7, 0, 2.2), vec3(6, 1, 3), cell);
    vec3 color = palette(0.085 * cell.x + 0.05 * cell.z, vec3(0.5, 0.36, 0.3), vec3(0.42, 0.28, 0.25), vec3(1), vec3(0, 0.72, 0.55));
    Surface piece = paint(solid(opRotateY(q, -0.5), int(cell.x + 6.0 * cell.z)), plastic(color));
    return opUnion(piece, paint(sdPlane(p, vec3(0, 1, 0), 0.5), matte(vec3(0.62, 0.6, 0.57))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0, -0.2, 0.1), 20.0, 0.0, 42.0, 18.0);
    addLight(world, sun(vec3(-0.7, 0.9, 0.5), vec3(1, 0.92, 0.8), 0.1));
}
