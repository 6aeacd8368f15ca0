// A corner of the Mandelbox, with its vaults and galleries.
#include <zeroset.glsl>

uniform float scale = 2.0;  // slider[2, 3]

Surface scene(vec3 p) {
    vec4 trap;
    float d = sdMandelbox(p, scale, 11, trap);
    return paint(d, plastic(mix(vec3(0.6, 0.25, 0.08), vec3(0.78, 0.7, 0.58), smoothstep(0.1, 0.6, trap.w))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(4.6, 4.6, 5), 5.5, 32.0 + 3.0 * iTime, 16.0, 42.0);
    addLight(world, sun(vec3(-0.5, 0.5, 0.7), vec3(1.5, 1.25, 0.95), 0.04));
}
