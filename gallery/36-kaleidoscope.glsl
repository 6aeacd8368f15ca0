// A kaleidoscopic fractal: mirror, turn and enlarge, over and over. Every slider makes a new one.
#include <zeroset.glsl>

uniform float scale = 1.8;  // slider[1.5, 3]
uniform float angle = 0.3;  // slider[-0.5, 0.5]
uniform float lean = 0.0;   // slider[-0.5, 0.5]

Surface scene(vec3 p) {
    Kaleidoscope fold = kaleidoscope(5);  // The mirrors of an icosahedron.
    fold.scale = scale;
    fold.turn = rotation(vec3(0, 1, 0), angle + 0.1 * sin(0.3 * iTime));
    fold.offset.x += lean;

    vec4 trap;
    float d = sdKaleidoscope(p, fold, 8, trap);
    vec3 color = mix(vec3(0.3, 0.01, 0.08), vec3(0.95, 0.7, 0.55), smoothstep(0.62, 0.86, length(p)));
    return paint(d, matte(color * mix(vec3(1, 0.55, 0.4), vec3(1), smoothstep(0.0, 0.1, trap.x))));
}

vec3 onSky(vec3 direction) {
    return mix(vec3(0.003, 0.015, 0.015), vec3(0.02, 0.09, 0.08), smoothstep(-0.7, 0.1, direction.y));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0), 4.0, 20.0 + 6.0 * iTime, 20.0, 27.0);
    addLight(world, sun(vec3(-0.5, 0.7, 0.7), vec3(1.3, 1.2, 1.05), 0.05));
    world.ambient = vec3(0.3, 0.3, 0.36);
}
