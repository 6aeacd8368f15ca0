// Three nested loops of painted shapes, with work between the loops, over a floor that some of them sink into.
// Then a curve that carries its last point, and has gaps.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    Surface all = paint(p.y, matte(vec3(0.5)));
    for (int x = -7; x <= 7; x += 2) {
        vec3 q = opRotateY(p, 0.05 * x) - vec3(0.4 * x, 0, 0);
        for (float z = -2.0; z < 2.0; z += 0.7)
            for (int y = 9; y > 0; y--) {
                vec3 luck = hash3(vec3(x, y, 2.0 * z));
                all = opUnion(all, paint(sdSphere(q - vec3(0, 0.2 * y - 0.2, z), 0.05 + 0.1 * luck.x), plastic(luck)));
            }
    }
    float wire = 1e3;
    vec3 last = vec3(3, 2, 0);
    for (int i = 0; i < 80; i++) {
        vec3 next = opRotateY(last, 0.2) + vec3(0, 0.01, 0);
        if (i % 8 < 6) wire = min(wire, sdCapsule(p, last, next, 0.05));
        last = next;
    }
    return opUnion(all, paint(wire, matte(vec3(0.9))));
}

void onFrame(inout World world) { world.camera = lookAt(vec3(3, 4, 6), vec3(0, 0.7, 0), 35.0); }
