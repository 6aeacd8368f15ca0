/* zs_diagnose() finds each kind of flaw, where it is, and the line that causes it. */
#include <string.h>

#include "rig.h"

static zs_diagnosis diagnose(const char *source) {
    zs_scene *scene = MUST(zs_scene_load(&(zs_scene_params){.path = "test.glsl", .source = source}, &error));
    zs_device *device = MUST(zs_device_open(&(zs_device_params){.kind = ZS_DEVICE_CPU}, &error));
    zs_diagnosis diagnosis;
    MUST(zs_diagnose(scene, device, &(zs_frame){0}, &diagnosis, &error));
    zs_device_close(device);
    zs_scene_destroy(scene);
    return diagnosis;
}

TEST(a_true_distance_has_no_flaws) {
    zs_diagnosis d = diagnose("float scene(vec3 p) {\n"
                              "    p.x = mod(p.x, 3.0) - 1.5;\n"
                              "    return min(length(p) - 1.0, p.y + 1.0);\n"
                              "}");
    assert_true(d.has_field);
    for (int kind = 0; kind < ZS_FLAW_KINDS; kind++) assert_false(d.flaws[kind].found);
}

TEST(an_army_alone_is_not_called_sound) {
    assert_false(diagnose("#include <zeroset.glsl>\nFigure onCell(Cell cell) { return noFigure(); }").has_field);
}

TEST(steepness_is_blamed_on_the_factor_that_is_not_undone) {
    zs_diagnosis d = diagnose("float scene(vec3 p) {\n"
                              "    float d = (length(p * 8.0) - 8.0) / 8.0;\n"
                              "    d *= 3.0;\n"
                              "    return min(d, p.y + 1.0);\n"
                              "}");
    const zs_flaw *steep = &d.flaws[ZS_FLAW_STEEP];
    assert_near(steep->size, 3, 0.02);
    assert_int_equal(steep->line, 3);
    assert_non_null(strstr(steep->message, "test.glsl:3: warning: "));
    assert_non_null(strstr(steep->message, "d *= 3.0;"));
    assert_false(d.flaws[ZS_FLAW_JUMP].found);
}

TEST(a_flaw_in_the_library_is_blamed_on_the_scenes_call) {
    zs_diagnosis d = diagnose("#include <zeroset.glsl>\n"
                              "float scene(vec3 p) {\n"
                              "    p = opTwist(p, 3.0);\n"
                              "    return sdBox(p, vec3(1, 1, 0.2));\n"
                              "}");
    assert_int_equal(d.flaws[ZS_FLAW_STEEP].line, 3);
}

TEST(a_jump_and_a_nan_are_found_where_they_are) {
    zs_diagnosis d = diagnose("float scene(vec3 p) {\n"
                              "    float radius = 0.7 + 0.3 * step(0.25, p.x);\n"
                              "    float d = length(p) - radius;\n"
                              "    d += 1e-4 * log(p.y + 0.5);\n"
                              "    return d;\n"
                              "}");
    const zs_flaw *jump = &d.flaws[ZS_FLAW_JUMP], *undefined = &d.flaws[ZS_FLAW_NAN];
    assert_near(jump->position[0], 0.25, 1e-3);
    assert_near(jump->size, 0.3, 1e-3);
    assert_int_equal(jump->line, 2);
    assert_true(undefined->found && undefined->position[1] < -0.5);
    assert_int_equal(undefined->line, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_true_distance_has_no_flaws),
        cmocka_unit_test(an_army_alone_is_not_called_sound),
        cmocka_unit_test(steepness_is_blamed_on_the_factor_that_is_not_undone),
        cmocka_unit_test(a_flaw_in_the_library_is_blamed_on_the_scenes_call),
        cmocka_unit_test(a_jump_and_a_nan_are_found_where_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
