/* Every shape, operator and fractal against its solid: the sign is right, a bound reaches no surface, and an exact
 * distance reaches one. */
#include <math.h>

#include "solids.h"
#include "support/picture.h"

enum { SAMPLES = 400, SURFACE_POINTS = 800 };
static const double NUDGE = 1.0 / 2048, TOLERANCE = 0.005;

/* One row a solid, and four columns a sample: a point, and that point nudged along each axis. */
static const char *const PROBE = "void mainImage(out vec4 color, vec2 pixel) {\n"
                                 "    int column = int(pixel.x), row = int(iResolution.y - pixel.y);\n"
                                 "    vec3 p = (hash3(ivec3(column / 4, row, 0)) - 0.5) * (column < 800 ? 3.0 : 2.0);\n"
                                 "    p += vec3(equal(ivec3(column % 4), ivec3(1, 2, 3))) / 2048.0;\n"
                                 "    color = vec4(p, solid(row, p));\n"
                                 "}\n";

typedef struct sample {
    vec at, gradient;
    double distance;
} sample;

static sample sample_at(const picture *field, int row, int number) {
    const float *v = picture_at(field, 4 * number, row);
    return (sample){.at = {v[0], v[1], v[2]},
                    .gradient = {(v[7] - v[3]) / NUDGE, (v[11] - v[3]) / NUDGE, (v[15] - v[3]) / NUDGE},
                    .distance = v[3]};
}

static vec random_point(uint64_t *seed) {
    vec p;
    p.x = random_between(seed, -1, 1);
    p.y = random_between(seed, -1, 1);
    p.z = random_between(seed, -1, 1);
    return p;
}

/* Searches the cube that reaches `reach` around `centre` for a point on the wanted side. */
static bool find_side(const solid *s, bool inside, vec centre, double reach, uint64_t *seed, vec *found) {
    for (int i = 0; i < 100000; i++) {
        *found = along(centre, random_point(seed), reach);
        if (solid_holds(s, *found) == inside) return true;
    }
    return false;
}

static void sample_surface(const solid *s, vec surface[SURFACE_POINTS], uint64_t *seed) {
    for (int i = 0; i < SURFACE_POINTS; i++) {
        vec inside, outside;
        assert_true(find_side(s, true, (vec){0}, 1.5, seed, &inside));
        assert_true(find_side(s, false, (vec){0}, 1.5, seed, &outside));
        surface[i] = solid_crossing(s, inside, outside);
    }
}

static double nearest(const vec surface[SURFACE_POINTS], vec p) {
    double least = INFINITY;
    for (int i = 0; i < SURFACE_POINTS; i++) {
        double x = surface[i].x - p.x, y = surface[i].y - p.y, z = surface[i].z - p.z;
        least = MIN(least, x * x + y * y + z * z);
    }
    return sqrt(least);
}

/* Following the gradient back by the distance leads to the surface. False where the slope is not 1. */
static bool reaches_surface(const solid *s, sample at, uint64_t *seed) {
    double slope = length(at.gradient);
    vec foot = along(at.at, at.gradient, -at.distance / slope), found;
    return fabs(slope - 1) < 0.02 && find_side(s, true, foot, TOLERANCE, seed, &found) &&
           find_side(s, false, foot, TOLERANCE, seed, &found);
}

static bool keeps_promise(const picture *field, int row) {
    const solid *s = &solids[row];
    uint64_t seed = 1;
    vec surface[SURFACE_POINTS];
    sample_surface(s, surface, &seed);

    int wrong_side = 0, too_far = 0, inexact = 0;
    double claimed = 0, available = 0;
    for (int i = 0; i < SAMPLES; i++) {
        sample at = sample_at(field, row, i);
        double size = fabs(at.distance), room = nearest(surface, at.at);
        wrong_side += !isfinite(size) || (size > 1e-5 && (at.distance < 0) != solid_holds(s, at.at));
        if (s->promise <= BOUND || (s->promise == BOUND_OUTSIDE && at.distance > 0)) too_far += size > room + 1e-4;
        if (s->promise == EXACT || (s->promise == EXACT_OUTSIDE && at.distance > 0))
            inexact += !reaches_surface(s, at, &seed);
        claimed += size;
        available += room;
    }
    // A few nudges straddle a ridge of the field, where it has no gradient.
    if (wrong_side == 0 && too_far == 0 && inexact <= 4 && claimed > 0.1 * available) return true;
    print_error("%s: %d on the wrong side, %d too far, %d inexact; %.2f of the true distance\n", s->glsl, wrong_side,
                too_far, inexact, claimed / available);
    return false;
}

static void check_fields(arena *a, void *device) {
    text source = {.arena = a};
    solids_print(&source, solid_count);
    text_printf(&source, "%s", PROBE);
    picture field = picture_render(&(picture_params){.source = source.chars,
                                                     .device = *(zs_device_kind *)device,
                                                     .raw = true,
                                                     .frame = {.width = 4 * SAMPLES, .height = (int)solid_count}});
    int broken = 0;
    for (int row = 0; row < field.height; row++) broken += !keeps_promise(&field, row);
    picture_free(&field);
    assert_int_equal(broken, 0);
}

DEVICE_TEST(every_field_is_as_exact_as_it_says) { with_arena(check_fields, &device); }

int main(void) {
    const struct CMUnitTest tests[] = {ON_BOTH_DEVICES(every_field_is_as_exact_as_it_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
