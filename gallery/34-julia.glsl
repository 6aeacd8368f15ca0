// A quaternion Julia set, cut open.
#include <zeroset.glsl>

uniform vec4 c = vec4(-0.35, 0.6, 0.2, 0);  // slider[-1, 1]
uniform float cut = 0.0;                  // slider[0, 1.2]

Surface scene(vec3 p) {
    p = opRotateZ(p, 0.85);
    vec4 trap;
    float d = sdJulia(p, c + 0.1 * sin(vec4(0.3, 0.4, 0.5, 0.7) * iTime), 8, trap);
    Surface set = paint(d, glossy(mix(vec3(0.005, 0.06, 0.15), vec3(0.02, 0.3, 0.38), smoothstep(0.1, 0.8, trap.w))));
    // With c.zw at 0, the cut at z = 0 shows the familiar Julia set of complex numbers.
    vec3 flesh = mix(vec3(0.9, 0.7, 0.35), vec3(0.7, 0.05, 0.02), smoothstep(0.0, 0.5, trap.w));
    return opIntersection(set, paint(p.z - cut, plastic(flesh)));
}

vec3 onSky(vec3 direction) {
    return mix(vec3(0.01, 0.012, 0.02), vec3(0.2, 0.22, 0.3), smoothstep(-0.7, 0.9, direction.y));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0, 0, -0.2), 5.0, 40.0 * cos(0.2 * iTime), 42.0, 23.0);
    addLight(world, sun(vec3(-0.6, 0.6, 0.5), vec3(1.4, 1.3, 1.15), 0.08));
    world.ambient = vec3(0.25, 0.28, 0.35);
}
