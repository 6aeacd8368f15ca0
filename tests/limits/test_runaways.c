/* Code that would never end, or never finish compiling, is an error at its line. Long loops that end give their result.
 */
#include <string.h>

#include "support/picture.h"
#include "support/rig.h"
#include "support/shell.h"
#include "zeroset.h"

/* An arm that is never taken still counts as work, so the limit comes in a fraction of the usual time. */
#define HEAVY "#define T(s) s s s s s s s s\n#define HEAVY(x) if (x < -1e30) { T(T(x = tan(x);)) }\n"

static void assert_stops_at(zs_device_kind device, const char *source, const char *place, const char *words) {
    zs_error error = picture_failure(&(picture_params){
        .source = source, .device = device, .renderer.quick = true, .frame = {.width = 2, .height = 2}});
    assert_contains(error.message, place);
    assert_contains(error.message, words);
}

static void assert_draws_green(const char *source) {
    picture p = picture_render(&(picture_params){.source = source, .frame = {.width = 2, .height = 2}});
    picture_assert_green(&p);
    picture_free(&p);
}

DEVICE_TEST(the_endless_loop_is_named_and_not_those_around_it_or_inside) {
    assert_stops_at(device,
                    HEAVY "void mainImage(out vec4 c, vec2 p) {\n"
                          "    for (int i = 0; i < 9 + iFrame; i++)\n"
                          "        while (p.x > -2.0) // here\n"
                          "            for (int k = 0; k < 9 + iFrame; k++) { p.x += 1.0; HEAVY(p.x) }\n"
                          "    c = p.xxxx;\n"
                          "}\n",
                    "test.glsl:5: error: a loop does not end", "// here");
}

TEST(a_long_loop_in_a_field_is_blamed_and_not_the_march_around_it) {
    assert_stops_at(ZS_DEVICE_CPU,
                    HEAVY "float scene(vec3 p) {\n"
                          "    for (int i = 0; i < 200000; i++) { p.x += 1e-9; HEAVY(p.x) }\n"
                          "    return length(p) - 1.0;\n"
                          "}\n",
                    "test.glsl:4: error: a loop does not end", "200000");
}

DEVICE_TEST(a_loop_whose_counter_never_moves_is_not_optimised_away) {
    assert_stops_at(device, "void mainImage(out vec4 c, vec2 p) {\n for (int i = 0; i < 10;) c += 0.1;\n}\n",
                    "test.glsl:2: error", "does not end");
}

TEST(a_renderer_goes_on_after_a_frame_that_was_stopped) {
    const char *source = HEAVY "uniform float rise = 0.0;\n"
                               "void mainImage(out vec4 c, vec2 p) {\n"
                               "    float x = p.x;\n"
                               "    while (x < 100.0) { x += rise; HEAVY(x) }\n"
                               "    c = vec4(x);\n"
                               "}\n";
    studio s = studio_open(&(picture_params){.source = source, .raw = true});
    zs_frame frame = {.width = 40, .height = 40};
    zs_error error;
    assert_false(zs_render(s.renderer, &frame, NULL, &error));
    assert_int_equal(error.code, ZS_ERROR_SCENE);
    frame.settings = &(zs_setting){.name = "rise", .values = {1}, .count = 1};
    frame.setting_count = 1;
    picture p = studio_render(&s, &frame);
    assert_true(picture_at(&p, 3, 3)[0] == 100.5F);
    picture_free(&p);
    studio_close(&s);
}

TEST(a_hundred_million_trips_give_their_result) {
    assert_draws_green("void mainImage(out vec4 c, vec2 p) {\n"
                       "    int sum = int(p.x);\n"
                       "    for (int i = 0; i < 100000000; i++) sum += i & 3;\n"
                       "    c = vec4(0, sum - int(p.x) == 150000000, 0, 1);\n"
                       "}\n");
}

ARENA_TEST(the_interpreter_stops_too) {
    rig r = rig_begin(a, RIG_COLUMNS);
    ir_var *array = ir_add_var(r.module, "array", IR_I32, 4096, false);
    r.b->loc = (ir_loc){ir_add_file(r.module, "file"), 7};
    ir_loop(r.b, NULL, 0);
    ir_clear(r.b, array);
    ir_end_loop(r.b, NULL);
    ir_finish(r.b, NULL, 0);
    PUSH(a, r.module->kernels, r.b->func);
    zs_device *device = MUST(interpreter_open(&error));
    device_launch launch = {.code = MUST(device->ops->compile(device, r.module, &error)), .width = 1, .height = 1};
    zs_error error;
    assert_false(device->ops->run(device, &launch, 1, (device_progress){0}, &error));
    assert_contains(error.message, "file:7: error: a loop does not end");
    zs_device_close(device);
}

/* Each function calls the one before it twice. */
static const char *doubling(arena *a, const char *first, const char *entry) {
    text source = {.arena = a};
    text_printf(&source, "float f0(float x) { return %s; }\n", first);
    for (int i = 1; i <= 60; i++) text_printf(&source, "float f%d(float x) { return f%d(f%d(x)); }\n", i, i - 1, i - 1);
    text_printf(&source, "%s\n", entry);
    return source.chars;
}

ARENA_TEST(calls_that_multiply_are_refused) {
    assert_stops_at(ZS_DEVICE_CPU,
                    doubling(a, "sin(x) + 0.1", "void mainImage(out vec4 c, vec2 p) { c = vec4(f60(p.x)); }"),
                    "test.glsl:", "the limit of 134,217,728");
    assert_stops_at(ZS_DEVICE_CPU, doubling(a, "sin(x) + 0.1", "float scene(vec3 p) { return f60(p.x); }"),
                    "test.glsl:", "the limit of 100,000");
}

/* Either would never finish if each level doubled the work. */
ARENA_TEST(calls_that_come_to_nothing_and_deeply_nested_loops_compile) {
    assert_draws_green(doubling(a, "x", "void mainImage(out vec4 c, vec2 p) { c = vec4(0, f60(p.x) == p.x, 0, 1); }"));
    assert_draws_green("#define LOOP for (int k = i, i = 0; i < 40; i++) if ((sum += float(++k)) < 0.0) break; else\n"
                       "#define T(s) s s s s s s\n"
                       "void mainImage(out vec4 c, vec2 p) {\n"
                       "    float sum = -1e3 * p.x;\n"
                       "    int i = 0;\n"
                       "    T(T(LOOP));\n"
                       "    c = vec4(0, sum == 1.0 - 1e3 * p.x, 0, 1);\n"
                       "}\n");
}

TEST(arrays_that_are_too_large_together_are_refused) {
    assert_stops_at(ZS_DEVICE_CPU,
                    "#define USE(a) float a[60000]; a[int(p.x)] = 1.0; c += a[int(p.y)];\n"
                    "void mainImage(out vec4 c, vec2 p) { USE(d) USE(e) USE(f) USE(g) USE(h) }\n",
                    "test.glsl:2: error", "the limit of 262,144");
}

TEST(copies_that_are_too_many_are_refused) {
    assert_stops_at(ZS_DEVICE_CPU,
                    "#define T(s) s s s\n"
                    "void mainImage(out vec4 c, vec2 p) { float a[60000], b[60000]; T(T(a = b; b[0]++;)) }\n",
                    "test.glsl:2: error", "the limit of 1,000,000");
}

ARENA_TEST(json_of_too_many_parts_is_refused) {
    enum { COUNT = 1000001 };
    assert_stops_at(ZS_DEVICE_CPU, memset(NEW_ARRAY(a, char, COUNT + 1), '[', COUNT), "test.glsl: error",
                    "more brackets than the limit of 1,000,000");
}

DEVICE_TEST(wild_indices_and_nan_stay_in_their_pixel) {
    picture p = picture_render(
        &(picture_params){.source = "const int digits[9] = int[](1, 2, 3, 4, 5, 6, 7, 8, 9);\n"
                                    "void mainImage(out vec4 c, vec2 p) {\n"
                                    "    int a[300], x = int(p.x), far = (x - 8) * 200000000, end = x < 8 ? 0 : 299;\n"
                                    "    a[x == 8 ? 300 : far] = x + 1;\n"
                                    "    bool kept = a[end] == x + 1 && a[299 - end] == 0 && a[150] == 0;\n"
                                    "    bool read = digits[far] == (x > 8 ? 9 : 1) && digits[int(sqrt(-p.x))] == 1 && "
                                    "digits[x / iFrame] == 1;\n"
                                    "    c = vec4(0, kept && read, 0, 1);\n"
                                    "}\n",
                          .device = device});
    picture_assert_green(&p);
    picture_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(the_endless_loop_is_named_and_not_those_around_it_or_inside),
        cmocka_unit_test(a_long_loop_in_a_field_is_blamed_and_not_the_march_around_it),
        ON_BOTH_DEVICES(a_loop_whose_counter_never_moves_is_not_optimised_away),
        cmocka_unit_test(a_renderer_goes_on_after_a_frame_that_was_stopped),
        cmocka_unit_test(a_hundred_million_trips_give_their_result),
        cmocka_unit_test(the_interpreter_stops_too),
        cmocka_unit_test(calls_that_multiply_are_refused),
        cmocka_unit_test(calls_that_come_to_nothing_and_deeply_nested_loops_compile),
        cmocka_unit_test(arrays_that_are_too_large_together_are_refused),
        cmocka_unit_test(copies_that_are_too_many_are_refused),
        cmocka_unit_test(json_of_too_many_parts_is_refused),
        ON_BOTH_DEVICES(wild_indices_and_nan_stay_in_their_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
