/* What GLSL means, as the reader translates it. */
#include <math.h>

#include "evaluate.h"

TEST(the_language_follows_its_specification) {
    int failing_line = (int)evaluate((zs_scene_params){.path = SOURCE_DIR "/tests/front/language.glsl"}, 0, 1, 2);
    assert_int_equal(failing_line, 0);
}

static double sign(double x) { return (x > 0) - (x < 0); }
static double degrees(double x) { return x * 180 / M_PI; }
static double radians(double x) { return x * M_PI / 180; }

ARENA_TEST(expanded_functions_agree_with_the_c_library) {
    static const struct {
        const char *name;
        double (*reference)(double);
        float at[3];
    } functions[] = {
        {"exp", exp, {-3, 0.5F, 20}},        {"log", log, {1e-3F, 1, 500}},
        {"sinh", sinh, {-4, 0, 0.3F}},       {"cosh", cosh, {-4, 0, 9}},
        {"tanh", tanh, {-1e30F, 0.4F, 200}}, {"asinh", asinh, {-1e4F, 0, 2}},
        {"acosh", acosh, {1, 1.5F, 90}},     {"atanh", atanh, {-0.9F, 0, 0.5F}},
        {"atan", atan, {-50, 0, 1}},         {"ceil", ceil, {-1.5F, 2, 2.01F}},
        {"sign", sign, {-2, 0, 1e-9F}},      {"degrees", degrees, {-1, 0, 7}},
        {"radians", radians, {-90, 0, 1}},   {"roundEven", rint, {-0.5F, 1.5F, 2.5F}},
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        const char *source = arena_printf(a, "float scene(vec3 p) { return %s(p.x); }", functions[i].name);
        for (int k = 0; k < 3; k++)
            assert_near(evaluate(SOURCE(source), functions[i].at[k], 0, 0), functions[i].reference(functions[i].at[k]));
    }
}

/* (1 + 2^-12)^2 is 1 + 2^-11 + 2^-24, and a float product loses the last term. */
TEST(a_product_fuses_only_inside_one_expression) {
    float x = 1 + 0x1p-12F, rounded = 1 + 0x1p-11F;
    assert_true(evaluate(SOURCE("float scene(vec3 p) { return p.x * p.y - p.z; }"), x, x, rounded) == 0x1p-24);
    assert_true(evaluate(SOURCE("float scene(vec3 p) { return p.z - p.x * p.y; }"), x, x, rounded) == -0x1p-24);
    assert_true(evaluate(SOURCE("float scene(vec3 p) { float q = p.x * p.y; return q - p.z; }"), x, x, rounded) == 0);
}

ARENA_TEST(a_long_run_of_early_returns_takes_the_first_that_applies) {
    text source = {.arena = a};
    text_printf(&source, "float scene(vec3 p) {");
    for (int i = 0; i < 60; i++) text_printf(&source, "if (p.x < %d.) return %d.; p.y++;", i, 100 + i);
    text_printf(&source, "return p.y; }");
    assert_near(evaluate(SOURCE(source.chars), 2.5F, 0, 0), 103);
    assert_near(evaluate(SOURCE(source.chars), 40.5F, 0, 0), 141);
    assert_near(evaluate(SOURCE(source.chars), 99, 0, 0), 60);
}

ARENA_TEST(long_arrays_of_numbers_keep_their_values) {
    text source = {.arena = a};
    text_printf(&source, "const int N = 20000; const vec2 v[N] = vec2[N](vec2(7)");
    for (int i = 1; i < 20000; i++) text_printf(&source, ", vec2(%d, -%d.5e0)", i, i);
    text_printf(&source, "); const uint[] u = uint[](0xFFFFFFFFu");
    for (int i = 1; i < 600; i++) text_printf(&source, ", %du", i);
    text_printf(&source,
                "); const float first = v[0].y;"
                "float scene(vec3 p) { return v[int(p.x)].y + first + float(u[int(p.y)] >> 30) + float(u.length()); }");
    assert_near(evaluate(SOURCE(source.chars), 19999, 0, 0), -19999.5 + 7 + 3 + 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_language_follows_its_specification),
        cmocka_unit_test(expanded_functions_agree_with_the_c_library),
        cmocka_unit_test(a_product_fuses_only_inside_one_expression),
        cmocka_unit_test(a_long_run_of_early_returns_takes_the_first_that_applies),
        cmocka_unit_test(long_arrays_of_numbers_keep_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
