// The Mandelbulb, coloured by where each point's orbit passes.
#include <zeroset.glsl>

uniform float power = 8.0;  // slider[2, 12]

Surface scene(vec3 p) {
    vec4 trap;
    float d = sdMandelbulb(p, power, 4, trap);
    vec3 color = mix(vec3(0.25, 0.01, 0.02), vec3(0.9, 0.35, 0.06), smoothstep(0.55, 0.9, trap.w));
    color = mix(color, vec3(0.9, 0.85, 0.7), smoothstep(0.85, 1.05, trap.w));
    return paint(d, plastic(color));
}

vec3 onSky(vec3 direction) {
    return mix(vec3(0.003, 0.006, 0.015), vec3(0.02, 0.06, 0.1), smoothstep(-0.7, 0.1, direction.y));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0), 4.5, 20.0 + 6.0 * iTime, 25.0, 31.0);
    addLight(world, sun(vec3(-0.5, 0.8, 0.6), vec3(1.4, 1.2, 0.95), 0.05));
    addLight(world, sun(vec3(1, 0.1, -0.5), vec3(0.3, 0.6, 1.1), 0.1));
    world.ambient = vec3(0.2, 0.22, 0.3);
}
