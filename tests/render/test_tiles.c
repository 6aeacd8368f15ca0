/* What pixels and frames share must not show in the picture. */
#include "rig.h"

static const char *const ALONE = "ALONE";
static rig shared = {.params = {.path = RIG_SCENE("garden.glsl"), .renderer = {.samples = 1}}};
static rig alone = {.params = {.path = RIG_SCENE("garden.glsl"),
                               .scene = {.defines = &ALONE, .define_count = 1},
                               .renderer = {.samples = 1}}};

static const zs_frame FRAME = {.width = 320, .height = 180};

/* Takes both pictures, and gives the share of their pixels that differ visibly. */
static double differing(picture a, picture b) {
    int count = 0;
    for (int i = 0; i < a.width * a.height; i++) count += !(fabsf(a.pixels[4 * i] - b.pixels[4 * i]) < 0.02F);
    picture_free(&a);
    picture_free(&b);
    return (double)count / (a.width * a.height);
}

DEVICE_TEST(a_tiles_shared_work_leaves_the_picture_as_it_was) {
    assert_near(
        differing(rig_render(&shared, device, FRAME, "cap=1e9"), rig_render(&alone, ZS_DEVICE_CPU, FRAME, "cap=1e9")),
        0, 0.003);
}

TEST(a_frame_does_not_depend_on_earlier_ones) {
    picture before = rig_render(&shared, ZS_DEVICE_CPU, FRAME, "cap=1e9");
    zs_frame other = {.width = FRAME.width, .height = FRAME.height, .eye = (const float[]){0, 9, 1}, .time = 5};
    picture between = rig_render(&shared, ZS_DEVICE_CPU, other, "cap=3");
    picture after = rig_render(&shared, ZS_DEVICE_CPU, FRAME, "cap=1e9");
    assert_true(picture_difference(&before, &between) > 0.1);
    assert_near(picture_difference(&before, &after), 0, 0);
    picture_free(&before);
    picture_free(&between);
    picture_free(&after);
}

TEST(a_field_capped_far_from_everything_keeps_its_sunlight) {
    zs_frame near = FRAME;
    near.region = (zs_rect){0, 90, 320, 90};
    assert_near(differing(rig_render(&shared, ZS_DEVICE_CPU, near, "cap=1e9"),
                          rig_render(&shared, ZS_DEVICE_CPU, near, "cap=2.5")),
                0, 0.003);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(a_tiles_shared_work_leaves_the_picture_as_it_was),
        cmocka_unit_test(a_frame_does_not_depend_on_earlier_ones),
        cmocka_unit_test(a_field_capped_far_from_everything_keeps_its_sunlight),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_close(&shared);
    rig_close(&alone);
    return failures;
}
