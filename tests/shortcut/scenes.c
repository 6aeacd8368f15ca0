#include "scenes.h"

/* Each is a statement that sets `d` from `q`, with a number from 0.3 to 0.7 as `r`. */
static const char *const SHAPES[] = {
    "d = sdSphere(q, r);",
    "q.xy *= mat2(0.8, 0.6, -0.6, 0.8); d = sdBox(q, vec3(r, 0.3, 0.1));",
    "d = max(sdTorus(q, r, 0.15), -sdSphere(q - vec3(r, 0, 0), 0.3));",
    "d = sdCapsule(q, vec3(-r), vec3(r), 0.05);",
    "d = sdSphere(q, r) + 0.06 * fbm(3.0 * q, 3);",
    "d = 0.6 * opSmoothUnion(sdSphere(q, r), sdSphere(q - r, 0.3), 0.3);",
    "d = sdSphere(vec3(mod(q.x, 3.0) - 1.5, q.yz), 0.5 * r);",
    "d = 1e3; for (int i = 0; i < 60; i++) d = opSmoothUnion(d, sdSphere(q - sin(vec3(0.1, 0.23, 0.31) * float(i) + "
    "iTime), 0.25 * r), 0.15);",
    "d = 1e9; for (float i = 0.0; i < 4.0; i += 0.1) d = min(d, sdBox(q - vec3(cos(9.0 * i), 0.3 * i, sin(7.0 * i)), "
    "vec3(0.2 * r)));",
    "d = sdBox(q, vec3(r)); for (int i = 0; i < 50; i++) d = max(d, -sdSphere(q - r * sin(vec3(1, 2, 3) * float(i)), "
    "0.2));",
};

static const char *const GROUNDS[] = {"p.y + 1.0", "dot(p, normalize(vec3(0.1, 1, 0.2))) + 1.0",
                                      "min(p.y + 1.0, p.z + 3.0)", "p.y + 1.0 + 0.1 * sin(p.x)"};

const char *random_scene(arena *a, uint64_t seed) {
    text out = {.arena = a};
    uint32_t first = 3 * (uint32_t)seed;
    text_printf(&out, "#include <zeroset.glsl>\nSurface scene(vec3 p) {\n    float d, r;\n    vec3 q;\n");
    text_printf(&out, "    Surface all = paint(%s, matte(vec3(0.5)));\n",
                GROUNDS[random_below(&seed, COUNT_OF(GROUNDS))]);
    /* Four scenes in a row have every shape among them. */
    for (uint32_t i = 0; i < 4; i++) {
        float n[5];
        for (int k = 0; k < 5; k++) n[k] = random_between(&seed, -1, 1);
        text_printf(&out, "    q = p - vec3(%f, %f, %f);\n    r = %f;\n    %s\n", 2 * n[0], 0.7 * n[1], 1.5 * n[2],
                    0.5 + 0.2 * n[3], SHAPES[i < 3 ? (first + i) % COUNT_OF(SHAPES) : random_below(&seed, 4)]);
        text_printf(&out,
                    "    all = opUnion(all, paint(d, phong(0.5 + 0.4 * cos(vec3(0, 2, 4) + %f), 0.3, 30.0, %s)));\n",
                    3 * n[4], n[4] > 0.6F ? "0.4" : "0.0");
    }
    text_printf(&out, "    return all;\n}\nvoid onFrame(inout World world) {\n");
    text_printf(&out, "    world.camera = lookAt(vec3(%f, 2.5, 6), vec3(0), 40.0);\n", random_between(&seed, -4, 4));
    text_printf(&out, "    addLight(world, %s);\n}\n",
                random_below(&seed, 2) ? "sun(vec3(0.5, 0.7, 0.4), vec3(1))" : "lamp(vec3(1, 4, 2), vec3(15), 0.2)");
    return out.chars;
}
