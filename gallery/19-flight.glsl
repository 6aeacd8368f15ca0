// A camera that flies along a path of keys, through a lens with depth of field.
#include <zeroset.glsl>

uniform float aperture = 0.08;  // slider[0, 0.3]

Surface scene(vec3 p) {
    vec3 cell, q = opRepeatLimited(p, vec3(1.5, 0, 1.5), vec3(15, 1, 15), cell);
    float head = sdSphere(q - vec3(0, 0.95, 0), 0.2), collar = sdTorus(q - vec3(0, 0.72, 0), 0.14, 0.04);
    float body = opSmoothUnion(sdCone(q, 0.24, 1.1), sdCylinder(q, 0.3, 0.08) - 0.04, 0.15);
    bool chosen = cell.xz == vec2(7);
    Surface pawn = paint(min(min(head, collar), body), plastic(chosen ? vec3(0.7, 0.02, 0.01) : vec3(0.8, 0.75, 0.65)));
    vec3 board = mix(vec3(0.01, 0.025, 0.04), vec3(0.1, 0.17, 0.2), checker(p.xz / 1.5 + 0.5));
    return opUnion(pawn, paint(p.y, matte(board)));
}

void onFrame(inout World world) {
    CameraPath path = cameraPath(iTime);
    addKey(path, 0.0, lookAt(vec3(1.9, 1.9, 4.6), vec3(0, 0.6, 0), 24.0));
    addKey(path, 3.0, lookAt(vec3(4, 1.5, -1), vec3(0, 0.7, 0), 30.0));
    addKey(path, 6.0, lookAt(vec3(-2, 3, -5), vec3(0, 0.6, 0), 35.0));
    addKey(path, 9.0, lookAt(vec3(-6, 8, 3), vec3(0), 40.0));
    world.camera = depthOfField(followPath(path), aperture);
    addLight(world, sun(vec3(-0.8, 0.6, 0.3), vec3(1.4, 1.15, 0.85)));
    world.fog = fog(vec3(0.62, 0.68, 0.76), 0.004, 5.0);
}
