// The scene form of the baseline's towers.glsl: the same geometry, camera and lights.
#include <zeroset.glsl>

float block(vec3 p, vec3 reach) {
    vec3 q = abs(p) - reach;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float hash(ivec3 cell) {
    uint h = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u ^ uint(cell.z) * 0xC2B2AE3Du;
    h = (h ^ (h >> 15)) * 0x2C1B3C6Du;
    return float(h >> 8) / 16777216.0;
}

float noise(vec3 p) {
    ivec3 c = ivec3(floor(p));
    vec3 w = smoothstep(0.0, 1.0, fract(p));
    ivec2 o = ivec2(0, 1);
    return mix(mix(mix(hash(c), hash(c + o.yxx), w.x), mix(hash(c + o.xyx), hash(c + o.yyx), w.x), w.y),
               mix(mix(hash(c + o.xxy), hash(c + o.yxy), w.x), mix(hash(c + o.xyy), hash(c + o.yyy), w.x), w.y), w.z);
}

float fbm(vec3 p) {
    float sum = 0.0, weight = 0.5;
    for (int i = 0; i < 4; i++) {
        sum += weight * noise(p);
        p *= 2.03;
        weight *= 0.5;
    }
    return sum;
}

float shape(vec3 p) {
    vec3 q = vec3(mod(p.x, 6.0) - 3.0, p.y, mod(p.z, 6.0) - 3.0);
    float shaft = block(q, vec3(0.8, 7.0, 0.8));
    float window = block(vec3(q.x, mod(q.y, 1.4) - 0.7, q.z), vec3(1.0, 0.35, 0.35));
    return min(max(shaft, -window) + 0.1 * fbm(2.0 * p), p.y);
}

Surface scene(vec3 p) {
    vec3 albedo = p.y < 0.01 ? vec3(0.2)
                             : mix(vec3(0.45, 0.47, 0.5), vec3(0.5, 0.15, 0.04), smoothstep(0.4, 0.55, fbm(1.3 * p)));
    return paint(shape(p), phong(albedo, 0.3, 32.0, 0.0));
}

const vec3 SKY = vec3(0.6, 0.5, 0.42);

vec3 onSky(vec3 direction) { return SKY; }

void onFrame(inout World world) {
    world.camera = lookAt(vec3(0.4, 4.0, 8.0 - iTime), vec3(-3.0, 3.2, -2.0 - iTime), 2.0 * degrees(atan(1.0 / 1.6)));
    addLight(world, sun(vec3(0.6, 0.8, 0.5), vec3(1), 1.0 / 24.0));
    world.ambient = vec3(0.3);
    world.fog = fog(SKY, 0.04);
}
