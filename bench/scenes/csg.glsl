// The scene form of the baseline's csg.glsl: the same geometry, camera and lights.
#include <zeroset.glsl>

float ball(vec3 p, float r) { return length(p) - r; }
float ring(vec3 p, float major, float minor) { return length(vec2(length(p.xz) - major, p.y)) - minor; }
float block(vec3 p, vec3 reach) {
    vec3 q = abs(p) - reach;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}
float melt(float a, float b, float k) {
    float h = max(k - abs(a - b), 0.0) / k;
    return min(a, b) - 0.25 * k * h * h;
}
vec2 nearer(vec2 a, vec2 b) { return a.x < b.x ? a : b; }

// x: distance, y: material number
vec2 shape(vec3 p) {
    vec3 q = p - vec3(-2.4, 0.8, 0.0);
    float drill = min(length(q.xy), min(length(q.yz), length(q.zx))) - 0.42;
    float die = max(max(block(q, vec3(0.8)), ball(q, 1.08)), -drill);

    float drops = ball(p - vec3(0.0, 0.7, 0.0), 0.7);
    drops = melt(drops, ball(p - vec3(0.7 * cos(iTime), 1.5, 0.7 * sin(iTime)), 0.45), 0.6);
    drops = melt(drops, ball(p - vec3(-0.5, 0.35, 0.9), 0.35), 0.5);

    vec3 r = p - vec3(2.4, 1.0, 0.0);
    float hoop = ring(r.xzy, 0.75, 0.25);
    float lens = max(ball(p - vec3(1.2, 0.5, 2.3), 0.7), ball(p - vec3(1.2, 0.5, 1.3), 0.7));
    float mirror = ball(p - vec3(-0.9, 1.2, -2.6), 1.2);

    vec2 hit = vec2(p.y, 0.0);
    hit = nearer(hit, vec2(die, 1.0));
    hit = nearer(hit, vec2(drops, 2.0));
    hit = nearer(hit, vec2(min(hoop, lens), 3.0));
    return nearer(hit, vec2(mirror, 4.0));
}

Surface scene(vec3 p) {
    vec2 hit = shape(p);
    vec3 albedo = hit.y < 0.5 ? vec3(0.3 + 0.12 * checker(p.xz)) : 0.45 + 0.4 * cos(1.7 * hit.y + vec3(4.4, 0.2, 1.3));
    return paint(hit.x, phong(albedo, 0.4, 48.0, hit.y > 3.5 ? 0.8 : hit.y > 2.5 ? 0.3 : 0.0));
}

const vec3 SKY = vec3(0.55, 0.66, 0.82);

vec3 onSky(vec3 direction) { return SKY; }

void onFrame(inout World world) {
    world.camera = lookAt(vec3(1.5, 3.0, 6.5), vec3(0.0, 0.8, 0.0), 2.0 * degrees(atan(1.0 / 2.4)));
    addLight(world, sun(vec3(0.7, 0.9, 0.5), vec3(1.0, 0.9, 0.75), 1.0 / 24.0));
    addLight(world, sun(vec3(-0.8, 0.5, 0.2), vec3(0.15, 0.22, 0.35), 1.0 / 24.0));
    world.ambient = 0.25 * SKY;
    world.fog = fog(SKY, 0.015);
    world.bounces = 1;
}
