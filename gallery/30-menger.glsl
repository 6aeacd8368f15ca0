// The Menger sponge: a cube with its middle thirds drilled out, again and again.
#include <zeroset.glsl>

uniform int levels = 4;  // slider[0, 6]

Surface scene(vec3 p) {
    // Ivory outside, and redder toward the heart.
    float depth = -sdBox(p, vec3(1));
    Material stone = matte(mix(vec3(0.85, 0.8, 0.7), vec3(0.8, 0.16, 0.04), smoothstep(0.0, 0.12, depth)));
    return opUnion(paint(sdMenger(p, levels), stone), paint(p.y + 1.0, matte(vec3(0.04, 0.11, 0.14))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0.25, -0.1, 0), 7.0, 30.0 + 10.0 * iTime, 22.0, 27.0);
    addLight(world, sun(vec3(-0.25, 0.6, 0.8), vec3(1.25, 1.05, 0.8), 0.05));
}
