// Mountains and lakes to the horizon: a height field of seven octaves of noise, in haze.
#include <zeroset.glsl>

vec3 groundColor(vec3 p) {
    vec3 land = mix(vec3(0.12, 0.2, 0.06), vec3(0.35, 0.28, 0.22), smoothstep(2.0, 3.5, p.y));
    return p.y < 1.85 ? vec3(0.03, 0.1, 0.16) : mix(land, vec3(0.9), smoothstep(4.4, 4.8, p.y));
}

Surface scene(vec3 p) { return paint(min(0.6 * (p.y - 6.0 * fbm(0.12 * p.xz, 7)), p.y - 1.84), matte(groundColor(p))); }

vec3 onSky(vec3 direction) { return vec3(0.6, 0.7, 0.85); }

void onFrame(inout World world) {
    vec3 eye = vec3(0.0, 6.0, -iTime);
    world.camera = lookAt(eye, vec3(2.0, 4.0, -10.0 - iTime), 2.0 * degrees(atan(1.0 / 2.0)));
    addLight(world, sun(vec3(-0.8, 0.45, -0.2), vec3(1.0, 0.9, 0.75)));
    world.ambient = 0.4 * vec3(0.6, 0.7, 0.85);
    world.fog = fog(vec3(0.6, 0.7, 0.85), 0.015);
}
