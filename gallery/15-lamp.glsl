// A glowing lamp with its corona, a paper lantern, and the shadows that they throw.
#include <zeroset.glsl>

vec3 bulb() { return vec3(0, 1.0 + 0.15 * sin(iTime), 0); }
const vec3 LANTERN = vec3(3.2, 0.55, 1.6);

Surface scene(vec3 p) {
    // The glow comes from how near a ray passes. The light comes from the lamp inside: see onFrame.
    Material flame = glowing(emissive(vec3(6, 3.6, 1.5)), vec3(1.6, 0.6, 0.15), 0.3);
    Surface all = paint(sdSphere(p - bulb(), 0.3), flame);

    Material paper = glowingLinear(translucent(matte(vec3(0.3, 0.7, 0.9)), 0.7), vec3(0.01, 0.04, 0.07), 0.4);
    all = opUnion(all, paint(sdRoundBox(p - LANTERN, vec3(0.3, 0.5, 0.3), 0.1), paper));

    float cell;
    vec3 q = opRepeatPolar(p, 11, cell) - vec3(2, 0, 0);
    float stones = sdRoundBox(q, vec3(0.12, 0.6 + 0.5 * hash(cell), 0.24), 0.05);
    return opUnion(all, paint(min(stones, p.y), matte(vec3(0.55, 0.52, 0.5))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0.5, 0.5, 0), 8.5, 5.0 * iTime, 20.0, 32.0);
    addLight(world, lamp(bulb(), vec3(6, 3.2, 1.2), 0.12));
    addLight(world, lamp(LANTERN, vec3(0.4, 0.5, 0.6), 0.1));
    world.ambient = vec3(0.012, 0.02, 0.045);
    world.fog = fog(vec3(0.004, 0.007, 0.02), 0.03);
}
