// A quaternion Julia set, like pulled toffee.
#include <zeroset.glsl>

uniform vec4 c = vec4(-0.2, 0.6, 0.2, 0.2);  // slider[-1, 1]

Surface scene(vec3 p) {
    vec4 trap;
    float d = sdJulia(p, c + 0.1 * sin(vec4(0.3, 0.4, 0.5, 0.7) * iTime), 9, trap);
    vec3 color = mix(vec3(0.02, 0.2, 0.3), vec3(0.9, 0.75, 0.55), smoothstep(0.2, 0.7, trap.w));
    return paint(d, glossy(color));
}

vec3 onSky(vec3 direction) { return mix(vec3(0.1, 0.02, 0.02), vec3(0.6, 0.2, 0.1), smoothstep(-0.7, 0.3, direction.y)); }

void onFrame(inout World world) {
    world.camera = orbit(vec3(0), 5.0, 20.0 + 6.0 * iTime, 15.0, 28.0);
    addLight(world, sun(vec3(-0.5, 0.8, 0.6), vec3(1.2, 1.15, 1.05), 0.08));
}
