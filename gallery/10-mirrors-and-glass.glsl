// Mirrors and glass on a chequered floor.
#include <zeroset.glsl>

uniform float ior = 1.5;  // slider[1, 2.4]

const int FLOOR = 1;

Surface scene(vec3 p) {
    Surface all = paint(p.y, tagged(glossy(vec3(1)), FLOOR));
    all = opUnion(all, paint(sdSphere(p - vec3(-1.7, 1.2, -1.4), 1.2), mirror(vec3(0.9))));
    all = opUnion(all, paint(sdSphere(p - vec3(0.3, 0.9, 0.8), 0.9), glass(vec3(0.95, 1, 0.98), ior)));
    float ring = sdTorus(opRotateY(p - vec3(2.2, 1.1, -1.3), -0.5).xzy, 0.8, 0.3);
    all = opUnion(all, paint(ring, mirror(vec3(1, 0.6, 0.2))));
    return opUnion(all, paint(sdSphere(p - vec3(-1.5, 0.4, 1.5), 0.4), glossy(vec3(0.7, 0.03, 0.02))));
}

// This hook knows how wide a pixel is at the hit, so the squares can fade to grey before they shimmer.
Material onMaterial(Hit hit) {
    if (hit.material.id != FLOOR) return hit.material;
    return glossy(mix(vec3(0.01, 0.02, 0.035), vec3(0.6, 0.55, 0.48), checker(hit.position.xz, hit.footprint)));
}

vec3 onSky(vec3 direction) {
    float up = smoothstep(-0.03, 0.25, direction.y);
    float clouds = smoothstep(0.5, 0.8, fbm(1.5 * direction.xz / (abs(direction.y) + 0.2), 4));
    return mix(daylight(direction) * mix(vec3(1), vec3(0.15, 0.4, 0.75), up), vec3(1.3, 1.2, 1.1), clouds * up);
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0, 1.05, 0), 7.0, 8.0 * iTime, 9.0, 33.0);
    addLight(world, sun(vec3(-0.6, 0.8, 0.5), vec3(1, 0.92, 0.8)));
    world.fog = fog(daylight(vec3(1, 0, 0)), 0.008, 2.0);
    world.bounces = 8;
}
