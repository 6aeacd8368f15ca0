/* An army against testing every figure, each by its own field in double precision. */
#include "view.h"

enum { SIZE = 48, LIMIT = 5, SIDE = 2 * LIMIT + 1, MOST_LAYERS = 3 };
enum { MIXED = -1, SPHERE, CAPSULE, CYLINDER, CONE, CUP, CUBE, RING, EMPTY };
enum { DEPTH, NORMAL, SUNLIGHT, PATTERN };

typedef struct figure {
    int shape;
    vec centre, axis;
    double angle;
} figure;

typedef struct army {
    int kind, layers;
    vec spacing;
    double stray, hills, softness;
    int count;
    figure figures[SIDE * SIDE * MOST_LAYERS];
} army;

static double dice(int x, int y, int z, uint32_t salt) {
    uint32_t bits = ((uint32_t)x * 73 + (uint32_t)y * 1999 + (uint32_t)z * 40503 + salt) * 2654435761U;
    return ((bits ^ bits >> 15) * 2246822519U >> 16) / 65536.0;
}

static void muster(army *a) {
    for (int i = 0; i < SIDE * SIDE * a->layers; i++) {
        int x = i % SIDE - LIMIT, z = i / SIDE % SIDE - LIMIT, y = i / (SIDE * SIDE);
        int shape = a->kind == MIXED ? (int)(8 * dice(x, y, z, 0)) : a->kind;
        vec random = {dice(x, y, z, 1) - 0.5, dice(x, y, z, 2) - 0.5, dice(x, y, z, 3) - 0.5};
        vec place = {x * a->spacing.x, y * a->spacing.y, z * a->spacing.z}, centre = along(place, random, 2 * a->stray);
        centre.y += a->hills * sin(0.3 * place.x) * cos(0.2 * place.z);
        if (shape != EMPTY) a->figures[a->count++] = (figure){shape, centre, unit(random), 6 * dice(x, y, z, 4)};
    }
}

/* Rodrigues's formula, backward. */
static vec in_own_space(const figure *f, vec p) {
    p = along(p, f->centre, -1);
    vec kept = along((vec){0}, f->axis, dot(f->axis, p));
    return along(along(kept, along(p, kept, -1), cos(f->angle)), cross(f->axis, p), -sin(f->angle));
}

static double cone_field(double r, double y, double bottom, double top, double height) {
    double flare = (top - bottom) / height;
    return fmax(fabs(y) - height / 2, (r - (bottom + top) / 2 - flare * y) / hypot(1, flare));
}

/* No more than the distance, and equal to it just inside the surface. */
static double field(const figure *f, vec p) {
    p = in_own_space(f, p);
    double r = hypot(p.x, p.z);
    switch (f->shape) {
    case SPHERE: return length(p) - 0.45;
    case CAPSULE: return hypot(r, fmax(fabs(p.y) - 0.4, 0)) - 0.2;
    case CYLINDER: return cone_field(r, p.y, 0.3, 0.3, 0.7);
    case CONE: return cone_field(r, p.y, 0.45, 0, 0.9);
    case CUP: return cone_field(r, p.y, 0.15, 0.4, 0.6);
    case CUBE: return fmax(fabs(p.x), fmax(fabs(p.y), fabs(p.z))) - 0.4;
    default: return hypot(r - 0.33, p.y) - 0.15;
    }
}

static vec gradient(const figure *f, vec p) {
    double here = field(f, p);
    return unit((vec){field(f, along(p, (vec){1, 0, 0}, 1e-7)) - here, field(f, along(p, (vec){0, 1, 0}, 1e-7)) - here,
                      field(f, along(p, (vec){0, 0, 1}, 1e-7)) - here});
}

typedef struct hit {
    double t;
    const figure *figure;
} hit;

static hit test_every_figure(const army *a, vec origin, vec ray) {
    const double radius = 0.7; /* holds any figure */
    hit best = {INFINITY, NULL};
    for (const figure *f = a->figures; f < a->figures + a->count; f++) {
        double middle = dot(along(f->centre, origin, -1), ray), t = fmax(middle - radius, 0);
        if (length(along(along(origin, ray, middle), f->centre, -1)) > radius) continue;
        while (t < fmin(middle + radius, best.t)) {
            double d = fabs(field(f, along(origin, ray, t)));
            if (d < 1e-7) best = (hit){t, f};
            t += d;
        }
    }
    return best;
}

static picture draw(const studio *s, const view *v, const army *a, int measure) {
    const zs_setting settings[] = {{"kind", 1, {a->kind}},
                                   {"layers", 1, {a->layers}},
                                   {"spacing", 3, {a->spacing.x, a->spacing.y, a->spacing.z}},
                                   {"stray", 1, {a->stray}},
                                   {"hills", 1, {a->hills}},
                                   {"softness", 1, {a->softness}},
                                   {"measure", 1, {measure}}};
    return view_render(v, s, settings, COUNT_OF(settings));
}

/* The error of a vector that the scene raised by 1. */
static double error_of(const float *raised, vec wanted) {
    return length(along((vec){raised[0] - 1, raised[1] - 1, raised[2] - 1}, wanted, -1));
}

/* Every pixel counts here, silhouettes too. */
static void check_army(const studio *s, army a, view v) {
    v.size = SIZE;
    muster(&a);
    picture pictures[PATTERN + 1];
    for (int m = DEPTH; m <= PATTERN; m++) pictures[m] = draw(s, &v, &a, m);
    const vec sun = unit((vec){2, 1, 1});
    int hits = 0, wrong[PATTERN + 1] = {0};
    for (int i = 0; i < SIZE * SIZE; i++) {
        int x = i % SIZE, y = i / SIZE;
        vec ray = view_ray(&v, x, y);
        hit h = test_every_figure(&a, v.eye, ray);
        wrong[DEPTH] += fabs(picture_at(&pictures[DEPTH], x, y)[0] - (h.figure ? h.t : 0)) > 0.01;
        if (!h.figure) continue;
        hits++;
        vec p = along(v.eye, ray, h.t), normal = gradient(h.figure, p);
        if (dot(normal, ray) > 0) normal = along((vec){0}, normal, -1);
        bool lit = dot(normal, sun) > 0 && !test_every_figure(&a, along(p, normal, 1e-3), sun).figure;
        wrong[NORMAL] += error_of(picture_at(&pictures[NORMAL], x, y), normal) > 0.02;
        wrong[SUNLIGHT] += fabs(picture_at(&pictures[SUNLIGHT], x, y)[0] - lit * dot(normal, sun)) > 0.1;
        wrong[PATTERN] += error_of(picture_at(&pictures[PATTERN], x, y), in_own_space(h.figure, p)) > 0.01;
    }
    assert_true(hits > SIZE * SIZE / 10);
    for (int m = DEPTH; m <= PATTERN; m++) {
        /* A shadow ray starts half a pixel off the surface, which moves a shadow's edge. */
        int allowed = m == SUNLIGHT ? hits / 50 : hits / 500;
        if (wrong[m] > allowed) fail_msg("kind %d, measure %d: %d of %d hits are wrong", a.kind, m, wrong[m], hits);
        picture_free(&pictures[m]);
    }
}

static studio studios[2];

static const studio *studio_on(zs_device_kind device) {
    studio *s = &studios[device == ZS_DEVICE_GPU];
    if (!s->scene) *s = view_open("army.glsl", device, (zs_renderer_params){0}, NULL);
    return s;
}

static const view ABOVE = {.eye = {3.3, 4, 6.1}, .fov = 35};

/* The cubes have a half-size of 0.4, so their corners reach well into the next cells. */
DEVICE_TEST(each_kind_of_figure_matches_its_field) {
    for (int kind = SPHERE; kind < EMPTY; kind++)
        check_army(studio_on(device), (army){.kind = kind, .layers = 1, .spacing = {1, 1, 1}}, ABOVE);
}

DEVICE_TEST(straying_figures_in_layers_are_found_from_every_side) {
    const view views[] = {
        ABOVE,
        {.eye = {-5, -3, -2}, .target = {0, 1, 0}, .fov = 40},
        {.eye = {-7.5, 0.1, 0.3}, .target = {0, 0.1, 0.3}, .fov = 40},
        {.eye = {0.4, 0.75, 0.6}, .target = {3, 0.75, -4}, .fov = 90},
        {.eye = {0.2, 7, 0.1}, .target = {0.2, 0, 0.09}, .fov = 40},
    };
    for (size_t i = 0; i < COUNT_OF(views); i++)
        check_army(studio_on(device), (army){.kind = MIXED, .layers = 3, .spacing = {0.9, 1.5, 1.7}, .stray = 0.9},
                   views[i]);
}

DEVICE_TEST(no_figure_on_hills_is_leapt_over) {
    const view views[] = {{.eye = {-11, 5, 3}, .fov = 35},
                          {.eye = {14, -1, -9}, .target = {0, 0.5, 0}, .fov = 25},
                          {.eye = {-4, 1, -1}, .target = {3, 1.5, 1}, .fov = 60}};
    for (size_t i = 0; i < COUNT_OF(views); i++)
        check_army(studio_on(device),
                   (army){.kind = MIXED, .layers = 1 + (int)i, .spacing = {0.9, 1.5, 1}, .stray = 0.3, .hills = 3},
                   views[i]);
}

DEVICE_TEST(a_nearly_sharp_shadow_is_the_sharp_one) {
    check_army(studio_on(device), (army){.kind = MIXED, .layers = 2, .spacing = {1, 1, 1}, .softness = 0.002}, ABOVE);
}

DEVICE_TEST(an_army_marches_as_smoothly_after_a_million_cells) {
    const double start = 1e6, speed = 2.7F;
    for (int frame = 0; frame < 3; frame++) {
        view v = ABOVE;
        v.size = SIZE;
        v.time = start + frame / 60.0;
        double gone = round(speed * start), rest = speed * v.time - gone;
        picture late = view_render(&v, studio_on(device),
                                   (zs_setting[]){{"velocity", 2, {speed, -speed}}, {"origin", 2, {gone, -gone}}}, 2);
        /* The same as an army at rest, seen from a camera that went the other way. */
        v.eye = along(v.eye, (vec){-1, 0, 1}, rest);
        v.target = along(v.target, (vec){-1, 0, 1}, rest);
        picture still = view_render(&v, studio_on(device), NULL, 0);
        int wrong = 0;
        for (size_t i = 0; i < (size_t)SIZE * SIZE; i++)
            wrong += fabsf(late.pixels[4 * i] - still.pixels[4 * i]) > 0.005F;
        assert_in_range(wrong, 0, 4);
        picture_free(&late);
        picture_free(&still);
    }
}

/* Through a long lens, the nearest of these spheres is 2,000 cells away. */
DEVICE_TEST(figures_are_exact_near_the_horizon) {
    const view v = {.eye = {0.3, 20, 0}, .target = {700, 0, 2000}, .fov = 0.04, .size = SIZE};
    picture p = view_render(&v, studio_on(device), (zs_setting[]){{"kind", 1, {SPHERE}}, {"limit", 1, {1e6}}}, 2);
    for (int i = 0; i < SIZE * SIZE; i++) {
        vec at = along(v.eye, view_ray(&v, i % SIZE, i / SIZE), p.pixels[4 * (size_t)i]);
        assert_float_equal(length((vec){remainder(at.x, 1), at.y, remainder(at.z, 1)}), 0.45, 0.005);
    }
    picture_free(&p);
}

/* The first row under the horizon sinks by one in ten thousand, and meets the army where a pixel is 700 cells wide. */
DEVICE_TEST(the_row_at_the_horizon_has_no_holes) {
    const double half_pixel = tan(M_PI / 9) / SIZE;
    const view v = {
        .eye = {0.3, 5, 0}, .target = {700, 5 + hypot(700, 2000) * (half_pixel - 1e-4), 2000}, .fov = 40, .size = SIZE};
    picture p = view_render(&v, studio_on(device), (zs_setting[]){{"kind", 1, {CUBE}}, {"limit", 1, {1e6}}}, 2);
    for (int x = 0; x < SIZE; x++) {
        assert_true(picture_at(&p, x, SIZE / 2 - 1)[0] == 0);
        assert_float_equal(along(v.eye, view_ray(&v, x, SIZE / 2), picture_at(&p, x, SIZE / 2)[0]).y, 0, 0.75);
    }
    picture_free(&p);
}

static int close_studios(void **state __attribute__((unused))) {
    for (size_t i = 0; i < COUNT_OF(studios); i++) studio_close(&studios[i]);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(each_kind_of_figure_matches_its_field),
        ON_BOTH_DEVICES(straying_figures_in_layers_are_found_from_every_side),
        ON_BOTH_DEVICES(no_figure_on_hills_is_leapt_over),
        ON_BOTH_DEVICES(a_nearly_sharp_shadow_is_the_sharp_one),
        ON_BOTH_DEVICES(an_army_marches_as_smoothly_after_a_million_cells),
        ON_BOTH_DEVICES(figures_are_exact_near_the_horizon),
        ON_BOTH_DEVICES(the_row_at_the_horizon_has_no_holes),
    };
    return cmocka_run_group_tests(tests, NULL, close_studios);
}
