// Rusty towers in fog: noise eats into both their shape and their paint.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    vec3 cell, q = opRepeat(p, vec3(7, 0, 7), cell);
    float tower = sdBox(q, vec3(1, 5.6 + 1.4 * floor(5.0 * hash(cell)), 1));
    q.y = opRepeat(q.y - 0.7, 1.4);
    float windows = min(sdBox(q.xy, vec2(0.55, 0.42)), sdBox(q.zy, vec2(0.55, 0.42)));

    float decay = fbm(1.4 * p, 5), rust = smoothstep(0.4, 0.56, fbm(vec3(2.5, 0.6, 2.5) * p, 6));
    Material steel = mixMaterial(plastic(vec3(0.06, 0.13, 0.15)), matte(vec3(0.24, 0.07, 0.025)), rust);
    Surface towers = opDisplace(paint(opDifference(tower, windows), steel), -0.1 * decay);

    // The next tower may be taller than this cell's, so no hop may reach past where it stands.
    float neighbours = max(6.0 - max(abs(q.x), abs(q.z)), p.y - 11.2);
    towers.distance = min(towers.distance, neighbours);
    return opUnion(towers, paint(p.y, matte(vec3(0.08, 0.06, 0.05))));
}

const vec3 SUN = vec3(0.1, 0.25, -0.96);

vec3 onSky(vec3 direction) {
    vec3 glare = vec3(2.4, 1.3, 0.5) * exp(24.0 * (dot(direction, SUN) - 1.0));
    return skyGradient(direction, vec3(0.01, 0.09, 0.16), vec3(0.45, 0.33, 0.25), vec3(0.1)) + glare;
}

void onFrame(inout World world) {
    vec3 eye = vec3(4.2, 7.5, 5.5 - 0.6 * iTime);
    world.camera = lookAt(eye, eye + vec3(-0.45, -0.06, -1), 52.0);
    addLight(world, sun(SUN + vec3(0.6, 0.25, 0.4), vec3(3, 2, 1.1), 0.03));
    world.ambient = vec3(0.35, 0.45, 0.55);
    world.fog = fog(vec3(0.55, 0.36, 0.22), 0.3, 2.2);
    world.stepOcclusion = 0.01;  // Rays take more steps in corners, which makes a cheap kind of shade.
}
