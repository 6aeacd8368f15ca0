// The scene form of the baseline's barth.glsl: the same geometry, camera and lights.
#include <zeroset.glsl>

float equation(vec3 p) {
    const float golden = 1.618033989, g2 = golden * golden;
    vec3 s = p * p;
    float shell = s.x + s.y + s.z - 1.0;
    return 4.0 * (g2 * s.x - s.y) * (g2 * s.y - s.z) * (g2 * s.z - s.x) - (1.0 + 2.0 * golden) * shell * shell;
}

Material onMaterial(Hit hit) {
    return phong(0.5 + 0.4 * cos(2.5 * length(hit.position) + vec3(3, 4, 5)), 0.3, 32.0, 0.0);
}

vec3 onSky(vec3 direction) { return vec3(0.02, 0.025, 0.04); }

void onFrame(inout World world) {
    world.camera = lookAt(vec3(3.0, 2.1, 3.8), vec3(0), 2.0 * degrees(atan(1.0 / 2.2)));
    addLight(world, sun(vec3(0.6, 0.8, 0.5), vec3(1), 1.0 / 24.0));
    world.ambient = vec3(0.3);
}
