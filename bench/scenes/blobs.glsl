// The scene form of the baseline's blobs.glsl: the same geometry, camera and lights.
#include <zeroset.glsl>

float melt(float a, float b, float k) {
    float h = max(k - abs(a - b), 0.0) / k;
    return min(a, b) - 0.25 * k * h * h;
}

float shape(vec3 p) {
    float d = 1e3;
    for (int i = 0; i < 512; i++) {
        float a = 6.2831853 * float(i) / 512.0, spin = 97.0 * a + iTime;
        float reach = 2.0 + 0.8 * cos(5.0 * a) + 0.25 * cos(spin);
        vec3 centre = vec3(reach * cos(2.0 * a), 1.3 + 0.8 * sin(5.0 * a) + 0.25 * sin(spin), reach * sin(2.0 * a));
        d = melt(d, length(p - centre) - 0.11, 0.12);
    }
    return min(d, p.y);
}

Surface scene(vec3 p) {
    vec3 albedo = p.y < 0.002 ? vec3(0.35) : 0.5 + 0.4 * cos(1.5 * p.y + vec3(0.0, 2.0, 4.0));
    return paint(shape(p), phong(albedo, 0.3, 32.0, 0.0));
}

const vec3 SKY = vec3(0.5, 0.6, 0.75);

vec3 onSky(vec3 direction) { return SKY; }

void onFrame(inout World world) {
    world.camera = lookAt(vec3(3.2, 4.6, 5.0), vec3(0.0, 0.7, 0.0), 2.0 * degrees(atan(1.0 / 2.2)));
    addLight(world, sun(vec3(0.6, 0.8, 0.5), vec3(1), 1.0 / 24.0));
    world.ambient = vec3(0.3);
    world.fog = fog(SKY, 0.04);
}
