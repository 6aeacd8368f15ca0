/* The library, its reference and the gallery stay in step. With --write, this program makes docs/library.md anew. */
#include <ctype.h>
#include <string.h>

#include "base/embedded.h"
#include "reference.h"
#include "support/shell.h"

static bool is_in(const embedded_file *file, const char *folder) {
    return strncmp(file->path, folder, strlen(folder)) == 0;
}

/* How often a function is called or defined in a folder's code, comments aside. */
static int count_uses(const char *folder, const char *name) {
    int uses = 0;
    size_t length = strlen(name);
    for (const embedded_file *file = embedded_files; file->path; file++) {
        if (!is_in(file, folder)) continue;
        for (const char *c = file->bytes + 1; c < file->end; c++) {
            if (c[-1] == '/' && c[0] == '/') c += strcspn(c, "\n");
            else uses += !isalnum((unsigned char)c[-1]) && strncmp(c, name, length) == 0 && c[length] == '(';
        }
    }
    return uses;
}

ARENA_TEST(a_function_with_no_comment_is_noticed) {
    reference r = {.page = {.arena = a}};
    reference_add(&r, "Sample",
                  "// About.\n\n/// Told.\nfloat told(float x) {\n    return x;\n}\nvec2 told(vec2 x) { return x; }\n\n"
                  "float zsPrivate() { return 0.0; }\n\n// Not for the page.\nfloat untold() { return 0.0; }\n");
    assert_string_equal(r.page.chars, "\n## Sample\n\nAbout.\n\n### told\n\n"
                                      "```\nfloat told(float x)\nvec2 told(vec2 x)\n```\n\nTold.\n");
    assert_int_equal(r.undocumented.count, 1);
    assert_string_equal(r.undocumented.items[0], "untold");
}

ARENA_TEST(every_public_name_has_an_entry) {
    reference r = reference_of_library(a);
    for (size_t i = 0; i < r.undocumented.count; i++) print_error("%s has no /// comment\n", r.undocumented.items[i]);
    assert_int_equal(r.undocumented.count, 0);

    for (const embedded_file *file = embedded_files; file->path; file++) {
        if (!is_in(file, "glsl/lib/")) continue;
        reference own = {.page = {.arena = a}};
        reference_add(&own, "", file->bytes);
        for (size_t i = 0; i < own.functions.count; i++)
            if (!strstr(r.page.chars, arena_printf(a, " %s(", own.functions.items[i])))
                fail_msg("%s has no heading in zeroset.glsl", file->path);
    }
}

ARENA_TEST(every_shape_is_marked_exact_or_bound) {
    const char *page = reference_of_library(a).page.chars;
    for (const char *at = strstr(page, "### sd"); at; at = strstr(at + 1, "### sd")) {
        const char *end = strstr(at, "\n##");
        const char *entry = end ? arena_printf(a, "%.*s", (int)(end - at), at) : at;
        if (!strstr(entry, "Exact") && !strstr(entry, " bound")) fail_msg("unmarked: %s", entry);
    }
}

ARENA_TEST(the_reference_is_current) {
    if (strcmp(read_project_file(a, "docs/library.md"), reference_of_library(a).page.chars) != 0)
        fail_msg("docs/library.md is out of date: run this program with --write");
}

/* A function that others in the library are built on shows through them, unless it is a shape or an operator. */
ARENA_TEST(every_function_and_hook_shows_in_the_gallery) {
    names wanted = reference_of_library(a).functions;
    const char *hooks[] = {"onFrame", "onRay", "onBend", "onSky", "onMaterial", "onHit", "onMiss", "onPixel"};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) PUSH(a, wanted, hooks[i]);
    int missing = 0;
    for (size_t i = 0; i < wanted.count; i++) {
        const char *name = wanted.items[i];
        bool is_geometry = strncmp(name, "sd", 2) == 0 || strncmp(name, "op", 2) == 0;
        if (count_uses("gallery/", name) > 0 || (!is_geometry && count_uses("glsl/lib/", name) > 1)) continue;
        print_error("no scene of the gallery uses %s\n", name);
        missing++;
    }
    assert_int_equal(missing, 0);
}

static void write_reference(arena *a, void *data __attribute__((unused))) {
    put_file(SOURCE_DIR "/docs/library.md", reference_of_library(a).page.chars);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--write") == 0) with_arena(write_reference, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_with_no_comment_is_noticed),
        cmocka_unit_test(every_public_name_has_an_entry),
        cmocka_unit_test(every_shape_is_marked_exact_or_bound),
        cmocka_unit_test(the_reference_is_current),
        cmocka_unit_test(every_function_and_hook_shows_in_the_gallery),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
