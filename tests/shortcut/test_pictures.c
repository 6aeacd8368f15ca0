/* Pictures are the same with shortcuts as without. Given files, or a number of random scenes, this prints how closely.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "scenes.h"
#include "support/picture.h"

typedef struct agreement {
    double depth;    /* the share of pixels, to within a pixel's width, or a tenth of the step to the next row */
    double decibels; /* the colours' peak signal-to-noise ratio */
} agreement;

static double compare(picture_params params, bool depths) {
    params.raw = depths;
    params.renderer.show = depths ? ZS_SHOW_DEPTH : ZS_SHOW_COLOR;
    picture tuned = picture_render(&params);
    params.renderer.quick = true;
    params.device = ZS_DEVICE_CPU;
    picture quick = picture_render(&params);
    size_t row = 4 * (size_t)tuned.width;
    double sum = 0, count = (double)tuned.width * tuned.height;
    for (size_t i = 0; i < 4 * (size_t)count; i++) {
        double x = tuned.pixels[i], y = quick.pixels[i];
        double below = i + row < 4 * (size_t)count ? quick.pixels[i + row] : y;
        double allowed = fmax(fmin(x, y) / tuned.height, isfinite(y - below) ? 0.1 * fabs(y - below) : 0);
        if (depths) sum += i % 4 == 0 && (x == y || fabs(x - y) < allowed);
        else sum += (x - y) * (x - y) / 3;
    }
    picture_free(&tuned);
    picture_free(&quick);
    return depths ? sum / count : -10 * log10(sum / count);
}

static agreement measure(picture_params params, int width) {
    params.frame = (zs_frame){.width = width, .height = width * 9 / 16, .time = 1};
    return (agreement){compare(params, true), compare(params, false)};
}

static void assert_unchanged(picture_params params) {
    agreement found = measure(params, 192);
    if (found.depth >= 0.999 && found.decibels >= 40) return;
    fail_msg("depth %g and colour %g dB in\n%s", found.depth, found.decibels,
             params.source ? params.source : params.path);
}

ARENA_TEST(random_scenes_keep_their_pictures) {
    for (uint64_t seed = 0; seed < 4; seed++) assert_unchanged((picture_params){.source = random_scene(a, seed)});
}

ARENA_TEST(cells_and_boxes_work_on_the_gpu) {
    assert_unchanged(
        (picture_params){.source = random_scene(a, 3), .device = ZS_DEVICE_GPU, .renderer = {.samples = 1}});
}

TEST(a_part_is_left_out_only_where_it_cannot_matter) {
    assert_unchanged((picture_params){.path = SOURCE_DIR "/tests/shortcut/traps.glsl"});
}

TEST(skipped_trips_seeds_and_nan_keep_their_pictures) {
    assert_unchanged((picture_params){.path = SOURCE_DIR "/tests/shortcut/loops.glsl"});
}

TEST(a_nest_of_loops_keeps_its_picture) {
    assert_unchanged((picture_params){.path = SOURCE_DIR "/tests/shortcut/grid.glsl"});
}

TEST(a_part_that_needs_its_cap_gets_no_box) {
    assert_unchanged((picture_params){.path = SOURCE_DIR "/tests/shortcut/capped.glsl"});
}

TEST(a_shallow_gradient_is_not_taken_for_a_bounding_shape) {
    const char *cracked =
        "#include <zeroset.glsl>\n"
        "float scene(vec3 p) {\n"
        "    float first = 8.0, second = 8.0;\n"
        "    for (int i = 0; i < 60; i++) {\n"
        "        float e = distance(p, vec3(2, 0.6, 1.5) * sin(vec3(1.1, 2.3, 3.7) * float(i) + vec3(0, 1, 2)));\n"
        "        second = min(second, max(first, e));\n"
        "        first = min(first, e);\n"
        "    }\n"
        "    return min(p.y + 1.0, max(sdBox(p, vec3(2, 0.5, 1.5)), 0.04 - 0.5 * (second - first)));\n"
        "}\n"
        "void onFrame(inout World world) { world.camera = lookAt(vec3(0, 2.5, 6), vec3(0), 40.0); }";
    assert_true(compare((picture_params){.source = cracked, .frame = {.width = 128, .height = 72}}, false) >= 40);
}

TEST(a_bound_on_noise_is_not_taken_for_a_rough_surface) {
    zs_frame far_towers = {.width = 480, .height = 270, .time = 1, .region = {400, 120, 80, 100}};
    assert_true(compare((picture_params){.path = SOURCE_DIR "/gallery/16-towers.glsl", .frame = far_towers}, false) >=
                40);
}

ARENA_TEST(a_region_has_the_same_pixels_as_the_whole) {
    studio s = studio_open(&(picture_params){.source = random_scene(a, 2), .renderer = {.samples = 1}});
    zs_frame frame = {.width = 160, .height = 90};
    picture whole = studio_render(&s, &frame);
    frame.region = (zs_rect){37, 21, 90, 50};
    picture part = studio_render(&s, &frame);
    for (int y = 0; y < part.height; y++)
        assert_memory_equal(picture_at(&part, 0, y), picture_at(&whole, 37, 21 + y), 4 * sizeof(float) * part.width);
    picture_free(&whole);
    picture_free(&part);
    studio_close(&s);
}

static void report(arena *a, void *data) {
    for (char **name = data; *name; name++) {
        long count = strtol(*name, (char *[1]){0}, 10);
        for (long seed = 0; seed < MAX(count, 1); seed++) {
            agreement found = measure(count ? (picture_params){.source = random_scene(a, (uint64_t)seed)}
                                            : (picture_params){.path = *name},
                                      480);
            printf("%7.3f%% %5.1f dB  %s\n", 100 * found.depth, found.decibels,
                   count ? arena_printf(a, "random %ld", seed) : *name);
        }
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_keep_their_pictures),
        cmocka_unit_test(cells_and_boxes_work_on_the_gpu),
        cmocka_unit_test(a_part_is_left_out_only_where_it_cannot_matter),
        cmocka_unit_test(skipped_trips_seeds_and_nan_keep_their_pictures),
        cmocka_unit_test(a_nest_of_loops_keeps_its_picture),
        cmocka_unit_test(a_part_that_needs_its_cap_gets_no_box),
        cmocka_unit_test(a_shallow_gradient_is_not_taken_for_a_bounding_shape),
        cmocka_unit_test(a_bound_on_noise_is_not_taken_for_a_rough_surface),
        cmocka_unit_test(a_region_has_the_same_pixels_as_the_whole),
    };
    if (argc == 1) return cmocka_run_group_tests(tests, NULL, NULL);
    with_arena(report, argv + 1);
    return 0;
}
