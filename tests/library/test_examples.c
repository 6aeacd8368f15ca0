/* Every GLSL example of the manual compiles. */
#include <glob.h>
#include <string.h>

#include "reference.h"
#include "support/test.h"
#include "zeroset.h"

/* An example with no entry point shows hooks or helpers, which go with any scene. */
static const char *completed(arena *a, const char *example) {
    const char *entries[] = {" scene(", " equation(", " mainImage(", " main("};
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (strstr(example, entries[i])) return example;
    return arena_printf(a, "#include <zeroset.glsl>\n%s\nfloat scene(vec3 p) { return length(p) - 1.0; }\n", example);
}

/* Counts a page's examples, and those that fail. */
static void compile_examples(arena *a, const char *path, int *examples, int *failures) {
    const char *fence = "```glsl\n";
    for (const char *at = strstr(read_project_file(a, path), fence); at; at = strstr(at, fence)) {
        at += strlen(fence);
        const char *end = strstr(at, "```");
        assert_non_null(end);
        const char *source = completed(a, arena_printf(a, "%.*s", (int)(end - at), at));
        zs_error error = {0};
        zs_scene *scene = zs_scene_load(&(zs_scene_params){.path = path, .source = source}, &error);
        if (!scene) print_error("%s\nin this example:\n%s\n", error.message, source);
        ++*examples;
        *failures += !scene;
        zs_scene_destroy(scene);
    }
}

ARENA_TEST(every_example_in_the_manual_compiles) {
    glob_t pages;
    assert_int_equal(glob(SOURCE_DIR "/docs/*.md", 0, NULL, &pages), 0);
    glob(SOURCE_DIR "/README.md", GLOB_APPEND, NULL, &pages);
    int examples = 0, failures = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++)
        compile_examples(a, pages.gl_pathv[i] + strlen(SOURCE_DIR "/"), &examples, &failures);
    globfree(&pages);
    assert_true(examples > 0);
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_example_in_the_manual_compiles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
