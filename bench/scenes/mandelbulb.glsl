// The scene form of the baseline's mandelbulb.glsl: the same geometry, camera and lights.
#include <zeroset.glsl>

float shape(vec3 p) {
    vec3 z = p;
    float slope = 1.0, r = length(z);
    for (int i = 0; i < 8 && r < 2.0; i++) {
        float polar = 8.0 * acos(clamp(z.y / r, -1.0, 1.0)), around = 8.0 * atan(z.x, z.z);
        slope = 8.0 * pow(r, 7.0) * slope + 1.0;
        z = p + pow(r, 8.0) * vec3(sin(polar) * sin(around), cos(polar), sin(polar) * cos(around));
        r = length(z);
    }
    return 0.5 * log(r) * r / slope;
}

Surface scene(vec3 p) {
    vec3 albedo = 0.5 + 0.4 * cos(7.0 * length(p) + vec3(0.0, 0.9, 1.8));
    return paint(shape(p), phong(albedo, 0.3, 32.0, 0.0));
}

const vec3 SKY = vec3(0.02, 0.025, 0.04);

vec3 onSky(vec3 direction) { return SKY; }

void onFrame(inout World world) {
    world.camera = lookAt(vec3(1.6, 1.1, 1.9), vec3(0.0), 2.0 * degrees(atan(1.0 / 2.0)));
    addLight(world, sun(vec3(0.6, 0.8, 0.5), vec3(1), 1.0 / 24.0));
    world.ambient = vec3(0.3);
    world.fog = fog(SKY, 0.004);
}
