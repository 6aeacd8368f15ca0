/* Shaders that a driver gets wrong unless they are written out with care. */
#include "support/picture.h"

/* Choosing a material by equality needs one expression to give the same bits wherever it stands.
 * In the loop a compiler sees how `p` was made, and could merge that with the ball's own arithmetic. */
static const char marcher[] = "float ball(vec3 p) { vec3 q = p * 1.3; q += 0.37; q /= 0.9; return length(q) - 1.1; }\n"
                              "void mainImage(out vec4 color, vec2 at) {\n"
                              "    vec3 p, direction = normalize(vec3(at / iResolution.xy - 0.5, 1));\n"
                              "    float t = 0.0, d;\n"
                              "    for (int i = 0; i < 3 + int(at.x) % 5; i++) { p = direction * t; p -= vec3(0.1, "
                              "0.2, 3); d = ball(p); t += d; }\n"
                              "    color = d == ball(p) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);\n"
                              "}\n";

DEVICE_TEST(a_distance_from_inside_a_loop_equals_the_same_one_worked_out_after_it) {
    picture p = picture_render(&(picture_params){.source = marcher, .device = device});
    picture_assert_green(&p);
    picture_free(&p);
}

TEST(deep_branches_and_long_lists_of_parameters_are_as_on_the_cpu) {
    picture_params params = {.path = SOURCE_DIR "/tests/web/limits.glsl", .frame = {.width = 96, .height = 2}};
    picture expected = picture_render(&params);
    params.device = ZS_DEVICE_GPU;
    picture actual = picture_render(&params);
    assert_true(picture_difference(&actual, &expected) < 1e-3);
    picture_free(&actual);
    picture_free(&expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(a_distance_from_inside_a_loop_equals_the_same_one_worked_out_after_it),
        cmocka_unit_test(deep_branches_and_long_lists_of_parameters_are_as_on_the_cpu)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
