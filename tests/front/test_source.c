/* Macros, includes, names, parameters, and files as other programs leave them. */
#include "evaluate.h"
#include "support/picture.h"

#define RETURNS(expression) "\nfloat scene(vec3 p) { return " expression "; }\n"

static double value_of(const char *source) { return evaluate(SOURCE(source), 3, 4, 0); }

TEST(macros_expand_as_in_c) {
    assert_near(value_of("#define F(x) (x + x)\n#define G F\n" RETURNS("G(G(1.)) * F\n(2.)")), 16);
    assert_near(value_of("const float a = 2.;\n#define a (a + 1.)\n" RETURNS("a")), 3);
    assert_near(value_of("#define F(x) x\nconst float F = 5.;" RETURNS("F + F(F)")), 10);
    assert_near(value_of("#define J(a, b) a##b\n#define N -1.\n" RETURNS("J(1, 2.) -N + J(, p).x")), 16);
    assert_near(value_of("#define F(a, b) a / b\n" RETURNS("F(6.,\n#ifdef F\n2.\n#else\n3.\n#endif\n)")), 3);
    assert_near(value_of("#define P (1.)\n#undef P\n#define P() 2.\n" RETURNS("P()")), 2);
}

TEST(conditions_choose_one_branch) {
    assert_near(value_of("#define A 2\n#if A * 3 == 5 || defined B\n#error\n#elif defined(A) && (1 << A) >= 4 && !C\n"
                         "#if 0\n#if 1.5\n don't @ \"\n#else\n#endif\n#endif\n#define V 1.\n#elif 1\n#define V 2.\n"
                         "#else\n#define V 3.\n#endif" RETURNS("V")),
                1);
}

TEST(a_define_from_outside_outlasts_the_files_own) {
    zs_scene_params params = SOURCE("#define SIZE 1.\n" RETURNS("SIZE + float(ON) + TWICE(1.)"));
    params.defines = (const char *[]){"SIZE=2.5", "ON", "TWICE(x)=2.*x"};
    params.define_count = 3;
    assert_near(evaluate(params, 0, 0, 0), 5.5);
}

TEST(includes_are_found_beside_their_includer_and_in_folders) {
    shell("mkdir parts more");
    put_file("a.glsl", "#include \"parts\\b.glsl\"\n#include \"parts/../parts/b.glsl\"" RETURNS("b + c + d"));
    put_file("parts/b.glsl", "#pragma once\n#include \"c.glsl\"\n#include <d.glsl>\nconst float b = 1.;");
    put_file("parts/c.glsl", "#ifndef C\n#define C\n#include \"c.glsl\"\nconst float c = 20.;\n#endif");
    put_file("more/d.glsl", "const float d = 300.;");
    zs_scene_params params = {.path = "a.glsl", .include_dirs = (const char *[]){"more"}, .include_dir_count = 1};
    assert_near(evaluate(params, 0, 0, 0), 321);

    zs_scene *scene = MUST(zs_scene_load(&params, &error));
    size_t count = 0;
    const char *const *files = zs_scene_get_files(scene, &count);
    assert_string_equal(files[count - 2], "more/d.glsl");
    zs_scene_destroy(scene);

    put_file("more/d.glsl", "\r\n\r\nconst float d = e;\r\n");
    assert_string_equal(refusal(params), "more/d.glsl:3: error: 'e': undeclared identifier\n    const float d = e;");
}

TEST(the_scenes_names_shadow_the_library_without_disturbing_it) {
    assert_near(value_of("#define length(v) 99.\n#define p q\n#define float int\n#include <zeroset.glsl>\n"
                         "#undef float\n" RETURNS("sdSphere(p, 1.)")),
                4);
    assert_near(value_of("float sdSphere(vec3 p, float r) { return 7.; }\n#include <zeroset.glsl>\n"
                         "struct Material { int sun; }; vec3 sun = vec3(2); float abs(float x) { return 0.; }" RETURNS(
                             "sdSphere(p, 1.) + sun.x + float(Material(1).sun) + sdBox(-p, vec3(3, 1, 1))")),
                13);
    assert_near(value_of("#include <zeroset.glsl>\nfloat distance = 2., material = 1.;\n"
                         "Surface scene(vec3 p) { Surface s = paint(distance, matte(vec3(material))); "
                         "s.material = matte(p); return s; }"),
                2);
    assert_contains(refusal(SOURCE(RETURNS("sdSphere(p, 1.)"))), "'sdSphere': no matching overloaded function");
}

TEST(a_struct_of_the_scenes_is_not_the_librarys_surface) {
    assert_contains(refusal(SOURCE("struct Surface { float d; };\nSurface scene(vec3 p) { return Surface(1.); }")),
                    "a.glsl:2: error: 'scene' has the wrong signature");
}

TEST(parameters_have_their_values_and_controls) {
    zs_scene_params params = SOURCE("uniform float blend = 0.25;  // slider[-1, 1e1] how soft\r\n"
                                    "uniform vec3 tint = vec3(1, .5, 0); //color\n"
                                    "uniform int a = -2, sample = 3; // colourful\n"
                                    "uniform bool on = true;" RETURNS("on ? blend + tint.y + float(a) : 0."));
    assert_near(evaluate(params, 0, 0, 0), -1.25);
    zs_scene *scene = MUST(zs_scene_load(&params, &error));
    size_t count = 0;
    const zs_parameter *p = zs_scene_get_parameters(scene, &count);
    assert_int_equal(count, 5);
    assert_string_equal(p[0].name, "blend");
    assert_true(p[0].control == ZS_CONTROL_SLIDER && p[0].min == -1 && p[0].max == 10 && p[0].initial[0] == 0.25);
    assert_true(p[1].control == ZS_CONTROL_COLOR && p[1].count == 3 && p[1].initial[1] == 0.5);
    assert_true(p[2].control == ZS_CONTROL_NONE && p[2].type == ZS_PARAMETER_INT && p[2].initial[0] == -2);
    assert_string_equal(p[3].name, "sample");
    assert_true(p[4].type == ZS_PARAMETER_BOOL && p[4].initial[0] == 1);
    zs_scene_destroy(scene);
}

TEST(spaces_and_line_ends_of_other_editors_are_accepted) {
    assert_near(value_of("\xEF\xBB\xBF#version 300 es\r#define A \\\r2.\r// \xFF\r"
                         "precision highp float;\rfloat\xC2\xA0scene(vec3 p) { return A; };\x1A"),
                2);
}

static void assert_green_at_two_seconds(const char *source) {
    picture p = picture_render(&(picture_params){.source = source, .frame = {.width = 4, .height = 2, .time = 2}});
    picture_assert_green(&p);
    picture_free(&p);
}

TEST(plain_fragment_shaders_get_their_hosts_inputs) {
    assert_green_at_two_seconds("uniform vec2 u_resolution, mouse; uniform float uTime, time; varying vec2 vUv;\n"
                                "void main() { bool ok = u_resolution == vec2(4, 2) && uTime == 2. && time == 2. &&\n"
                                "    vUv * u_resolution == gl_FragCoord.xy && mouse == vec2(0);\n"
                                "  gl_FragColor = vec4(!ok, ok, 0, 1); }");
    assert_green_at_two_seconds("uniform vec2 iResolution; uniform highp float iTime; layout(location = 0) out vec4 c;"
                                "void main(void) { c = vec4(iResolution != vec2(4, 2), iTime == 2., 0, 1); }");
}

TEST(main_image_may_be_a_macro_or_take_inout) {
    assert_green_at_two_seconds("#define mainImage(O, u) O = vec4(0, u.x > 0., 0, 1)");
    assert_green_at_two_seconds("void mainImage(inout vec4 c, vec2 u) { c.g += 1.; }");
}

TEST(uniforms_that_nothing_sets_are_named) {
    const char *notices = notices_of(SOURCE("uniform float time;\nuniform vec3 knob;" RETURNS("knob.x + time")));
    assert_string_equal(notices,
                        "a.glsl:2: notice: nothing sets the uniform 'knob', so it is zero\n    uniform vec3 knob;\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(macros_expand_as_in_c),
        cmocka_unit_test(conditions_choose_one_branch),
        cmocka_unit_test(a_define_from_outside_outlasts_the_files_own),
        IN_FOLDER(includes_are_found_beside_their_includer_and_in_folders),
        cmocka_unit_test(the_scenes_names_shadow_the_library_without_disturbing_it),
        cmocka_unit_test(a_struct_of_the_scenes_is_not_the_librarys_surface),
        cmocka_unit_test(parameters_have_their_values_and_controls),
        cmocka_unit_test(spaces_and_line_ends_of_other_editors_are_accepted),
        cmocka_unit_test(plain_fragment_shaders_get_their_hosts_inputs),
        cmocka_unit_test(main_image_may_be_a_macro_or_take_inout),
        cmocka_unit_test(uniforms_that_nothing_sets_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
