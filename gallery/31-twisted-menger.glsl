// Menger sponges end to end, twisted into a corridor.
#include <zeroset.glsl>

uniform float twist = 0.5;  // slider[-1, 1]

Surface scene(vec3 p) {
    vec3 q = opRepeat(opTwist(p.xzy, twist), vec3(0, 2, 0));
    return paint(sdMenger(q, 4), plastic(vec3(0.7, 0.66, 0.6)));
}

void onFrame(inout World world) {
    vec3 eye = vec3(0.05, 0.03, -0.2 - 0.3 * iTime);
    world.camera = lookAt(eye, eye + vec3(-0.16, -0.03, -1), 55.0);
    addLight(world, lamp(vec3(0, 0, eye.z - 1.8), vec3(0.9, 0.33, 0.08), 0.03));
    addLight(world, lamp(eye + vec3(0.1, 0.15, -0.1), vec3(0.02, 0.06, 0.09), 0.03));
    world.ambient = vec3(0.02, 0.05, 0.08);
    world.fog = fog(vec3(0.03, 0.06, 0.09), 0.1);
}
