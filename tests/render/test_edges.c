/* Default anti-aliasing and depth of field, against the areas that they should find. */
#include "rig.h"

static rig poster = {.params = {.path = RIG_SCENE("poster.glsl"), .raw = true}};

/* Large enough for several batches of edges. */
DEVICE_TEST(every_pixel_on_an_edge_gets_the_mean_of_its_area) {
    picture p = rig_render(&poster, device, (zs_frame){.width = 800, .height = 600}, "chequered=1");
    for (int y = 1; y < p.height - 1; y++)
        for (int x = 1; x < p.width - 1; x++) assert_near(picture_at(&p, x, y)[1], 0.125, 1e-4);
    picture_free(&p);
}

/* The share of a unit disc that lies left of x. */
static double disc_share(double x) {
    x = fmax(fmin(x, 1), -1);
    return 0.5 + (asin(x) + x * sqrt(1 - x * x)) / M_PI;
}

/* Focused half way, the blur's radius is the aperture. Narrow blurs are sampled, and wide ones shared. */
DEVICE_TEST(a_lens_spreads_an_edge_over_its_disc) {
    for (int radius = 3; radius <= 24; radius *= 2) {
        picture p =
            rig_render(&poster, device, (zs_frame){.width = 64, .height = 360}, "aperture=%d focus=0.5", radius);
        double squares = 0;
        for (int y = 100; y < 109; y++)
            for (int x = -radius; x < radius; x++)
                squares += pow(picture_at(&p, 32 + x, y)[0] - disc_share((x + 0.5) / radius), 2);
        assert_near(sqrt(squares / (18 * radius)), 0, 0.035);
        picture_free(&p);
    }
}

/* With so few samples a pixel is noisy, but a column's mean is not. A ray that always took the centre would add a step.
 */
TEST(a_fixed_number_of_samples_covers_the_lens_evenly) {
    picture_params params = poster.params;
    params.renderer.samples = 3;
    params.frame = (zs_frame){.width = 32, .height = 360, .setting_count = 2};
    params.frame.settings = (const zs_setting[]){{"aperture", 1, {12}}, {"focus", 1, {0.5}}};
    picture p = picture_render(&params);
    for (int x = 0; x < p.width; x++) {
        double sum = 0;
        for (int y = 0; y < p.height; y++) sum += picture_at(&p, x, y)[0];
        assert_near(sum / p.height, disc_share((x - 15.5) / 12), 0.025);
    }
    picture_free(&p);
}

DEVICE_TEST(what_is_in_focus_stays_sharp) {
    picture p = rig_render(&poster, device, (zs_frame){.width = 8, .height = 40}, "aperture=5");
    for (int x = 0; x < p.width; x++) assert_near(picture_at(&p, x, 20)[0], x >= 4, 1e-4);
    picture_free(&p);
}

DEVICE_TEST(a_region_of_a_blurred_picture_matches_the_whole) {
    zs_frame frame = {.width = 40, .height = 30};
    picture whole = rig_render(&poster, device, frame, "aperture=9 focus=0.5");
    frame.region = (zs_rect){17, 11, 7, 5};
    picture part = rig_render(&poster, device, frame, "aperture=9 focus=0.5");
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            assert_near(picture_at(&part, x, y)[0], picture_at(&whole, 17 + x, 11 + y)[0], 0);
    picture_free(&whole);
    picture_free(&part);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(every_pixel_on_an_edge_gets_the_mean_of_its_area),
        ON_BOTH_DEVICES(a_lens_spreads_an_edge_over_its_disc),
        cmocka_unit_test(a_fixed_number_of_samples_covers_the_lens_evenly),
        ON_BOTH_DEVICES(what_is_in_focus_stays_sharp),
        ON_BOTH_DEVICES(a_region_of_a_blurred_picture_matches_the_whole),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_close(&poster);
    return failures;
}
