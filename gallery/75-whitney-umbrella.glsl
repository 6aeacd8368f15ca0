// The Whitney umbrella. Its handle is a bare line, along which the function touches zero and keeps its sign.
#include <zeroset.glsl>

float equation(vec3 p) { return p.x * p.x - p.z * p.z * p.y; }

Material onMaterial(Hit hit) {
    return plastic(hit.material.id == POSITIVE_SIDE ? vec3(0.9, 0.55, 0.15) : vec3(0.1, 0.4, 0.6));
}

vec3 onSky(vec3 direction) { return mix(vec3(0.012, 0.015, 0.03), vec3(0.05, 0.06, 0.1), 0.5 + 0.5 * direction.y); }

void onFrame(inout World world) {
    world.clip = clipBall(1.6);
    world.camera = orbit(vec3(0), 6.0, 52.0 + 10.0 * iTime, 26.0, 35.0);
    mat3 view = cameraAxes(world.camera);
    addLight(world, sun(view * vec3(-0.5, 0.7, 0.6), vec3(1.0, 0.92, 0.8)));
    addLight(world, sun(view * vec3(0.8, -0.1, 0.5), vec3(0.25, 0.32, 0.45), 0.15));
    world.ambient = vec3(0.25);
}
