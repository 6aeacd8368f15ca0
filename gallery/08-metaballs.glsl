// Metaballs: drops that melt into each other, colours and all.
#include <zeroset.glsl>

uniform float melt = 0.5;  // slider[0, 1.5]

Surface scene(vec3 p) {
    Surface all = paint(p.y + 0.9, glossy(vec3(0.02, 0.012, 0.04)));
    for (int i = 0; i < 18; i++) {
        // A ring of drops, alternately large and small, each swinging in and out at its own pace.
        float angle = TAU * i / 18.0, large = float(i % 2);
        float reach = 1.75 - 0.6 * large + 0.35 * sin((0.6 + hash(i)) * iTime + 2.4 * i);
        float height = 0.35 - 0.3 * large + 0.45 * sin(3.0 * angle + iTime), radius = 0.15 * (1.0 + large + hash(i));
        vec3 centre = vec3(reach * cos(angle), height, reach * sin(angle));
        vec3 color = mix(vec3(0.55, 0.01, 0.2), vec3(1, 0.42, 0.02), smoothstep(-1.6, 1.6, centre.x));
        all = opSmoothUnion(all, paint(sdSphere(p - centre, radius), glossy(color)), melt);
    }
    return all;
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0, 0, 0.1), 9.0, 0.0, 32.0, 24.5);
    addLight(world, sun(vec3(-0.6, 0.8, 0.6), vec3(1.3, 1.15, 1), 0.15));
    addLight(world, sun(vec3(0.9, 0.5, -0.5), vec3(0.4, 0.7, 1.6), 0.15));
    world.ambient = vec3(0.16, 0.12, 0.22);
    world.fog = fog(vec3(0.012, 0.008, 0.03), 0.02);
}
