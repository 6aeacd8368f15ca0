// Rusty towers in fog: noise eats into both their shape and their paint.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    vec3 cell, q = opRepeat(p, vec3(7, 0, 7), cell);
    float tower = sdBox(q, vec3(1, 5.6 + 1.4 * floor(5.0 * hash(cell)), 1));
    q.y = opRepeat(q.y - 0.7, 1.4);
    float windows = min(sdBox(q.xy, vec2(0.55, 0.42)), sdBox(q.zy, vec2(0.55, 0.42)));

    float decay = fbm(1.4 * p, 5), rust = smoothstep(0.42, 0.58, decay);
    Material steel = mixMaterial(plastic(vec3(0.2, 0.3, 0.32)), matte(vec3(0.5, 0.15, 0.04)), rust);
    Surface towers = opDisplace(paint(opDifference(tower, windows), steel), -0.12 * decay);
    return opUnion(towers, paint(p.y, matte(vec3(0.2, 0.15, 0.12))));
}

vec3 onSky(vec3 direction) {
    return skyGradient(direction, vec3(0.15, 0.25, 0.33), vec3(0.85, 0.62, 0.42), vec3(0.2));
}

void onFrame(inout World world) {
    vec3 eye = vec3(3.2, 5, 5.5 - 0.6 * iTime);
    world.camera = lookAt(eye, eye + vec3(-0.4, 0.12, -1), 50.0);
    addLight(world, sun(vec3(0.8, 0.55, 0.1), vec3(1.6, 1.15, 0.75), 0.04));
    world.fog = fog(vec3(0.8, 0.6, 0.42), 0.07, 7.0);
    world.stepOcclusion = 0.01;  // Rays take more steps in corners, which makes a cheap kind of shade.
}
