/* Formulas, and division in equation files. */
#include <math.h>

#include "evaluate.h"

#define FORMULA(chars) ((zs_scene_params){.equation = (chars)})

TEST(formulas_mean_what_mathematicians_mean) {
    const double x = -2, y = 0.5, z = 3, phi = (1 + sqrt(5)) / 2;
    const struct {
        const char *formula;
        double value;
    } cases[] = {
        {"x^2 + 2xy^2 = z", x * x + 2 * x * y * y - z},
        {"-x^2", -4},
        {"−x³ + y⁻¹ · z²", 8 + 2 * 9},
        {"x - y = z - 1", x - y - z + 1},
        {"2^z^2 + x**3", 512 - 8},
        {"x^2y + x^-1 + x^{z-1}", 2 - 0.5 + 4},
        {"9/4 y^2 + 9/4x + z/2", 2.25 * (y * y + x) + 1.5},
        {"4(phi^2x^2 - y^2)(z + 1)[x]", 4 * (phi * phi * 4 - y * y) * 4 * x},
        {"pix + πφ", M_PI * (x + phi)},
        {"sin 2x cos y + sin^2(z) + sin(y)^2", sin(2 * x) * cos(y) + sin(z) * sin(z) + sin(y) * sin(y)},
        {"xsinh(y) + √z y + cbrt(4x) + ln z", x * sinh(y) + sqrt(z) * y - 2 + log(z)},
        {"||x| - z| + 2|y| + max(x, y)", 1 + 1 + y},
        {"e^x + 1e-1x + a_1 b z", exp(x) + 0.1 * x + z},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(evaluate(FORMULA(cases[i].formula), (float)x, (float)y, (float)z), cases[i].value);
}

TEST(other_letters_are_parameters) {
    zs_scene *scene = MUST(zs_scene_load(&FORMULA("ax^2 + ay^2 = pR"), &error));
    size_t count = 0;
    const zs_parameter *p = zs_scene_get_parameters(scene, &count);
    assert_int_equal(zs_scene_get_kind(scene), ZS_SCENE_EQUATION);
    assert_int_equal(count, 3);
    assert_string_equal(p[0].name, "a");
    assert_string_equal(p[2].name, "R");
    zs_scene_destroy(scene);
    assert_contains(notices_of(FORMULA("x = k")), "'k' is a parameter");
}

TEST(a_doubtful_formula_is_refused) {
    assert_string_equal(refusal(FORMULA("x² + (y")), "equation: error: a ')' is missing\n    x² + (y\n         ^");
    static const char *const cases[][2] = {
        {"x/2y", "above or below the line"},
        {"x2 + y2", "write a power as x^2"},
        {"sinn(x)", "no function 'sinn'"},
        {"gamma(x)", "no function 'gamma'"},
        {"sin^-1(x)", "arcsin"},
        {"log10(x)", "natural logarithm"},
        {"x = 0,5", "decimal point"},
        {"x < 1", "write '='"},
        {"x = y = z", "no meaning"},
        {"x +", "stops short"},
        {"a = 1", "no x, y or z"},
        {"x; }", "no meaning"},
        {"2 3x", "side by side"},
        {"1e99x", "too large"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_contains(refusal(FORMULA(cases[i][0])), cases[i][1]);
}

#define EQUATION(body) SOURCE("const int N = 3;\nfloat equation(vec3 p) { " body "; }")

TEST(a_truncating_division_in_an_equation_is_an_error) {
    assert_contains(refusal(EQUATION("return p.x + 9/4 * p.y")),
                    "a.glsl:2: error: 9/4 divides integers, which gives 2");
    assert_contains(refusal(EQUATION("return pow(p.x, -(1 + 1) / N)")), "-2/3 divides integers");
    assert_contains(refusal(EQUATION("return p.x * (3 * 3 / 4)")), "9/4 divides integers");
    assert_near(evaluate(EQUATION("return p.x * 9/4 + p.x * -1/2 + 8/4"), 1, 0, 0), 3.75);
    assert_near(evaluate(EQUATION("int mid = N / 2; float N = 3.; return p[3 / 2] + float(mid) + N / 2"), 0, 5, 0),
                7.5);
    assert_near(evaluate(SOURCE("float scene(vec3 p) { return float(9/4); }"), 0, 0, 0), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_mean_what_mathematicians_mean),
        cmocka_unit_test(other_letters_are_parameters),
        cmocka_unit_test(a_doubtful_formula_is_refused),
        cmocka_unit_test(a_truncating_division_in_an_equation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
