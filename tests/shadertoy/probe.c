/* Checks many GLSL expressions in one compiled shader. */
#include "probe.h"

#include <math.h>
#include <string.h>

typedef struct probing {
    picture_params params;
    const probe *probes;
    size_t count;
    picture result;
} probing;

/* Each probe has a block of 2x2 pixels, so that it can take derivatives. */
static void render_probes(arena *a, void *data) {
    probing *job = data;
    text source = {.arena = a};
    text_printf(&source,
                "%s\nvoid mainImage(out vec4 color, vec2 at) {\n"
                "int n = int(at.x) / 2; vec2 p = at - vec2(2 * n, 0); float zero = iMouse.w;\n",
                job->params.source ? job->params.source : "");
    for (size_t i = 0; i < job->count; i++)
        text_printf(&source, "if (n == %zu) color = %s;\n", i, job->probes[i].expression);
    text_printf(&source, "}\n");
    job->params.source = source.chars;
    job->params.raw = true;
    job->params.frame.width = 2 * (int)job->count;
    job->params.frame.height = 2;
    job->result = picture_render(&job->params);
}

void probe_all(picture_params params, const probe *probes, size_t count, float scale, float tolerance) {
    probing job = {params, probes, count, {0}};
    with_arena(render_probes, &job);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const float *got = picture_at(&job.result, 2 * (int)i, 1), *expected = probes[i].expected;
        bool close = true;
        for (size_t c = 0; c < 4; c++) close &= fabsf(scale * got[c] - expected[c]) <= tolerance;
        if (close) continue;
        wrong++;
        print_error("%s is (%g, %g, %g, %g), not (%g, %g, %g, %g)\n", probes[i].expression, scale * got[0],
                    scale * got[1], scale * got[2], scale * got[3], expected[0], expected[1], expected[2], expected[3]);
    }
    picture_free(&job.result);
    assert_int_equal(wrong, 0);
}

void assert_contains(const char *message, const char *part) {
    if (!strstr(message, part)) fail_msg("\"%s\" is not in: %s", part, message);
}
