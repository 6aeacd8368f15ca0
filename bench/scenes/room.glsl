// A furnished room under one lamp: every ray ends on a wall, and most pass close to a chair.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    vec3 pane = vec3(p.x + 4.0, p.y - 1.7, abs(p.z) - 1.2);
    float walls = max(-sdBox(p - vec3(0.0, 1.5, 0.0), vec3(4.0, 1.5, 4.0)), -sdBox(pane, vec3(0.2, 0.7, 0.6)));
    float beams = sdBox(vec3(p.x, p.y - 2.95, mod(p.z, 1.0) - 0.5), vec3(4.0, 0.12, 0.07));

    float table = min(sdBox(p - vec3(0.0, 0.76, 0.0), vec3(1.2, 0.03, 0.55)),
                      sdBox(vec3(abs(p.x) - 1.05, p.y - 0.37, abs(p.z) - 0.42), vec3(0.04, 0.37, 0.04)));
    float chairs = 1e9;
    for (int i = 0; i < 6; i++) {
        vec3 q = vec3(p.x - 0.75 * float(i / 2 - 1), p.y, (i % 2 == 0 ? p.z : -p.z) - 0.8 - 0.04 * float(i));
        chairs = min(chairs, sdBox(q - vec3(0.0, 0.45, 0.0), vec3(0.21, 0.02, 0.21)));
        chairs = min(chairs, sdBox(vec3(abs(q.x) - 0.18, q.y - 0.22, abs(q.z) - 0.18), vec3(0.02, 0.22, 0.02)));
        chairs = min(chairs, sdBox(q - vec3(0.0, 0.72, 0.2), vec3(0.21, 0.26, 0.015)));
    }

    vec3 s = p - vec3(0.0, 1.1, -3.8);
    float level = mod(s.y + 0.25, 0.5) - 0.25;
    float shelves = max(sdBox(s, vec3(2.0, 1.28, 0.2)),
                        -sdBox(vec3(s.x, level - 0.03, s.z - 0.1), vec3(1.95, 0.2, 0.25)));
    float books = max(sdBox(vec3(mod(s.x, 0.09) - 0.045, level, s.z), vec3(0.035, 0.17, 0.13)),
                      sdBox(s, vec3(1.6, 1.2, 1.0)));

    float bowl = max(abs(length(p - vec3(0.3, 1.0, 0.0)) - 0.2) - 0.01, p.y - 0.93);
    float rug = sdBox(p, vec3(2.0, 0.01, 1.6));

    Surface all = paint(min(walls, bowl), matte(vec3(0.75, 0.72, 0.65)));
    all = opUnion(all, paint(min(min(beams, shelves), min(table, chairs)), matte(vec3(0.35, 0.17, 0.07))));
    return opUnion(all, paint(min(books, rug), matte(vec3(0.45, 0.06, 0.05))));
}

vec3 onSky(vec3 direction) { return vec3(0.7, 0.7, 0.75); }

void onFrame(inout World world) {
    vec3 eye = vec3(2.8 + 0.2 * sin(iTime), 1.6, 3.2);
    world.camera = lookAt(eye, vec3(-0.4, 1.0, -0.6), 2.0 * degrees(atan(1.0 / 2.0)));
    addLight(world, lamp(vec3(0.0, 2.2, 0.3), vec3(3.5, 3.0, 2.2), 0.15));
    world.ambient = 0.4 * vec3(0.7, 0.7, 0.75);
}
