// Thin, small, rough and mirrored things on a floor. With ALONE, a ray hook keeps pixels from sharing a tile's work.
#include <zeroset.glsl>

uniform float cap = 1e9;

Surface scene(vec3 p) {
    float poles = sdCapsule(vec3(opRepeatLimited(p, vec3(0.9), vec3(3, 1, 3)) - vec3(0, 0.6, 0)), 0.01, 0.6);
    float pebbles = sdSphere(opRepeatLimited(p - vec3(0.3, 0, 2), vec3(0.4), vec3(9, 1, 3)), 0.03);
    float far = sdBox(p + vec3(0, 0, 150), vec3(4, 0.6, 0.05));
    Surface ball = paint(sdSphere(p - vec3(2, 0.7, 0), 0.7), metal(vec3(0.9)));
    Surface all = opUnion(ball, paint(min(min(poles, pebbles), min(far, p.y)), matte(vec3(0.6))));
    all.distance = min(all.distance, cap);
    return all;
}

void onFrame(inout World world) {
    world.camera = lookAt(vec3(1, 1.5, 5), vec3(0.5, 0.5, 0), 45.0);
    addLight(world, sun(vec3(1, 0.6, 0.3), vec3(1)));
    addLight(world, lamp(vec3(-2, 2, 1), vec3(2), 0.1));
}

#ifdef ALONE
Ray onRay(vec2 pixel, Ray ray) { return ray; }
#endif
