/* A picture that cannot be what its author meant says so: an unusable camera is an error, and an empty view a notice.
 */
#include "support/picture.h"
#include "support/shell.h"

static const char SOURCE[] =
    "#include <zeroset.glsl>\n"
    "uniform float radius = 1.0, away = 25.0, fov = 40.0;\n"
    "float scene(vec3 p) { return length(p) - radius; }\n"
    "void onFrame(inout World w) { w.camera = lookAt(vec3(0, sqrt(away), 0), vec3(0), fov); }\n";

static bool render_with(const studio *s, const char *name, double value, zs_error *error) {
    float pixels[8][8][4];
    zs_frame frame = {.width = 8, .height = 8, .settings = &(zs_setting){name, 1, {value}}, .setting_count = 1};
    return zs_render(s->renderer, &frame, pixels, error);
}

DEVICE_TEST(each_fault_of_a_view_is_named_and_the_renderer_goes_on) {
    studio s = studio_open(&(picture_params){.source = SOURCE, .device = device, .renderer.quick = true});
    MUST(render_with(&s, "radius", -1, &error));
    assert_contains(zs_renderer_get_notice(s.renderer), "no surface is in view");
    MUST(render_with(&s, "radius", 9, &error));
    assert_contains(zs_renderer_get_notice(s.renderer), "inside the shape");

    static const struct {
        const char *name;
        double value;
        const char *words;
    } faults[] = {{"away", -1, "is NaN"}, {"fov", 0, "field of view"}, {"fov", 200, "field of view"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        zs_error error;
        assert_false(render_with(&s, faults[i].name, faults[i].value, &error));
        assert_contains(error.message, "test.glsl:4: error: at time 0 the camera");
        assert_contains(error.message, faults[i].words);
    }

    MUST(render_with(&s, "radius", 1, &error)); /* looking straight down is no fault */
    assert_null(zs_renderer_get_notice(s.renderer));
    studio_close(&s);
}

TEST(a_ninth_light_is_not_dropped_in_silence) {
    studio s = studio_open(&(picture_params){
        .source =
            "#include <zeroset.glsl>\n"
            "uniform int lights = 0;\n"
            "float scene(vec3 p) { return length(p) - 1.0; }\n"
            "void onFrame(inout World w) { for (int i = 0; i < lights; i++) addLight(w, sun(vec3(1), vec3(1))); }",
        .device = ZS_DEVICE_CPU,
        .renderer.quick = true});
    MUST(render_with(&s, "lights", 9, &error));
    assert_contains(zs_renderer_get_notice(s.renderer), "8 lights");
    MUST(render_with(&s, "lights", 8, &error));
    assert_null(zs_renderer_get_notice(s.renderer));
    studio_close(&s);
}

TEST(a_scene_that_makes_its_own_rays_may_have_any_field_of_view) {
    picture p = picture_render(&(picture_params){
        .source = "#include <zeroset.glsl>\n"
                  "Surface scene(vec3 p) { return paint(length(p) - 1.0, emissive(vec3(0, 1, 0))); }\n"
                  "Ray onRay(vec2 pixel, Ray ray) { return Ray(vec3(0, 0, 5), vec3(0, 0, -1)); }\n"
                  "void onFrame(inout World w) { w.camera = lookAt(vec3(0, 0, 5), vec3(0), 220.0); }",
        .raw = true,
        .renderer = {.quick = true}});
    picture_assert_green(&p);
    picture_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_scene_that_makes_its_own_rays_may_have_any_field_of_view),
                                       ON_BOTH_DEVICES(each_fault_of_a_view_is_named_and_the_renderer_goes_on),
                                       cmocka_unit_test(a_ninth_light_is_not_dropped_in_silence)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
