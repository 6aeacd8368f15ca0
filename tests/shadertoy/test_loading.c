/* Reading exports, finding their media, and the messages when that fails. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "export.h"
#include "probe.h"
#include "shadertoy/project.h"

#define READING(type, src) EXPORT(IMAGE(INPUT(0, type, 1, src, "linear"), "c = vec4(1);"))

static zs_scene *load(zs_scene_params params) { return MUST(zs_scene_load(&params, &error)); }

static void assert_refused(zs_scene_params params, const char *says) {
    zs_error error;
    assert_null(zs_scene_load(&params, &error));
    assert_contains(error.message, says);
}

static void assert_noticed(const zs_scene *scene, const char *says) {
    size_t count;
    const char *const *notices = zs_scene_get_notices(scene, &count);
    assert_int_equal(count, 1);
    assert_contains(notices[0], says);
}

TEST(pasted_code_is_told_of_a_channel_with_nothing_in_it) {
    zs_scene *scene = load((zs_scene_params){
        .source = "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) + texture(iChannel2, p); }",
        .channels = {"@bayer"}});
    assert_noticed(scene, "--channel2");
    zs_scene_destroy(scene);
}

TEST(media_are_found_beside_the_export_or_in_the_media_folder) {
    const zs_scene_params found[] = {
        {MEDIA "a.json", .source = READING("texture", "/media/a/grid.png")},
        {MEDIA "../a.json", .source = READING("texture", "/media/grid.png")},
        {CASES "a.json", READING("texture", "/media/a/grid.png"), .media = MEDIA},
        {CASES "a.json", READING("video", "/media/a/grid.webm"), .media = MEDIA},
        {CASES "a.json", READING("texture", "/media/a/absent.png"), .channels = {MEDIA "grid.png"}},
    };
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        zs_scene *scene = load(found[i]);
        const texture *t = scene->project->inputs[0].texture;
        assert_int_equal(t->width, 4);
        assert_int_equal(t->words[0].u, 0xff00f000); /* the bottom left of the picture */
        size_t count;
        assert_contains(zs_scene_get_files(scene, &count)[0], "grid.png");
        zs_scene_destroy(scene);
    }
}

TEST(a_missing_picture_is_named_or_replaced_on_request) {
    zs_scene_params params = {"shaders/a.json", .source = READING("cubemap", "/media/a/forest.jpg")};
    assert_refused(params, "Save it as 'shaders/forest.jpg' or in the folder given by --media");
    params.placeholder_media = true;
    zs_scene *scene = load(params);
    assert_int_equal(scene->project->inputs[0].texture->depth, CUBE_FACES);
    assert_noticed(scene, "stands in for '/media/a/forest.jpg'");
    zs_scene_destroy(scene);
}

TEST(the_sites_noise_needs_no_file) {
    zs_scene *scene = load((zs_scene_params){"a.json", .source = READING("texture", "/presets/tex12.png")});
    assert_int_equal(scene->project->inputs[0].texture->width, 256);
    assert_int_equal(scene->project->inputs[0].texture->format, TEXTURE_RED);
    zs_scene_destroy(scene);
}

TEST(an_export_reads_nothing_outside_its_folders) {
    assert_refused(
        (zs_scene_params){CASES "a.json", READING("texture", "../media/grid.png"), .placeholder_media = true},
        "leads outside");
    assert_refused((zs_scene_params){CASES "a.json", .source = READING("texture", MEDIA "grid.png")}, "Save it as");
    assert_refused((zs_scene_params){MEDIA "a.json", .source = EXPORT(PASS("image", 37, "",
                                                                           "#include \\\"../cases/up-is-up.glsl\\\""))},
                   "include");

    char folder[] = "/tmp/zeroset-XXXXXX", link[64], path[64];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(link, sizeof link, "%s/link.png", folder);
    (void)snprintf(path, sizeof path, "%s/a.json", folder);
    assert_int_equal(symlink(MEDIA "grid.png", link), 0);
    assert_refused((zs_scene_params){path, .source = READING("texture", "link.png")}, "leads outside");
    assert_int_equal(unlink(link) | rmdir(folder), 0);
}

TEST(lists_marks_and_sound_passes_are_accepted) {
    zs_scene *scene = load((zs_scene_params){"saved.txt", .source = "\xEF\xBB\xBF\r\n[{\"renderpass\": [" IMAGE("", "")
                                                              AND PASS("sound", 38, "", "?") "]}]"});
    assert_noticed(scene, "the Sound pass is skipped");
    zs_scene_destroy(scene);
}

TEST(a_broken_export_gets_a_message_that_says_why) {
    static const char *const broken[][2] = {
        {"{\n\"Shader\": ", "a.json:2: error: this is not valid JSON"},
        {"{\"name\": 1}", "not a Shadertoy export"},
        {"{\"Error\": \"Shader not found\"}", "Shader not found"},
        {"[{}, {}]", "holds 2 shaders"},
        {EXPORT(""), "no Image pass"},
        {EXPORT("{\"type\": \"image\"}"), "no \"code\""},
        {EXPORT(IMAGE("", "") AND IMAGE("", "")), "more than one Image"},
        {EXPORT(IMAGE(BUFFER(4, 257), "")), "from 0 to 3"},
        {READING("smell\\u001b", "x"), "unknown type 'smell?'"},
        {EXPORT(IMAGE("", "") AND PASS("buffer", 258, "", "\\n" MAIN("c = oops;"))), "a.json (Buffer B):2: error"},
        {EXPORT(IMAGE("", "") AND PASS("common", 0, "", "\\n\\nfloat f = oops;")), "a.json (Common):3: error"},
    };
    for (size_t i = 0; i < COUNT_OF(broken); i++)
        assert_refused((zs_scene_params){"a.json", .source = broken[i][0]}, broken[i][1]);
}

TEST(a_wrong_channel_gets_a_message_that_says_why) {
    static const char *const wrong[][2] = {
        {MEDIA "absent.png", "absent.png: No such file"}, {MEDIA "grid.png,nearst", "'nearst' is no option"},
        {MEDIA "grid.png,clamp,repeat", "contradict"},    {MEDIA "grid.png,cube", "grid_1.png"},
        {"@noise", "there are @gray-noise-small"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_refused((zs_scene_params){CASES "up-is-up.glsl", .channels = {wrong[i][0]}}, wrong[i][1]);
}

TEST(a_common_file_comes_before_the_scene) {
    zs_scene *scene = load((zs_scene_params){.source = "float scene(vec3 p) { return total(p.x); }",
                                             .common = CASES "zero-initialised.glsl"});
    size_t count;
    assert_contains(zs_scene_get_files(scene, &count)[0], "zero-initialised.glsl");
    zs_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pasted_code_is_told_of_a_channel_with_nothing_in_it),
        cmocka_unit_test(media_are_found_beside_the_export_or_in_the_media_folder),
        cmocka_unit_test(a_missing_picture_is_named_or_replaced_on_request),
        cmocka_unit_test(the_sites_noise_needs_no_file),
        cmocka_unit_test(an_export_reads_nothing_outside_its_folders),
        cmocka_unit_test(lists_marks_and_sound_passes_are_accepted),
        cmocka_unit_test(a_broken_export_gets_a_message_that_says_why),
        cmocka_unit_test(a_wrong_channel_gets_a_message_that_says_why),
        cmocka_unit_test(a_common_file_comes_before_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
