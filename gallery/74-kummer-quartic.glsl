// A Kummer quartic. While mu squared is between 1 and 3, all 16 of its nodes are real.
#include <zeroset.glsl>

uniform float muSquared = 1.5;  // slider[0.4, 2.9]

float equation(vec3 p) {
    float lambda = (3.0 * muSquared - 1.0) / (3.0 - muSquared), sphere = dot(p, p) - muSquared;
    // The product of the four faces of a tetrahedron.
    float faces = (pow(1.0 - p.z, 2.0) - 2.0 * p.x * p.x) * (pow(1.0 + p.z, 2.0) - 2.0 * p.y * p.y);
    return sphere * sphere - lambda * faces;
}

Material onMaterial(Hit hit) {
    return plastic(hit.material.id == POSITIVE_SIDE ? vec3(0.85, 0.4, 0.1) : vec3(0.35, 0.2, 0.6));
}

vec3 onSky(vec3 direction) { return mix(vec3(0.012, 0.015, 0.03), vec3(0.05, 0.06, 0.1), 0.5 + 0.5 * direction.y); }

void onFrame(inout World world) {
    world.clip = clipBall(2.8);
    world.camera = orbit(vec3(0), 9.6, 25.0 + 10.0 * iTime, 20.0, 35.0);
    mat3 view = cameraAxes(world.camera);
    addLight(world, sun(view * vec3(-0.5, 0.7, 0.6), vec3(1.0, 0.92, 0.8)));
    addLight(world, sun(view * vec3(0.8, -0.1, 0.5), vec3(0.25, 0.32, 0.45), 0.15));
    world.ambient = vec3(0.25);
}
