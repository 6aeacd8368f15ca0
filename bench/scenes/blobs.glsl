// The scene form of the baseline's blobs.glsl: the same geometry, camera and lights.
#include <zeroset.glsl>

// blobs-mix.glsl and knot.glsl change these.
#ifndef LONGER
#define LONGER 1
#endif

float melt(float a, float b, float k) {
#ifdef MIX_SPELLING
    float h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
    return mix(b, a, h) - k * h * (1.0 - h);
#else
    float h = max(k - abs(a - b), 0.0) / k;
    return min(a, b) - 0.25 * k * h * h;
#endif
}

float shape(vec3 p) {
    float d = 1e3;
    for (int i = 0; i < 512 * LONGER; i++) {
        float a = 6.2831853 * float(i) / 512.0, spin = 97.0 * a + iTime, around = 2.0 * a / float(LONGER);
        float lobe = float(5 * LONGER | 1) * a / float(LONGER);
        float reach = 2.0 * float(LONGER) + 0.8 * cos(lobe) + 0.25 * cos(spin);
        vec3 centre = vec3(reach * cos(around), 1.3 + 0.8 * sin(lobe) + 0.25 * sin(spin), reach * sin(around));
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
    vec3 nearSide = vec3(3.2, 0.0, 5.0) * (0.337 * float(LONGER - 1));
    world.camera = lookAt(nearSide + vec3(3.2, 4.6, 5.0), nearSide + vec3(0.0, 0.7, 0.0), 2.0 * degrees(atan(1.0 / 2.2)));
    addLight(world, sun(vec3(0.6, 0.8, 0.5), vec3(1), 1.0 / 24.0));
    world.ambient = vec3(0.3);
    world.fog = fog(SKY, 0.04);
}
