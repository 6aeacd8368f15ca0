// Metaballs: drops that melt into each other, colours and all.
#include <zeroset.glsl>

uniform float melt = 0.6;  // slider[0, 1.5]

Surface scene(vec3 p) {
    Surface all = paint(p.y + 1.3, glossy(vec3(0.03, 0.03, 0.06)));
    for (int i = 0; i < 14; i++) {
        vec3 random = hash3(i);
        vec3 centre = vec3(2.0, 1.1, 1.0) * sin((0.3 + 0.5 * random.yzx) * iTime + TAU * random);
        vec3 color = palette(0.1 * centre.x + 0.1 * centre.y, vec3(0.7, 0.25, 0.2), vec3(0.25, 0.22, 0.18), vec3(1), vec3(0.9, 0.75, 0.3));
        all = opSmoothUnion(all, paint(sdSphere(p - centre, 0.25 + 0.3 * hash(i)), glossy(color)), melt);
    }
    return all;
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0, -0.1, 0), 9.0, 0.0, 14.0, 26.0);
    addLight(world, sun(vec3(-0.6, 0.8, 0.6), vec3(1.1, 1, 0.9), 0.15));
    addLight(world, sun(vec3(0.9, 0.3, -0.6), vec3(0.3, 0.5, 1), 0.15));
    world.fog = fog(vec3(0.03, 0.03, 0.07), 0.04);
}
