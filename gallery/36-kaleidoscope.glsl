// A kaleidoscopic fractal: mirror, turn and enlarge, over and over. Every slider makes a new one.
#include <zeroset.glsl>

uniform float scale = 2.0;  // slider[1.4, 3]
uniform float angle = 0.2;  // slider[-1, 1]
uniform float lean = 0.0;   // slider[-0.5, 0.5]

Surface scene(vec3 p) {
    Kaleidoscope fold = kaleidoscope(5);  // The mirrors of an icosahedron.
    fold.scale = scale;
    fold.turn = rotation(vec3(1, 0, 0), angle + 0.1 * sin(0.3 * iTime));
    fold.offset.x += lean;

    vec4 trap;
    float d = sdKaleidoscope(p, fold, 6, trap);
    return paint(d, plastic(mix(vec3(0.02, 0.15, 0.3), vec3(0.9, 0.8, 0.6), smoothstep(0.75, 0.98, length(p)))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0), 4.5, 20.0 + 6.0 * iTime, 20.0, 28.0);
    addLight(world, sun(vec3(-0.6, 0.7, 0.6), vec3(1.3, 1.15, 0.95), 0.05));
}
