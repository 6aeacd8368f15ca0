// The Cayley cubic: four nodes, the most that a cubic surface can have, at the corners of a tetrahedron.
#include <zeroset.glsl>

float equation(vec3 p) {
    float x = p.x, y = p.y, z = p.z;
    return x * x + y * y - x * x * z + y * y * z + z * z - 1.0;
}

Material onMaterial(Hit hit) {
    return plastic(hit.material.id == POSITIVE_SIDE ? vec3(0.12, 0.5, 0.35) : vec3(0.9, 0.75, 0.45));
}

vec3 onSky(vec3 direction) { return mix(vec3(0.012, 0.015, 0.03), vec3(0.05, 0.06, 0.1), 0.5 + 0.5 * direction.y); }

void onFrame(inout World world) {
    world.clip = clipBall(3.2);
    world.camera = orbit(vec3(0), 11.0, 62.0 + 10.0 * iTime, 18.0, 35.0);
    mat3 view = cameraAxes(world.camera);
    addLight(world, sun(view * vec3(-0.5, 0.7, 0.6), vec3(1.0, 0.92, 0.8)));
    addLight(world, sun(view * vec3(0.8, -0.1, 0.5), vec3(0.25, 0.32, 0.45), 0.15));
    world.ambient = vec3(0.25);
}
