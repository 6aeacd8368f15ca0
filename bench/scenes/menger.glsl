// The scene form of the baseline's menger.glsl: the same geometry, camera and lights.
#include <zeroset.glsl>

float block(vec3 p, vec3 reach) {
    vec3 q = abs(p) - reach;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float shape(vec3 p) {
    float angle = 0.06 * sin(0.5 * iTime);
    mat2 twist = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec3 q = p;
    float scale = 1.0;
    for (int i = 0; i < 5; i++) {
        q.xz = twist * q.xz;
        q = abs(q);
        if (q.x < q.y) q.xy = q.yx;
        if (q.x < q.z) q.xz = q.zx;
        if (q.y < q.z) q.yz = q.zy;
        q = 3.0 * q - vec3(2.0, 2.0, 0.0);
        q.z = 1.0 - abs(q.z - 1.0);
        scale *= 3.0;
    }
    return min(block(q, vec3(1.0)) / scale, p.y + 1.0);
}

Surface scene(vec3 p) {
    vec3 albedo = p.y < -0.998 ? vec3(0.35) : vec3(0.8, 0.55, 0.3);
    return paint(shape(p), phong(albedo, 0.3, 32.0, 0.0));
}

const vec3 SKY = vec3(0.5, 0.6, 0.75);

vec3 onSky(vec3 direction) { return SKY; }

void onFrame(inout World world) {
    world.camera = lookAt(vec3(2.3, 1.4, 2.9), vec3(0.0, -0.1, 0.0), 2.0 * degrees(atan(1.0 / 2.2)));
    addLight(world, sun(vec3(0.6, 0.8, 0.5), vec3(1), 1.0 / 24.0));
    world.ambient = vec3(0.3);
    world.fog = fog(SKY, 0.03);
}
