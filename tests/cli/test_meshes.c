/* zeroset mesh: its files as admesh and assimp read them, and what it says when it cannot make one. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/scenes.h"
#include "support/shell.h"

#define MESH "zeroset mesh --device cpu --resolution 24 "

/* Fails unless admesh finds nothing to repair in an STL file, and finds this box, these parts and this volume. */
static void check_with_admesh(const char *file, const char *box_and_parts, double volume) {
    shell("admesh %s > report", file);
    assert_string_equal(shell("grep -cE '^(Total disc|Degenerate|Edges|Facets [ra]|Backwards).*: +0\\b' report"), "7");
    assert_string_equal(shell("awk '/^Min/ { print $4 + 0, $8 } /parts/ { print $5 }' report | xargs printf '%%.2f ' | "
                              "sed 's/-0.00/0.00/g; s/\\.00//g'"),
                        box_and_parts);
    assert_true(fabs(shell_number("awk '/Volume/ { print $NF }' report") / volume - 1) < 1e-3);
}

/* A red brick from the origin to (1, 2, 3). */
static const char BRICK[] = "#include <zeroset.glsl>\n"
                            "uniform vec3 h = vec3(0.5, 1, 1.5);\n"
                            "Surface scene(vec3 p) { return paint(sdBox(p - h, h), matte(vec3(1, 0.2, 0))); }\n";

TEST(stl_is_z_up_in_millimetres_and_the_facts_are_printed) {
    put_file("brick.glsl", BRICK);
    const char *facts = shell(MESH "brick.glsl --set h=0.5,1,2 --fit 40");
    assert_contains(facts, "size: 10 x 40 x 20 mm\nvolume: ");
    assert_true(fabs(strtod(strstr(facts, "volume:") + 7, NULL) - 8000) < 1);
    assert_contains(facts, "pieces: 1");
    check_with_admesh("brick.stl", "0 10 -40 0 0 20 1 ", 8000);
    assert_contains(shell("cat report"), "Normals fixed         :     0");
}

/* glTF is y up in metres, with linear colours. In sRGB, 0.2 is 124 of 255. */
TEST(the_other_formats_hold_the_shape_with_its_normals_and_colours) {
    put_file("brick.glsl", BRICK);
    static const char *const cases[][3] = {
        {"a.ply", "0 1 0 2 0 3 1 ", "255 124 0"},
        {"a.obj", "0 1 0 2 0 3 1 ", "255 124 0"},
        {"a.glb --up z --scale 1000", "0 1 0 3 -2 0 1 ", "255 51 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell("rm -f a.*; " MESH "brick.glsl -o %s; assimp export a.* b.stl -fstlb; assimp export a.* b.ply",
              cases[i][0]);
        check_with_admesh("b.stl", cases[i][1], 6);
        assert_string_equal(shell("awk '/^[-0-9]/ && NF == 10 { print $7, $8, $9 }' b.ply | sort -u"), cases[i][2]);
        assert_true(shell_number("awk '/^[-0-9]/ && NF == 10 && $1 > 0.999 && $4 > 0.999' b.ply | wc -l") > 4);
    }
}

TEST(a_lifted_field_whose_gradient_has_no_length_gives_its_two_pieces) {
    shell("zeroset mesh --device cpu %s/tests/mesh/zero-length-gradient.glsl --field map --bounds -2,-2,-2,2,2,2 "
          "--resolution 96 -o a.stl",
          SOURCE_DIR);
    check_with_admesh("a.stl", "-1.50 1.50 -0.50 0.50 -0.50 0.50 2 ", 1 + M_PI / 4);
}

TEST(an_endless_scene_is_told_bounds_that_hold_the_rest) {
    put_file("s.glsl", "float scene(vec3 p) { return min(length(p) - 1.0, p.y + 2.0); }\n");
    put_file("s.stl", "older");
    assert_contains(shell_status(1, MESH "s.glsl"), "lies within --bounds -1.1,-1.1,-1.1,1.1,1.1,1.1");
    assert_string_equal(shell("cat s.stl; ls -A | xargs"), "olders.glsl s.stl");
}

TEST(what_cannot_be_meshed_gets_advice_and_leaves_no_file) {
    put_file("sheet.glsl", "float scene(vec3 p) { return abs(length(p) - 1.0); }\n");
    put_file("shader.glsl", COUNTING);
    assert_contains(shell_status(1, MESH "sheet.glsl"), "needs --thickness");
    assert_contains(shell_status(2, MESH "shader.glsl"), "--field");
    assert_contains(shell_status(2, MESH "sheet.glsl -o a.3mf"), ".stl, .ply, .obj or .glb");
    assert_string_equal(shell("ls -A | xargs"), "shader.glsl sheet.glsl");
}

TEST(a_failed_write_leaves_the_older_file_and_no_input_is_replaced) {
    put_file("s.glsl", BALL);
    put_file("s.stl", "older");
    assert_contains(shell_status(1, "ulimit -f 8; " MESH "s.glsl"), "cannot write s.stl");
    assert_contains(shell_status(2, "ln -s s.glsl link.obj; " MESH "s.glsl -o link.obj"), "would overwrite the input");
    assert_string_equal(shell("cat s.stl; ls -A | xargs"), "olderlink.obj s.glsl s.stl");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(stl_is_z_up_in_millimetres_and_the_facts_are_printed),
        IN_FOLDER(the_other_formats_hold_the_shape_with_its_normals_and_colours),
        IN_FOLDER(a_lifted_field_whose_gradient_has_no_length_gives_its_two_pieces),
        IN_FOLDER(an_endless_scene_is_told_bounds_that_hold_the_rest),
        IN_FOLDER(what_cannot_be_meshed_gets_advice_and_leaves_no_file),
        IN_FOLDER(a_failed_write_leaves_the_older_file_and_no_input_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
