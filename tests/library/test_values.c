/* Runs the checks of values.glsl. */
#include "support/picture.h"

DEVICE_TEST(materials_cells_and_traps_have_their_worked_values) {
    picture p = picture_render(&(picture_params){.path = SOURCE_DIR "/tests/library/values.glsl",
                                                 .device = device,
                                                 .raw = true,
                                                 .frame = {.width = 1, .height = 1}});
    if (p.pixels[0] != 0) fail_msg("values.glsl:%g: the check failed", p.pixels[0]);
    picture_assert_green(&p);
    picture_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_BOTH_DEVICES(materials_cells_and_traps_have_their_worked_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
