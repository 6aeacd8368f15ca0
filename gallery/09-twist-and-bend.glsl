// A gateway made by moving, turning, scaling, mirroring, twisting and bending boxes.
//
// These operators change the point, and leave the shape's own function as it is.
#include <zeroset.glsl>

uniform float twist = 2.2;  // slider[-4, 4]

Surface scene(vec3 p) {
    Material stone = plastic(vec3(0.8, 0.72, 0.6)), jade = plastic(vec3(0.01, 0.2, 0.25));
    Material brass = metal(vec3(1, 0.55, 0.1), 0.7);

    // Model the right side, and the mirror makes the left.
    vec3 side = opMove(opMirror(p, vec3(1, 0, 0)), vec3(1.4, 1.2, 0));
    Surface pillars = paint(sdRoundBox(opTwist(side, twist), vec3(0.22, 1.2, 0.22), 0.06), jade);
    Surface plinths = paint(sdRoundBox(abs(side) - vec3(0, 1.1, 0), vec3(0.4, 0.12, 0.4), 0.03), stone);

    // A straight beam, as long as half a circle.
    vec3 beam = opBend(opMove(p, vec3(0, 3.8, 0)), -1.0 / 1.4);
    Surface arch = paint(sdRoundBox(beam, vec3(0.5 * PI * 1.4, 0.2, 0.28), 0.04), stone);

    vec3 spun = opRotate(opMove(p, vec3(0, 1.9, 0)), vec3(0, 1, 0.1), iTime + 0.5);
    spun = opRotateZ(opRotateX(spun, 0.62), 0.25 * PI);  // Stand the cube on a corner.
    Surface jewel = opScale(paint(sdBoxFrame(spun / 0.45, vec3(1), 0.22), brass), 0.45);

    Surface dais = paint(sdCylinder(opElongate(p + vec3(0, 0.15, 0), vec3(1.4, 0, 0)), 1.0, 0.15), stone);
    Surface ground = paint(p.y + 0.3, matte(vec3(0.6, 0.22, 0.1)));
    return opUnion(opUnion(opUnion(pillars, plinths), opUnion(arch, jewel)), opUnion(dais, ground));
}

vec3 onSky(vec3 direction) {
    return skyGradient(direction, vec3(0, 0.1, 0.25), vec3(0.35, 0.55, 0.6), vec3(0.4, 0.2, 0.1));
}

void onFrame(inout World world) {
    world.camera = lookAt(vec3(-3.4, 1.5, 8.5), vec3(0.9, 1.7, 0), 34.0);
    addLight(world, sun(vec3(-0.9, 0.45, 0.3), vec3(1.7, 1.4, 1.05), 0.015));
    world.fog = fog(vec3(0.75, 0.65, 0.55), 0.006, 3.0);
}
