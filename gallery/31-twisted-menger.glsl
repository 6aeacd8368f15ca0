// Menger sponges end to end, twisted into a corridor.
#include <zeroset.glsl>

uniform float twist = 0.3;  // slider[-1, 1]

Surface scene(vec3 p) {
    vec3 q = opRepeat(opTwist(p.xzy, twist), vec3(0, 2, 0));
    vec4 trap;
    float sponge = sdMenger(q, 4, trap);
    return paint(sponge, plastic(mix(vec3(0.75, 0.7, 0.62), vec3(0.05, 0.25, 0.3), smoothstep(0.5, 0.9, trap.w))));
}

void onFrame(inout World world) {
    vec3 eye = vec3(0.06, 0.03, 0.3 - 0.3 * iTime);
    world.camera = lookAt(eye, eye + vec3(-0.2, -0.05, -1), 70.0);
    addLight(world, lamp(vec3(0, 0, eye.z - 2.2), vec3(1, 0.45, 0.15), 0.03));
    addLight(world, lamp(eye + vec3(-0.1, 0.1, -0.2), vec3(0.06, 0.1, 0.13), 0.03));
    world.ambient = vec3(0.1, 0.16, 0.22);
    world.fog = fog(vec3(0.5, 0.25, 0.1), 0.08);
}
