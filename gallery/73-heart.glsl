// Taubin's heart, with z up. Its gradient vanishes all around its middle, and yet no seam shows there.
#include <zeroset.glsl>

float equation(vec3 p) {
    float x = p.x, y = p.y, z = p.z;
    return pow(x * x + 2.25 * y * y + z * z - 1.0, 3.0) - (x * x + 0.1125 * y * y) * pow(z, 3.0);
}

Material onMaterial(Hit hit) {
    return plastic(hit.material.id == POSITIVE_SIDE ? vec3(0.75, 0.03, 0.07) : vec3(0.9, 0.7, 0.6));
}

vec3 onSky(vec3 direction) { return mix(vec3(0.012, 0.015, 0.03), vec3(0.05, 0.06, 0.1), 0.5 + 0.5 * direction.z); }

void onFrame(inout World world) {
    float turn = 0.45 + 0.2 * iTime;
    world.clip = clipBox(1.3);
    world.camera = lookAt(vec3(4.8 * sin(turn), -4.8 * cos(turn), 0.9), vec3(0, 0, 0.1), 35.0);
    world.camera.up = vec3(0, 0, 1);
    mat3 view = cameraAxes(world.camera);
    addLight(world, sun(view * vec3(-0.5, 0.7, 0.6), vec3(1.0, 0.92, 0.8)));
    addLight(world, sun(view * vec3(0.8, -0.1, 0.5), vec3(0.25, 0.32, 0.45), 0.15));
    world.ambient = vec3(0.25);
}
