/* Equations against a search for changes of sign in double precision, and against geometry. */
#include "view.h"

enum { SIZE = 72 };

enum {
    BARTH,
    CLEBSCH,
    CAYLEY,
    HEART,
    KUMMER,
    WHITNEY,
    DOUBLE_SPHERE,
    EXPANDED_DOUBLE_SPHERE,
    FIFTH_POWER,
    THIN_SHELL,
    LINE_AND_POINT,
    NO_ZERO,
    CIRCLE,
    HYPERBOLA,
    DOME,
    LOGARITHM,
    GYROID,
    TANGENT,
    FOLDED_SPHERE,
    HELICOID,
    SPIKE,
    POLAR_SHELL,
    FLUTTER,
    SURFACE_COUNT,
};
enum { POLYNOMIAL_COUNT = HYPERBOLA };

static const view OBLIQUE = {.eye = {3.1, 2.3, 4.2}, .fov = 40, .size = SIZE};

static double square(double x) { return x * x; }
static double cube(double x) { return x * x * x; }

/* Where surfaces.glsl only touches zero, this changes sign on the same set. */
static double reference(int which, vec p) {
    double x = p.x, y = p.y, z = p.z, r2 = dot(p, p), phi = (1 + sqrt(5)) / 2;
    switch (which) {
    case BARTH:
        return 4 * (square(phi * x) - y * y) * (square(phi * y) - z * z) * (square(phi * z) - x * x) -
               (1 + 2 * phi) * square(r2 - 1);
    case CLEBSCH:
        return 81 * (cube(x) + cube(y) + cube(z)) - 189 * (x * x * (y + z) + y * y * (x + z) + z * z * (x + y)) +
               54 * x * y * z + 126 * (x * y + y * z + z * x) - 9 * r2 - 9 * (x + y + z) + 1;
    case CAYLEY: return x * x + y * y - x * x * z + y * y * z + z * z - 1;
    case HEART: return cube(x * x + 2.25 * z * z + y * y - 1) - x * x * cube(y) - 0.1125 * z * z * cube(y);
    case KUMMER:
        return square(r2 - 1.5) -
               7.0 / 3 * (1 - z - M_SQRT2 * x) * (1 - z + M_SQRT2 * x) * (1 + z + M_SQRT2 * y) * (1 + z - M_SQRT2 * y);
    case WHITNEY: return x * x - z * z * y;
    case FIFTH_POWER: return x + 0.5 * y - 0.2 * z;
    case HYPERBOLA: return 1 - x * y;
    case DOME: return y < 0 ? NAN : r2 - 2;
    case LOGARITHM: return x - exp(-1 - y * z);
    case GYROID: return sin(5 * x) * cos(5 * y) + sin(5 * y) * cos(5 * z) + sin(5 * z) * cos(5 * x);
    case TANGENT: return sin(2 * x) - y * cos(2 * x);
    case HELICOID:
        return fabs(2 * y) < M_PI && x * cos(2 * y) + z * sin(2 * y) > 0 ? z * cos(2 * y) - x * sin(2 * y) : NAN;
    case SPIKE: return y - exp(-40 * (x * x + z * z));
    case POLAR_SHELL: return r2 - 0.5;
    default: return r2 - 1;
    }
}

static double first_root(const view *v, int which, vec ray) {
    double middle = -dot(v->eye, ray), half = sqrt(4 - square(length(along(v->eye, ray, middle))));
    if (isnan(half)) return INFINITY;
    int steps = (int)(2 * half / 0.004) + 1;
    double before = NAN;
    for (int i = 0; i <= steps; i++) {
        double t = middle - half + 2 * half * i / steps, value = reference(which, along(v->eye, ray, t));
        if (value * before <= 0) return t - 2 * half / steps * value / (value - before);
        before = value;
    }
    return INFINITY;
}

static const double *reference_depths(int which) {
    static double depths[SURFACE_COUNT][SIZE * SIZE];
    if (depths[which][0] != 0) return depths[which];
    for (int i = 0; i < SIZE * SIZE; i++)
        depths[which][i] = first_root(&OBLIQUE, which, view_ray(&OBLIQUE, i % SIZE, i / SIZE));
    return depths[which];
}

static picture draw(const studio *s, const view *v, int which, double scale) {
    return view_render(v, s, (zs_setting[]){{"which", 1, {which}}, {"scale", 1, {scale}}}, 2);
}

/* How many pixels a ray passes from the y axis below `top`, or from a point. */
static double pixels_from_axis(vec ray, double top) {
    vec eye = OBLIQUE.eye;
    double t = -(eye.x * ray.x + eye.z * ray.z) / (square(ray.x) + square(ray.z));
    vec p = along(eye, ray, t);
    return p.y < top && p.y > -1.9 ? hypot(p.x, p.z) / view_footprint(&OBLIQUE, t) : NAN;
}

static double pixels_from_point(vec ray, vec point) {
    vec to = along(point, OBLIQUE.eye, -1);
    return length(cross(to, ray)) / view_footprint(&OBLIQUE, length(to));
}

static void check_surface(const studio *s, int which, double scale, const char *name) {
    picture p = draw(s, &OBLIQUE, which, scale);
    const double *depths = reference_depths(which);
    for (int i = 0; which == WHITNEY && i < SIZE * SIZE; i++) {
        /* The handle has no change of sign for the reference to find. */
        vec ray = view_ray(&OBLIQUE, i % SIZE, i / SIZE);
        float *depth = &p.pixels[4 * (size_t)i];
        if (pixels_from_axis(ray, 0) < 0.5) assert_true(isfinite(*depth));
        if (fabs(dot(ray, unit(cross(OBLIQUE.eye, (vec){0, 1, 0})))) < view_footprint(&OBLIQUE, 1) && ray.y < -0.35)
            *depth = (float)depths[i];
    }
    view_assert_depths(&OBLIQUE, &p, depths, 2, name);
    picture_free(&p);
}

static void check_line_and_point(const studio *s) {
    picture p = draw(s, &OBLIQUE, LINE_AND_POINT, 1);
    int on_point = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        vec ray = view_ray(&OBLIQUE, i % SIZE, i / SIZE);
        double from_line = pixels_from_axis(ray, 1.9), from_point = pixels_from_point(ray, (vec){0.7, 0.3, 0});
        bool hit = isfinite(p.pixels[4 * (size_t)i]);
        on_point += hit && from_point < 1;
        if (from_line < 0.6) assert_true(hit);
        if (from_line > 1 && from_point > 1) assert_false(hit);
    }
    assert_in_range(on_point, 1, 4);
    picture_free(&p);
}

/* The function rises twenty times as fast in the circle's plane as across it. */
static void check_circle(const studio *s) {
    picture p = draw(s, &OBLIQUE, CIRCLE, 1);
    for (int i = 0; i < SIZE * SIZE; i++) {
        vec ray = view_ray(&OBLIQUE, i % SIZE, i / SIZE);
        double pixels = pixels_from_point(ray, (vec){0}), nearest = INFINITY;
        for (int k = 0; pixels < 25 && k < 600; k++)
            nearest = fmin(nearest, pixels_from_point(ray, (vec){cos(k * M_PI / 300), sin(k * M_PI / 300), 0}));
        if (nearest < 0.5) assert_true(isfinite(p.pixels[4 * (size_t)i]));
        if (nearest > 1) assert_true(isinf(p.pixels[4 * (size_t)i]));
    }
    picture_free(&p);
}

static void check_empty(const studio *s, int which) {
    picture p = draw(s, &OBLIQUE, which, 1);
    for (int i = 0; i < SIZE * SIZE; i++) assert_true(isinf(p.pixels[4 * (size_t)i]));
    picture_free(&p);
}

static void check_surfaces(arena *a, zs_device_kind device, const char *define, int count) {
    studio s = view_open("surfaces.glsl", device, (zs_renderer_params){.show = ZS_SHOW_DEPTH}, define);
    for (int which = 0; which < count; which++)
        if (which != LINE_AND_POINT && which != NO_ZERO && which != CIRCLE && which != FLUTTER)
            check_surface(&s, which, 1, arena_printf(a, "surface %d", which));
    check_surface(&s, BARTH, 1e-24, "tiny values");
    check_surface(&s, BARTH, -1e28, "huge values");
    check_surface(&s, WHITNEY, -1e-24, "a handle of tiny values");
    check_line_and_point(&s);
    check_circle(&s);
    check_empty(&s, NO_ZERO);
    if (FLUTTER < count) check_empty(&s, FLUTTER);
    studio_close(&s);
}

ARENA_TEST(polynomials_match_the_reference_on_the_cpu) {
    check_surfaces(a, ZS_DEVICE_CPU, "POLYNOMIAL", POLYNOMIAL_COUNT);
}
ARENA_TEST(polynomials_match_the_reference_on_the_gpu) {
    check_surfaces(a, ZS_DEVICE_GPU, "POLYNOMIAL", POLYNOMIAL_COUNT);
}
ARENA_TEST(any_function_matches_the_reference_on_the_cpu) { check_surfaces(a, ZS_DEVICE_CPU, NULL, SURFACE_COUNT); }
ARENA_TEST(any_function_matches_the_reference_on_the_gpu) { check_surfaces(a, ZS_DEVICE_GPU, NULL, SURFACE_COUNT); }

/* The heart is also the zero set of this, whose gradient does not vanish. */
static double smooth_heart(vec p) {
    return square(p.x) + 2.25 * square(p.z) + square(p.y) - 1 - p.y * cbrt(square(p.x) + 0.1125 * square(p.z));
}

TEST(the_heart_has_no_seam) {
    studio s = view_open("surfaces.glsl", ZS_DEVICE_CPU, (zs_renderer_params){.show = ZS_SHOW_NORMAL}, "POLYNOMIAL");
    /* In the first, a whole row of rays lies in the plane of the seam. */
    const view views[] = {{.eye = {1, 0, 4}, .fov = 12, .size = 361}, {.eye = {1, 0.7, 4}, .fov = 12, .size = 361}};
    for (const view *v = views; v < views + COUNT_OF(views); v++) {
        picture p = draw(&s, v, HEART, 1);
        for (int i = 150 * v->size; i < 280 * v->size; i++) {
            vec ray = view_ray(v, i % v->size, i / v->size), at = along(v->eye, ray, 2.9);
            for (int step = 0; step < 40; step++) at = along(at, ray, smooth_heart(at) / 6);
            double here = smooth_heart(at);
            vec normal = unit((vec){smooth_heart(along(at, (vec){1, 0, 0}, 1e-7)) - here,
                                    smooth_heart(along(at, (vec){0, 1, 0}, 1e-7)) - here,
                                    smooth_heart(along(at, (vec){0, 0, 1}, 1e-7)) - here});
            const float *found = &p.pixels[4 * (size_t)i];
            double error = length(along((vec){found[0], found[1], found[2]}, normal, -1));
            if (!(error < 0.02)) fail_msg("the normal at %g, %g, %g is off by %g", at.x, at.y, at.z, error);
        }
        picture_free(&p);
    }
    studio_close(&s);
}

/* The quartic's solid, less a ball. */
static double carved(vec p) {
    return fmax(square(square(p.x)) + square(square(p.y)) + square(square(p.z)) - 1,
                0.9 - length(along(p, (vec){1, 1, 1}, -0.8)));
}

DEVICE_TEST(any_function_makes_a_solid_that_can_be_carved) {
    static double depths[SIZE * SIZE];
    for (int i = 0; i < SIZE * SIZE; i++) {
        vec ray = view_ray(&OBLIQUE, i % SIZE, i / SIZE);
        int step = 1000;
        while (step < 2000 && carved(along(OBLIQUE.eye, ray, 0.004 * step)) > 0) step++;
        depths[i] = step < 2000 ? 0.004 * step : INFINITY;
    }
    studio s = view_open("carved.glsl", device, (zs_renderer_params){.show = ZS_SHOW_DEPTH}, NULL);
    picture p = view_render(&OBLIQUE, &s, NULL, 0);
    view_assert_depths(&OBLIQUE, &p, depths, 0.25, "the carved quartic");
    picture_free(&p);
    studio_close(&s);
}

TEST(the_axes_are_red_green_and_blue) {
    picture p = picture_render(
        &(picture_params){.source = "float equation(vec3 p) { return 1.0; }",
                          .device = ZS_DEVICE_CPU,
                          .raw = true,
                          .renderer = {.samples = 1, .axes = true, .transparent = true},
                          .frame = {.width = 200, .height = 200, .eye = (const float[]){3.1F, 2.3F, 4.2F}, .fov = 40}});
    const view v = {.eye = OBLIQUE.eye, .fov = 40, .size = 200};
    const vec axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int seen[3] = {0};
    for (int i = 0; i < v.size * v.size; i++) {
        const float *color = &p.pixels[4 * (size_t)i];
        if (color[3] == 0) continue;
        vec ray = view_ray(&v, i % v.size, i / v.size);
        int axis = color[0] > fmaxf(color[1], color[2]) ? 0 : color[1] > color[2] ? 1 : 2;
        assert_true(fabs(dot(v.eye, unit(cross(ray, axes[axis])))) < 0.1);
        seen[axis]++;
    }
    for (int axis = 0; axis < 3; axis++) assert_true(seen[axis] > 50);
    picture_free(&p);
}

/* Many gradients meet in this kernel's loop over bounces, and each must not be derived again for the others. */
TEST(an_equation_casts_a_soft_shadow_on_a_floor) {
    picture p = picture_render(
        &(picture_params){.source = "#include <zeroset.glsl>\n"
                                    "float equation(vec3 p) { return exp(dot(p, p)) - 2.0; }\n"
                                    "Surface scene(vec3 p) { return paint(p.y + 1.0, matte(vec3(1))); }\n"
                                    "void onFrame(inout World world) {\n"
                                    "    world.camera = orthographic(vec3(2, 5, 0), vec3(2, 0, 0), 3.0);\n"
                                    "    world.ambient = vec3(0);\n"
                                    "    addLight(world, sun(vec3(-2, 1, 0), vec3(1), 0.05));\n"
                                    "}\n",
                          .device = ZS_DEVICE_CPU,
                          .raw = true,
                          .renderer = {.samples = 1},
                          .frame = {.width = 1, .height = 50}});
    for (int y = 0; y < 50; y++) {
        /* The ray passes the ball the root of 5 away, where its cone is a tenth as wide. The distance is an estimate.
         */
        double clearance = fmin(fmax((0.06 * fabs(y - 24.5) - sqrt(log(2))) / (0.1 * sqrt(5)), 0), 1);
        double lit = clearance * clearance * (3 - 2 * clearance);
        assert_float_equal(picture_at(&p, 0, y)[0] / sqrt(0.2), lit, 0.12);
    }
    picture_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polynomials_match_the_reference_on_the_cpu),
        cmocka_unit_test(polynomials_match_the_reference_on_the_gpu),
        cmocka_unit_test(any_function_matches_the_reference_on_the_cpu),
        cmocka_unit_test(any_function_matches_the_reference_on_the_gpu),
        cmocka_unit_test(the_heart_has_no_seam),
        ON_BOTH_DEVICES(any_function_makes_a_solid_that_can_be_carved),
        cmocka_unit_test(the_axes_are_red_green_and_blue),
        cmocka_unit_test(an_equation_casts_a_soft_shadow_on_a_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
