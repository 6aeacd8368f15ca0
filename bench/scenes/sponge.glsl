// A slab of gyroid without end, pierced by a finer lattice of cosines.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    vec3 q = 2.0 * p + vec3(0.0, 0.0, 0.3 * iTime);
    float coarse = (abs(dot(sin(q), cos(q.yzx))) - 0.25) / 3.5;
    float fine = (cos(7.0 * q.x) + cos(7.0 * q.y) + cos(7.0 * q.z) - 0.6) / 24.5;
    vec3 color = mix(vec3(0.8, 0.35, 0.1), vec3(0.8, 0.75, 0.65), smoothstep(-1.5, 0.0, p.y));
    return paint(min(max(max(coarse, fine), p.y), p.y + 3.0), matte(color));
}

vec3 onSky(vec3 direction) { return vec3(0.55, 0.66, 0.82); }

void onFrame(inout World world) {
    vec3 eye = vec3(0.5, 2.2, 4.0);
    world.camera = lookAt(eye, vec3(0.0, -0.3, 0.0), 2.0 * degrees(atan(1.0 / 2.0)));
    addLight(world, sun(vec3(-0.5, 0.8, 0.4), vec3(1.0, 0.9, 0.75)));
    world.ambient = 0.4 * vec3(0.55, 0.66, 0.82);
    world.fog = fog(vec3(0.55, 0.66, 0.82), 0.05);
}
