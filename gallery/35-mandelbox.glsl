// A wall of the Mandelbox, with its arches and galleries.
#include <zeroset.glsl>

uniform float scale = 2.0;  // slider[2, 3]
uniform int levels = 8;     // slider[4, 14]

Surface scene(vec3 p) {
    vec4 trap;
    float d = sdMandelbox(p, scale, levels, trap);
    return paint(d, matte(mix(vec3(0.6, 0.3, 0.15), vec3(0.75, 0.62, 0.45), smoothstep(0.0, 0.6, trap.w))));
}

void onFrame(inout World world) {
    vec3 target = vec3(1.5 * cos(0.1 * iTime), 4.4, 6);
    world.camera = lookAt(target + vec3(1, 0.2, 2.2), target, 45.0);
    addLight(world, sun(vec3(-0.6, 0.6, 0.5), vec3(1.8, 1.4, 0.95), 0.03));
    world.ambient = vec3(0.2, 0.27, 0.38);
}
