/* Renders that use the cache give the pictures of those that do not. */
#include "support/shell.h"

/* An entry that is written again gets a new inode. */
#define START                                                                                                          \
    "export XDG_CACHE_HOME=$PWD; unset ZEROSET_NO_CACHE\n"                                                             \
    "draw() { zeroset render s.glsl --size 16x8 --device cpu -o - \"$@\" | od -An -tu1 -v; }\n"                        \
    "entries() { ls -i zeroset; }\n"

TEST(a_second_render_compiles_nothing_and_draws_the_same) {
    put_file("s.glsl",
             "float scene(vec3 p) {\n"
             "    float d = 1e3;\n"
             "    for (int i = 0; i < 40; i++) d = min(d, length(p - sin(vec3(1, 2, 3) * float(i) + iTime)));\n"
             "    return d - 0.3;\n"
             "}\n");
    shell(START "draw > cold; entries > before; test -s before\n"
                "draw | cmp - cold; draw --time 1 > later; test \"$(< later)\" != \"$(< cold)\"\n"
                "entries | cmp - before");
}

TEST(whatever_changes_the_code_changes_the_picture) {
    put_file("s.glsl",
             "#include \"red.glsl\"\n"
             "#table rows \"rows.csv\"\n"
             "void mainImage(out vec4 c, vec2 p) { c = vec4(RED, GREEN, rows[int(p.x) & 1].blue, 255) / 255.0; }\n");
    const char *colors = shell(START "first() { draw \"$@\" | awk 'NR == 1 { print $1, $2, $3 }'; }\n"
                                     "echo '#define RED 10' > red.glsl; printf 'blue\\n30\\n0\\n' > rows.csv\n"
                                     "first -D GREEN=20; first -D GREEN=21\n"
                                     "echo '#define RED 11' > red.glsl; first -D GREEN=21\n"
                                     "printf 'blue\\n31\\n0\\n' > rows.csv; first -D GREEN=21\n"
                                     "first -D GREEN=21 --vector-bits 128\n"
                                     "for f in zeroset/*; do truncate -s -40 $f; done; first -D GREEN=21");
    assert_string_equal(colors, "10 20 30\n10 21 30\n11 21 30\n11 21 31\n11 21 31\n11 21 31");
}

TEST(bench_leaves_the_cache_alone) {
    put_file("s.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }\n");
    shell(START "zeroset bench s.glsl --size 8x8 --device cpu; test ! -e zeroset");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_second_render_compiles_nothing_and_draws_the_same),
        IN_FOLDER(whatever_changes_the_code_changes_the_picture),
        IN_FOLDER(bench_leaves_the_cache_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
