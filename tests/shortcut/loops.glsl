// Loops whose trips and seeds are not what they seem, beside a part that is mostly NaN.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    float d = 1.5;
    vec3 color = vec3(0.7);
    for (int i = 0; i < 60; i++) {
        // The ball that is skipped would hide its neighbours.
        vec3 centre = vec3(20, 5, 15) * sin(vec3(1.1, 2.3, 3.7) * float(i) + vec3(0, 1, 2));
        float e = distance(p, centre) - (i == 7 ? 15.0 : 2.0);
        if (i != 7) {
            color = e < d ? vec3(0.8, 0.1, 0.1) : color;
            d = min(d, e);
        }
    }
    // With no gap this row would never end.
    for (int i = 0; i < 16; i++) {
        float gap = 2.5 * float(i % 4);
        if (gap == 0.0) continue;
        for (float y = 0.0; y < 6.0; y += gap) d = min(d, distance(p, vec3(3 * i - 20, y - 4.0, 25)) - 1.0);
    }
    // The floor keeps the first colour, away from the balls.
    float ovoid = distance(p, vec3(-35, 0, 0)) - sqrt(36.0 - 0.3 * p.y * p.y);
    return paint(min(min(d, ovoid), p.y + 6.0), matte(color));
}

void onFrame(inout World world) { world.camera = lookAt(vec3(0, 35, 70), vec3(0), 40.0); }
