/* Light, shadow, mirrors, glass, glow and fog, against the laws that they follow. */
#include "rig.h"

static rig bench = {.params = {.path = RIG_SCENE("optics.glsl"), .raw = true, .renderer = {.samples = 1}}};

#define SEE(...) rig_pixel(&bench, device, __VA_ARGS__)
#define SCAN(...) rig_render(&bench, device, (zs_frame){.width = COLUMNS, .height = 1}, __VA_ARGS__)

enum { COLUMNS = 200 };

/* A unit ball alone in space, seen head-on. */
#define BALL "ground=-1e6 centre=0,0,0 eye=0,0,4 aim=0,0,0 "

/* A pane 1 thick over the ground. */
#define PANE "centre=0,2,0 reach=50,0.5,50 rounding=0 "

DEVICE_TEST(coloured_lights_add_up_by_lamberts_law) {
    assert_rgb(SEE("sunDirection=3,4,0 sunColor=1,0.5,0 ambient=0,0,0.25"), 0.8, 0.4, 0.25, 1e-3);
    assert_rgb(SEE("sunColor=0.5,0,0 lampPosition=0,2,0 lampColor=0,2,0"), 0.5, 0.5, 0, 1e-3);
    assert_rgb(SEE("lampPosition=3,4,0 lampColor=25 exposure=2"), 1.6, 1.6, 1.6, 2e-3);
}

DEVICE_TEST(a_matte_surface_receives_two_thirds_of_the_skys_tilt) {
    assert_near(SEE("sky=1 skyTilt=0,0.6,0").r, 1.4, 1e-3);
    assert_near(SEE("sky=1 skyTilt=0.6,0,0").r, 1, 1e-3);
}

DEVICE_TEST(highlights_follow_phongs_law_and_metals_tint_them) {
    double cosine = 0.96, gloss = 0.5 * pow(cosine, 20);
    const char *lit = BALL "sunDirection=0.28,0,0.96 sunColor=1 color=1,0.5,0 specular=0.5 shininess=20";
    assert_rgb(SEE("%s", lit), cosine + gloss, 0.5 * cosine + gloss, gloss, 2e-3);
    assert_rgb(SEE("%s metallic=1", lit), cosine + gloss, 0.5 * (cosine + gloss), 0, 2e-3);
}

DEVICE_TEST(emission_needs_no_light) { assert_rgb(SEE(BALL "emission=3"), 3, 3, 3, 1e-5); }

DEVICE_TEST(patterns_are_laid_by_the_material_hook) {
    assert_rgb(SEE("chequered=1 ambient=1 eye=0.5,1,0.5 aim=0.5,0,0.5"), 0, 0.5, 0, 1e-4);
    assert_rgb(SEE("chequered=1 ambient=1 eye=-0.5,1,0.5 aim=-0.5,0,0.5"), 1, 0.5, 0, 1e-4);
}

/* Column i looks down at x = i / 100 + 0.005, beneath a ball of radius 1. */
#define UNDER_A_BALL "centre=0,3,0 eye=1,0.5,0 aim=1,0,0 pitch=0.01,0,0 sunColor=1 "

DEVICE_TEST(a_hard_shadow_is_the_shapes_outline) {
    picture p = SCAN(UNDER_A_BALL);
    for (int i = 0; i < COLUMNS; i++) assert_near(picture_at(&p, i, 0)[0], i >= 100, 1e-4);
    picture_free(&p);
    assert_near(SEE("centre=0,3,0 sunColor=1 sunShadow=0.25").r, 0.75, 1e-4);
}

/* The light that is left, by the least of distance / (2 * softness * t) over a vertical ray from x. */
static double expected_penumbra(double x, double softness, double (*distance)(double x, double y)) {
    double least = 1;
    for (int i = 1; i < 20000; i++) least = fmin(least, distance(x, i * 1e-3) / (2 * softness * i * 1e-3));
    return least <= 0 ? 0 : least * least * (3 - 2 * least);
}

static double from_ball(double x, double y) { return hypot(x, y - 3) - 1; }
static double from_plate(double x, double y) { return hypot(fmax(x - 1, 0), fmax(fabs(y - 3) - 0.001, 0)); }
static double from_facets(double x, double y) { return (x + fabs(y - 3) - 1) / sqrt(3); }

DEVICE_TEST(a_soft_shadow_has_no_bands_even_past_a_sharp_edge) {
    picture ball = SCAN(UNDER_A_BALL "sunSoftness=0.1");
    picture plate = SCAN(UNDER_A_BALL "sunSoftness=0.05 reach=1,0.001,1 rounding=0");
    picture facets = SCAN(UNDER_A_BALL "sunSoftness=0.05 faceted=1");
    for (int i = 0; i < COLUMNS; i++) {
        assert_near(picture_at(&facets, i, 0)[0], expected_penumbra(0.01 * i + 0.005, 0.05, from_facets), 0.04);
        assert_near(picture_at(&ball, i, 0)[0], expected_penumbra(0.01 * i + 0.005, 0.1, from_ball), 0.015);
        assert_near(picture_at(&plate, i, 0)[0], expected_penumbra(0.01 * i + 0.005, 0.05, from_plate), 0.015);
    }
    picture_free(&ball);
    picture_free(&plate);
    picture_free(&facets);
}

/* The lamp hangs 0.2 from a wall. A ray ends a radius short of its centre, where the wall is deepest in its cone. */
DEVICE_TEST(a_wall_beside_a_lamp_dims_it_smoothly) {
    const char *lit =
        "reach=1,9,9 rounding=0 eye=1.3,0.5,0 aim=1.3,0,0 pitch=0,0,0.03 lampPosition=1.2,2,0 lampColor=4 "
        "lampRadius=0.3";
    picture beside = SCAN("%s centre=0", lit), alone = SCAN("%s", lit);
    for (int i = 0; i < COLUMNS; i++) {
        double away = hypot(hypot(0.1, 2), 0.03 * (i - 99.5)), ratio = (0.2 + 0.03 / away) / (0.6 * (1 - 0.3 / away));
        assert_near(picture_at(&beside, i, 0)[0] / picture_at(&alone, i, 0)[0], ratio * ratio * (3 - 2 * ratio), 0.01);
    }
    picture_free(&beside);
    picture_free(&alone);
}

DEVICE_TEST(a_surface_does_not_shadow_itself_in_grazing_light) {
    picture ball = SCAN(BALL "pitch=0.0099,0,0 sunDirection=1,0,0 sunColor=1 sunSoftness=0.1");
    for (int i = 0; i < COLUMNS; i++) assert_near(picture_at(&ball, i, 0)[0], fmax(0.0099 * (i - 99.5), 0), 0.02);
    picture_free(&ball);
    assert_near(SEE("sunDirection=1,0.02,0 sunColor=50 sunSoftness=0.1").r, 1, 2e-3);
}

DEVICE_TEST(a_ray_that_grazes_a_crest_finds_it_lit) {
    picture p = SCAN(BALL "eye=0,0.999,4 aim=0,0.999,0 pitch=0,1e-5,0 sunColor=1 sky=1 ambient=0");
    for (int i = 0; i < COLUMNS; i++) assert_near(picture_at(&p, i, 0)[0], 1, 0.01);
    picture_free(&p);
}

DEVICE_TEST(a_lamps_shadow_ray_stops_at_the_lamp) {
    assert_near(SEE("centre=0,4,0 lampPosition=0,2,0 lampColor=4 lampRadius=0.1").r, 1, 1e-3);
    assert_near(SEE("centre=0,4,0 lampPosition=0,6,0 lampColor=36 lampRadius=0.1").r, 0, 1e-3);
}

DEVICE_TEST(a_lamp_shines_out_of_a_translucent_object) {
    const char *lantern = "centre=0,2,0 lampPosition=0,2,0 lampColor=4 color=1,0.5,0.25";
    assert_rgb(SEE("%s", lantern), 0, 0, 0, 1e-4);
    assert_rgb(SEE("%s translucency=0.8", lantern), 0.8, 0.4, 0.2, 2e-3);
    assert_near(SEE("%s translucency=0.8 eye=0,2,4 aim=0,2,0", lantern).r, 4 * 0.8 * 0.8, 0.02);
}

DEVICE_TEST(occlusion_darkens_a_corner_and_leaves_the_open_alone) {
    picture p = SCAN("centre=-5,0,0 reach=5 rounding=0 eye=1,0.5,0 aim=1,0,0 pitch=0.01,0,0 ambient=1 occlusion=1");
    assert_true(picture_at(&p, 0, 0)[0] < 0.55);
    for (int i = 1; i < COLUMNS; i++) assert_true(picture_at(&p, i, 0)[0] >= picture_at(&p, i - 1, 0)[0] - 1e-5);
    for (int i = 101; i < COLUMNS; i++) assert_near(picture_at(&p, i, 0)[0], 1, 1e-4);
    picture_free(&p);
}

DEVICE_TEST(occlusion_by_steps_counts_plain_sphere_tracing) {
    assert_near(SEE("ambient=1 stepOcclusion=0.1").r, exp(-0.1), 1e-4);
    /* At 30 degrees each step halves the height, from 1 to below 2e-4 times the ray's length of 2. */
    assert_near(SEE("ambient=1 stepOcclusion=0.1 eye=1.7320508,1,0").r, exp(-0.1 * 12), 1e-4);
}

DEVICE_TEST(reflections_go_to_the_chosen_depth) {
    /* Between the ground, a mirror, and a glowing pane that mirrors half: 1 + 1/2 + 1/4... */
    const char *hall = PANE "color=0 emission=1 reflectivity=0.5 groundReflectivity=1 aim=0,1,0";
    assert_near(SEE("%s bounces=0", hall).r, 1, 1e-4);
    assert_near(SEE("%s bounces=2", hall).r, 1.5, 1e-4);
    assert_near(SEE("%s bounces=6", hall).r, 1.875, 1e-4);
}

DEVICE_TEST(a_mirror_shows_the_sky_in_the_reflected_direction) {
    /* The ray meets the ball where the normal is 30 degrees off, and leaves 60 degrees off. */
    rgb seen = SEE(BALL "eye=0.5,0,4 aim=0.5,0,0 reflectivity=1 metallic=1 color=1,0.5,0 sky=1 skyTilt=1,0,0");
    double sky = 1 + sin(M_PI / 3);
    assert_rgb(seen, sky, 0.5 * sky, 0, 2e-3);
}

DEVICE_TEST(glass_shifts_a_ray_by_snells_law) {
    /* The ground's light is its x. The ray falls at 45 degrees through 3 of air and 1 of glass. */
    double inside = asin(sqrt(0.5) / 1.5), rim = pow(1 - sqrt(0.5), 5), passed = 1 - (0.04 + 0.96 * rim);
    rgb seen = SEE(PANE "ior=1.5 ruled=1 eye=0,4,0 aim=1,3,0 bounces=2");
    assert_near(seen.r, passed * passed * (3 + tan(inside)), 0.01);
}

DEVICE_TEST(clear_glass_vanishes_under_an_even_sky) {
    picture p = SCAN(BALL "ground=-1e9 pitch=0.0099,0,0 ior=1.5 sky=1");
    for (int i = 0; i < COLUMNS; i++) assert_near(picture_at(&p, i, 0)[0], 1, 5e-3);
    picture_free(&p);
}

DEVICE_TEST(glow_decays_with_the_closest_approach_to_its_own_object) {
    /* Each ray passes nearer to the ground than to the ball. */
    const char *passing = "centre=0,0.1,0 eye=2.1,0.1,5 aim=2.1,0.1,0 pitch=0.01,0,0";
    picture decay = SCAN("%s glowRadius=0.5", passing), linear = SCAN("%s glowRadius=1.5 glowLinear=1", passing);
    for (int i = 0; i < COLUMNS; i++) {
        double gap = 0.105 + 0.01 * i;
        assert_near(picture_at(&decay, i, 0)[0], exp(-gap / 0.5), 2e-3);
        assert_near(picture_at(&linear, i, 0)[1], 0.5 * fmax(1 - gap / 1.5, 0), 2e-3);
    }
    picture_free(&decay);
    picture_free(&linear);
}

DEVICE_TEST(fog_is_exponential) {
    double clear = exp(-0.2 * 3);
    assert_rgb(SEE(BALL "emission=1 color=0 fogColor=0,0,2 fogDensity=0.2"), clear, clear, 2 - clear, 1e-3);
    assert_near(SEE("aim=0,1,0 sky=1 fogDensity=0.2").r, 0, 1e-4);
    /* Straight up from height 0.5, the density integrates to density * height * exp(-0.5 / height). */
    assert_near(SEE("aim=0,1,0 sky=1 fogDensity=0.2 fogHeight=2").r, exp(-0.4 * exp(-0.25)), 1e-3);
}

DEVICE_TEST(a_picture_is_projected_along_the_axis_that_a_surface_faces) {
    const char *source = "#include <zeroset.glsl>\n"
                         "float scene(vec3 p) { return sdBox(p, vec3(2)); }\n"
                         "vec3 onHit(Hit hit, vec3 color) { return triplanar(iChannel0, hit, 2.0); }\n"
                         "Ray onRay(vec2 pixel, Ray ray) {\n"
                         "    vec3 axis = mat3(1)[int(pixel.x) % 3];\n"
                         "    return Ray(vec3(0.6, 1.0, 1.4) + 5.0 * axis, -axis);\n"
                         "}\n";
    picture p = picture_render(&(picture_params){.source = source,
                                                 .scene = {.channels = {RIG_SCENE("ramp.glsl")}},
                                                 .device = device,
                                                 .renderer = {.samples = 1},
                                                 .frame = {.width = 64, .height = 64}});
    const double expected[3][2] = {{0.7, 0.5}, {0.3, 0.7}, {0.3, 0.5}};
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 2; i++) assert_near(picture_at(&p, axis, 0)[i], expected[axis][i], 0.01);
    picture_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(coloured_lights_add_up_by_lamberts_law),
        ON_BOTH_DEVICES(a_matte_surface_receives_two_thirds_of_the_skys_tilt),
        ON_BOTH_DEVICES(highlights_follow_phongs_law_and_metals_tint_them),
        ON_BOTH_DEVICES(emission_needs_no_light),
        ON_BOTH_DEVICES(patterns_are_laid_by_the_material_hook),
        ON_BOTH_DEVICES(a_hard_shadow_is_the_shapes_outline),
        ON_BOTH_DEVICES(a_soft_shadow_has_no_bands_even_past_a_sharp_edge),
        ON_BOTH_DEVICES(a_wall_beside_a_lamp_dims_it_smoothly),
        ON_BOTH_DEVICES(a_surface_does_not_shadow_itself_in_grazing_light),
        ON_BOTH_DEVICES(a_ray_that_grazes_a_crest_finds_it_lit),
        ON_BOTH_DEVICES(a_lamps_shadow_ray_stops_at_the_lamp),
        ON_BOTH_DEVICES(a_lamp_shines_out_of_a_translucent_object),
        ON_BOTH_DEVICES(occlusion_darkens_a_corner_and_leaves_the_open_alone),
        ON_BOTH_DEVICES(occlusion_by_steps_counts_plain_sphere_tracing),
        ON_BOTH_DEVICES(reflections_go_to_the_chosen_depth),
        ON_BOTH_DEVICES(a_mirror_shows_the_sky_in_the_reflected_direction),
        ON_BOTH_DEVICES(glass_shifts_a_ray_by_snells_law),
        ON_BOTH_DEVICES(clear_glass_vanishes_under_an_even_sky),
        ON_BOTH_DEVICES(glow_decays_with_the_closest_approach_to_its_own_object),
        ON_BOTH_DEVICES(fog_is_exponential),
        ON_BOTH_DEVICES(a_picture_is_projected_along_the_axis_that_a_surface_faces),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_close(&bench);
    return failures;
}
