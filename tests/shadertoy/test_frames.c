/* What a `mainImage` shader is given for a frame, and what becomes of its colour. */
#include <math.h>

#include "pass/pass.h"
#include "probe.h"
#include "render/shader.h"

DEVICE_TEST(inputs_parameters_and_derivatives_reach_the_shader) {
    static const probe probes[] = {
        {"vec4(iTime, iTimeDelta, iFrameRate, iFrame)", {2.5F, 0.25F, 4, 7}},
        {"iMouse", {3, 4, -5, 0}},
        {"iDate", {2000, 0, 1, 2.5F}},
        {"vec4(iSampleRate, iChannelTime[2], iResolution.yz)", {44100, 0, 2, 1}},
        {"gl_FragCoord - vec4(at, 0, 0)", {0, 0, 0.5F, 1}},
        {"vec4(dFdx(3. * p.x), dFdy(p.y * p.y), fwidth(p.x - 2. * p.y), dFdx(p.y))", {3, 2, 3, 0}},
        {"vec4(mod(vec3(p, 7), vec3(0, 0, 4)), 0)", {0.5F, 0.5F, 3, 0}},
        {"smoothstep(.5, .5, p.x + vec4(-1, 0, 1, 9))", {0, 0, 1, 1}},
        {"vec4(tint, kept)", {0.5F, 0.5F, 0.5F, 9}},
        {"vec4(steps, on, 0)", {-2, 6, 1, 0}},
    };
    const zs_setting settings[] = {{"tint", 1, {7}}, {"tint", 1, {0.5}}, {"steps", 2, {-2, 6}}, {"on", 1, {1}}};
    probe_all((picture_params){.source = "uniform vec3 tint = vec3(1); uniform float kept = 9.;"
                                         "uniform ivec2 steps = ivec2(1); uniform bool on = false;",
                               .device = device,
                               .frame = {.time = 2.5,
                                         .number = 7,
                                         .fps = 4,
                                         .mouse = {3, 4, -5, 0},
                                         .settings = settings,
                                         .setting_count = COUNT_OF(settings)}},
              probes, COUNT_OF(probes), 1, 0);
}

/* GLSL leaves this undefined, but shaders read a sky that way, and it must not blur along every outline. */
TEST(a_derivative_holds_where_the_neighbour_leaves_a_loop_later) {
    static const probe probes[] = {{"leave(p.x)", {1, 1, 1, 1}}};
    probe_all((picture_params){.source = "vec4 leave(float x) {"
                                         "  for (float t = 0.; t < 50. + iTime; t++) {"
                                         "    float y = x + 9. * t;"
                                         "    if (t > x) return dFdx(y) * min(exp(y + vec4(1, 2, 3, 4)), 1.); } }",
                               .device = ZS_DEVICE_CPU},
              probes, COUNT_OF(probes), 1, 0);
}

DEVICE_TEST(a_region_is_that_part_of_the_whole) {
    studio s = studio_open(&(picture_params){
        .source = "void mainImage(out vec4 c, vec2 p) { c = vec4(p, dFdx(p.x * p.x * p.y), dFdy(p.y * p.y)); }",
        .device = device,
        .raw = true});
    picture whole = studio_render(&s, &(zs_frame){.width = 13, .height = 9});
    picture part = studio_render(&s, &(zs_frame){13, 9, .region = {3, 1, 8, 5}});
    for (int y = 0; y < part.height; y++)
        assert_memory_equal(picture_at(&part, 0, y), picture_at(&whole, 3, y + 1), 4 * sizeof(float) * 8);
    picture_free(&whole);
    picture_free(&part);
    studio_close(&s);
}

static void assert_color(const picture *p, int x, const float expected[4]) {
    for (size_t c = 0; c < 4; c++) assert_float_equal(picture_at(p, x, 0)[c], expected[c], 1e-3);
}

/* Half of white's light is 0.7354 in sRGB. */
DEVICE_TEST(samples_average_light_and_start_with_fresh_globals) {
    picture p = picture_render(
        &(picture_params){.source = "float glow, level = .25;"
                                    "void mainImage(out vec4 c, vec2 p) { glow += level; level = 0.;"
                                    "  c = vec4(gl_FragCoord.x < .5 ? 5. : 0., fract(p.y) < .5, glow, 0); }",
                          .device = device,
                          .renderer.samples = 4});
    assert_color(&p, 0, (float[]){0.7354F, 0.7354F, 0.25F, 1});
    picture_free(&p);
}

DEVICE_TEST(alpha_is_kept_on_request_and_discard_leaves_nothing) {
    const char *source = "void cut(float x) { if (x > 1.) discard; }"
                         "void mainImage(out vec4 c, vec2 p) { c = vec4(1, .5, 0, .25); cut(p.x); }";
    picture opaque = picture_render(&(picture_params){.source = source, .device = device});
    picture clear = picture_render(&(picture_params){.source = source, .device = device, .renderer.transparent = true});
    assert_color(&opaque, 0, (float[]){1, 0.5F, 0, 1});
    assert_color(&opaque, 1, (float[]){0, 0, 0, 1});
    assert_color(&clear, 0, (float[]){1, 0.5F, 0, 0.25F});
    assert_color(&clear, 1, (float[]){0, 0, 0, 0});
    picture_free(&opaque);
    picture_free(&clear);
}

TEST(linear_output_decodes_srgb_and_displayed_output_has_no_nan) {
    const char *source = "void mainImage(out vec4 c, vec2 p) { c = vec4(.5, 2, p.x < 1. ? 0. : iTime / iTime, 1); }";
    picture linear = picture_render(&(picture_params){.source = source, .renderer.format = ZS_FORMAT_LINEAR});
    picture displayed = picture_render(&(picture_params){.source = source});
    assert_color(&linear, 0, (float[]){0.21404F, 4.9538F, 0, 1});
    assert_memory_equal(picture_at(&displayed, 1, 0), ((float[]){0.5F, 1, 0, 1}), 4 * sizeof(float));
    picture_free(&linear);
    picture_free(&displayed);
}

static const char with_parameters[] = "uniform vec3 radius = vec3(1); uniform int count = 1; uniform bool on = true;"
                                      "void mainImage(out vec4 c, vec2 p) { c = vec4(0, 1, 0, 1); }";

TEST(a_wrong_frame_is_refused_and_the_renderer_lives_on) {
    const float point[] = {1, 2, 3};
    const struct {
        zs_frame frame;
        const char *says;
    } wrong[] = {
        {{.width = 0, .height = 4}, "from 1 to 65536"},
        {{4, 4, .region = {2, 0, 3, 1}}, "not inside"},
        {{4, 4, .region = {0, INT32_MAX, 1, INT32_MAX}}, "not inside"},
        {{4, 4, .time = NAN}, "time"},
        {{4, 4, .number = -1}, "numbered from 0"},
        {{4, 4, .fps = -1}, "frame rate"},
        {{4, 4, .eye = point}, "--eye cannot apply"},
        {{4, 4, .eye = point, .target = point}, "same point"},
        {{4, 4, .settings = &(zs_setting){"raduis", 1, {1}}, 1}, "did you mean 'radius'"},
        {{4, 4, .settings = &(zs_setting){"radius", 2, {1}}, 1}, "takes 3 values"},
        {{4, 4, .settings = &(zs_setting){"radius", 1, {1e39}}, 1}, "finite"},
        {{4, 4, .settings = &(zs_setting){"count", 1, {1.5}}, 1}, "whole numbers"},
        {{4, 4, .settings = &(zs_setting){"on", 1, {2}}, 1}, "true (1) or false (0)"},
    };
    studio s = studio_open(&(picture_params){.source = with_parameters});
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        zs_error error;
        assert_false(zs_render(s.renderer, &wrong[i].frame, NULL, &error));
        assert_int_equal(error.code, ZS_ERROR_USAGE);
        assert_contains(error.message, wrong[i].says);
    }
    picture p = studio_render(&s, &(zs_frame){0});
    picture_assert_green(&p);
    picture_free(&p);
    studio_close(&s);
}

TEST(settings_for_fields_do_not_apply_to_a_shader) {
    const zs_renderer_params wrong[] = {{.floor = true}, {.show = ZS_SHOW_DEPTH}, {.tonemap = "aces"}, {.samples = -1}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(picture_failure(&(picture_params){.source = with_parameters, .renderer = wrong[i]}).code,
                         ZS_ERROR_USAGE);
}

TEST(a_renderer_knows_which_inputs_its_pictures_depend_on) {
    static const struct {
        const char *source, *channel;
        unsigned inputs;
    } scenes[] = {
        {"void mainImage(out vec4 c, vec2 p) { float unused = iTime; c = iMouse; }", NULL, ZS_INPUT_MOUSE},
        {"void mainImage(out vec4 c, vec2 p) { c = iDate + texture(iChannel0, p); }", "@keyboard",
         ZS_INPUT_TIME | ZS_INPUT_KEYS},
        {"void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }", CASES "buffer-feedback.bufA.glsl",
         ZS_INPUT_TIME | ZS_INPUT_PAST},
        {"void mainImage(out vec4 c, vec2 p) { c.r = iMouse[int(p.x)]; }", NULL, ZS_INPUT_MOUSE},
        {"float scene(vec3 p) { return length(p) - 1.; }", NULL, 0},
        /* Only a prologue reads these, and a loop's table is no reason to think that the time is read. */
        {"void mainImage(out vec4 c, vec2 p) { c = vec4(p.x * sin(iTime), p.y * cos(iMouse.x), 0, 1); }", NULL,
         ZS_INPUT_TIME | ZS_INPUT_MOUSE},
        {"void mainImage(out vec4 c, vec2 p) { float unused = iTime;"
         "  for (int i = 0; i < 200; i++) c.x += sin(p.x + tan(float(i))); }",
         NULL, 0},
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        studio s = studio_open(&(picture_params){.source = scenes[i].source, .scene.channels = {scenes[i].channel}});
        assert_int_equal(zs_renderer_get_inputs(s.renderer), scenes[i].inputs);
        studio_close(&s);
    }
}

static void count_variables(ir_inst *inst, void *count) { *(int *)count += ir_uses_var(inst); }

/* WebGL 1 could index an array only by a loop's counter. */
ARENA_TEST(a_search_for_an_index_leaves_no_array_in_memory) {
    const char *source = "float a[13]; float at(int n) { for (int i = 0; i < 13; i++) if (i == n) return a[i]; }"
                         "void mainImage(out vec4 c, vec2 p) { a[5] = p.x; a[9] = p.y; c.r = at(int(p.x)) / 11.; }";
    program *p = shader_program_new(a, front_compile_scene(a, &(zs_scene_params){.source = source}), false);
    program_add_kernel(p, "zsDrawBuffer");
    program_optimise(p);
    int count = 0;
    ir_func_list funcs = pass_functions(program_module(p));
    for (size_t i = 0; i < funcs.count; i++) ir_walk(funcs.items[i]->body, count_variables, &count);
    assert_int_equal(count, 0);
    picture drawn = picture_render(&(picture_params){.source = source, .frame = {16, 2}});
    assert_color(&drawn, 5, (float[]){0.5F, 0, 0, 1});
    assert_color(&drawn, 14, (float[]){0, 0, 0, 1});
    picture_free(&drawn);
}

/* (1 + 2^-12)^2 loses its last term in a float, unless a driver fuses the product with the difference. */
DEVICE_TEST(a_shader_that_tests_for_ties_keeps_its_roundings) {
    static const probe probes[] = {
        {"vec4(lost(1. + exp2(-12.) + p.x - .5), p.x == p.y, 0, 0)", {0, 1, 0, 0}},
    };
    const char *source = "float lost(float x) { float q = x * x; return (q - 1.00048828125) * 1e9; }";
    probe_all((picture_params){.source = source, .device = device}, probes, COUNT_OF(probes), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(inputs_parameters_and_derivatives_reach_the_shader),
        cmocka_unit_test(a_derivative_holds_where_the_neighbour_leaves_a_loop_later),
        ON_BOTH_DEVICES(a_region_is_that_part_of_the_whole),
        ON_BOTH_DEVICES(samples_average_light_and_start_with_fresh_globals),
        ON_BOTH_DEVICES(alpha_is_kept_on_request_and_discard_leaves_nothing),
        cmocka_unit_test(linear_output_decodes_srgb_and_displayed_output_has_no_nan),
        cmocka_unit_test(a_wrong_frame_is_refused_and_the_renderer_lives_on),
        cmocka_unit_test(settings_for_fields_do_not_apply_to_a_shader),
        cmocka_unit_test(a_search_for_an_index_leaves_no_array_in_memory),
        ON_BOTH_DEVICES(a_shader_that_tests_for_ties_keeps_its_roundings),
        cmocka_unit_test(a_renderer_knows_which_inputs_its_pictures_depend_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
