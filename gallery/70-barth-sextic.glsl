// The Barth sextic, which has 65 nodes: as many as a surface of degree six can.
#include <zeroset.glsl>

float equation(vec3 p) {
    const float golden = 1.618033989, g2 = golden * golden;
    vec3 s = p * p;
    float shell = s.x + s.y + s.z - 1.0;
    return 4.0 * (g2 * s.x - s.y) * (g2 * s.y - s.z) * (g2 * s.z - s.x) - (1.0 + 2.0 * golden) * shell * shell;
}

Material onMaterial(Hit hit) {
    vec3 outer = mix(vec3(0.65, 0.03, 0.04), vec3(1, 0.6, 0.1), smoothstep(0.7, 1.6, length(hit.position)));
    return plastic(hit.material.id == POSITIVE_SIDE ? vec3(0.1, 0.45, 0.6) : outer);
}

vec3 onSky(vec3 direction) { return mix(vec3(0.012, 0.015, 0.03), vec3(0.05, 0.06, 0.1), 0.5 + 0.5 * direction.y); }

void onFrame(inout World world) {
    world.camera = orbit(vec3(0), 7.0, 38.0 + 10.0 * iTime, 23.0, 35.0);
    mat3 view = cameraAxes(world.camera);
    addLight(world, sun(view * vec3(-0.7, 0.6, 0.45), vec3(1.3, 1.2, 1.05)));
    addLight(world, sun(view * vec3(0.8, -0.1, 0.5), vec3(0.25, 0.32, 0.45), 0.15));
    world.ambient = vec3(0.14);
}
