/* The `texture` family, against values worked out from OpenGL ES 3.0's formulas. Colours are in bytes.
 *
 *   grid.png     4x4: the texel in column x, row y from the top is (80x, 80y, x == y ? 240 : 0, 255 - 40x)
 *   sky*.png     2x2: face f is (40f, 200x, 200y)
 *   volume.bin   2x2x2: (200x, 200y, 200z) */
#include "probe.h"

static void probe_bytes(zs_device_kind device, zs_scene_params scene, const probe *probes, size_t count) {
    probe_all((picture_params){.scene = scene, .device = device}, probes, count, 255, 0.05F);
}

DEVICE_TEST(flat_textures_filter_and_wrap) {
    static const probe probes[] = {
        {"texture(iChannel0, vec2(.3, .6) + zero)", {80, 160, 0, 215}},
        {"texture(iChannel0, vec2(-.1, 1.1) + zero)", {240, 0, 0, 135}},
        {"texture(iChannel1, vec2(.25, .125) + zero)", {40, 0, 120, 235}},
        {"texture(iChannel1, vec2(.25, .25) + zero)", {40, 40, 120, 235}},
        {"texture(iChannel1, vec2(-3, 9) + zero)", {0, 240, 0, 255}},
        {"texture(iChannel2, vec2(0, .125) + zero)", {120, 240, 120, 195}}, /* flipped, and across the seam */
        {"textureOffset(iChannel1, vec2(.125) + zero, ivec2(2, 1))", {160, 80, 0, 175}},
        {"textureProj(iChannel1, vec3(.75, .25, 2) + zero)", {80, 0, 0, 215}},
        {"textureLod(iChannel1, vec2(.125) + zero, 2.)", {0, 0, 240, 255}}, /* it has no mipmap */
        {"texelFetch(iChannel0, ivec2(p) + ivec2(3, 1), 0)", {240, 80, 0, 135}},
        {"texelFetch(iChannel0, ivec2(p) + ivec2(4, 1), 0)", {0, 0, 0, 0}},
        {"texelFetch(iChannel0, ivec2(p) + ivec2(-1, 1), 0)", {0, 0, 0, 0}},
        {"texture(iChannel3, p)", {0, 0, 0, 255}},
        {"vec4(textureSize(iChannel0, 0), iChannelResolution[1].yz) / 255.", {4, 4, 4, 1}},
    };
    probe_bytes(device,
                (zs_scene_params){.channels = {MEDIA "grid.png,nearest,noflip", MEDIA "grid.png,linear,clamp,noflip",
                                               MEDIA "grid.png,linear"}},
                probes, COUNT_OF(probes));
}

DEVICE_TEST(mipmaps_are_averages_chosen_by_derivatives) {
    static const probe probes[] = {
        {"texelFetch(iChannel0, ivec2(p) + ivec2(1, 0), 1)", {200, 40, 0, 155}},
        {"textureLod(iChannel0, p, 9. + zero)", {120, 120, 60, 195}},
        {"textureLod(iChannel0, vec2(.25), 1.25 + zero)", {60, 60, 105, 225}},
        {"textureGrad(iChannel0, vec2(.25), vec2(0, .5) + zero, vec2(.1, 0))", {40, 40, 120, 235}},
        {"texture(iChannel0, p / 4.)", {0, 0, 240, 255}},
        {"texture(iChannel0, p / 4., 2.)", {120, 120, 60, 195}},
        {"texture(iChannel0, vec2(p.x, 0) / 2. + vec2(.5, .75))", {200, 200, 120, 155}},
        {"vec4(textureSize(iChannel0, 1), textureSize(iChannel0, 2)) / 255.", {2, 2, 1, 1}},
    };
    probe_bytes(device, (zs_scene_params){.channels = {MEDIA "grid.png,noflip"}}, probes, COUNT_OF(probes));
}

DEVICE_TEST(cube_maps_follow_the_table_of_faces_without_seams) {
    static const probe probes[] = {
        {"texture(iChannel0, vec3(1, .5, -.5) + zero)", {0, 200, 0, 255}},
        {"texture(iChannel0, vec3(-1, .5, .5) + zero)", {40, 200, 0, 255}},
        {"texture(iChannel0, vec3(.5, 1, -.5) + zero)", {80, 200, 0, 255}},
        {"texture(iChannel0, vec3(.5, -1, .5) + zero)", {120, 200, 0, 255}},
        {"texture(iChannel0, vec3(.5, .5, 1) + zero)", {160, 200, 0, 255}},
        {"texture(iChannel0, vec3(-.5, .5, -1) + zero)", {200, 200, 0, 255}},
        {"textureLod(iChannel1, vec3(0, 0, 3) + zero, 0.)", {160, 100, 100, 255}},
        {"textureLod(iChannel1, vec3(1, .5, 1) + zero, 0.)", {80, 100, 0, 255}}, /* half +z's right, half +x's left */
        {"texture(iChannel1, vec3(4. * p.x - 2., 0, -1))", {200, 100, 100, 255}},
    };
    probe_bytes(device, (zs_scene_params){.channels = {MEDIA "sky.png,cube,nearest", MEDIA "sky.png,cube"}}, probes,
                COUNT_OF(probes));
}

DEVICE_TEST(volumes_panoramas_and_srgb_are_sampled) {
    static const probe probes[] = {
        {"textureLod(iChannel0, vec3(.25, .5, .625) + zero, 0.)", {0, 100, 150, 255}},
        {"textureLod(iChannel0, vec3(.25, .25, 1.125) + zero, 0.)", {0, 0, 50, 255}},
        {"texelFetch(iChannel0, ivec3(p, 0), 1)", {100, 100, 100, 255}},
        {"vec4(textureSize(iChannel0, 0), iChannelResolution[0].z) / 255.", {2, 2, 2, 2}},
        {"texture(iChannel1, vec3(1, 0, -1) + zero)", {160, 120, 120, 175}}, /* 45 degrees right of the middle */
        {"texture(iChannel1, vec3(1e-6, 1, -1e-6) + zero)", {160, 0, 0, 175}},
        {"texelFetch(iChannel2, ivec2(p) + 1, 0)", {20.456F, 20.456F, 222.2F, 215}},
    };
    probe_bytes(device,
                (zs_scene_params){
                    .channels = {MEDIA "volume.bin", MEDIA "grid.png,linear", MEDIA "grid.png,nearest,noflip,srgb"}},
                probes, COUNT_OF(probes));
}

TEST(a_sampler_chosen_at_run_time_reads_its_own_channel) {
    static const probe probes[] = {
        {"pick(zero == 0., iChannel0, iChannel1)", {0, 0, 240, 255}},
        {"pick(zero != 0., iChannel0, iChannel1)", {0, 240, 0, 255}},
    };
    probe_all((picture_params){.source = "vec4 pick(bool first, sampler2D a, sampler2D b) {"
                                         "  return texelFetch(first ? a : b, ivec2(0), 0); }",
                               .scene.channels = {MEDIA "grid.png,nearest,noflip", MEDIA "grid.png,nearest"}},
              probes, COUNT_OF(probes), 255, 0.05F);
}

TEST(a_field_reads_its_channels_too) {
    const char *source = "float scene(vec3 p) { return length(p) - 2. * texelFetch(iChannel0, ivec2(3), 0).r; }";
    picture p =
        picture_render(&(picture_params){.source = source,
                                         .scene.channels = {MEDIA "grid.png"},
                                         .renderer = {.format = ZS_FORMAT_LINEAR, .show = ZS_SHOW_DEPTH},
                                         .frame = {101, 101, .eye = (float[]){0, 0, 5}, .target = (float[3]){0}}});
    assert_float_equal(picture_at(&p, 50, 50)[0], 5 - 2 * 240 / 255.0, 0.01);
    picture_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(flat_textures_filter_and_wrap),
        ON_BOTH_DEVICES(mipmaps_are_averages_chosen_by_derivatives),
        ON_BOTH_DEVICES(cube_maps_follow_the_table_of_faces_without_seams),
        ON_BOTH_DEVICES(volumes_panoramas_and_srgb_are_sampled),
        cmocka_unit_test(a_sampler_chosen_at_run_time_reads_its_own_channel),
        cmocka_unit_test(a_field_reads_its_channels_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
