// A corner of the Mandelbox, like a city seen from the air.
#include <zeroset.glsl>

uniform float scale = -1.8;  // slider[-3, -1.5]

Surface scene(vec3 p) {
    vec4 trap;
    float d = sdMandelbox(p, scale, 12, trap);
    return paint(d, plastic(mix(vec3(0.75, 0.3, 0.08), vec3(0.7, 0.7, 0.68), smoothstep(0.2, 0.6, trap.w))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(1, 1.1, 1), 4.2, 35.0 + 3.0 * iTime, 24.0, 38.0);
    addLight(world, sun(vec3(-0.3, 0.6, 0.8), vec3(1.3, 1.1, 0.85), 0.04));
}
