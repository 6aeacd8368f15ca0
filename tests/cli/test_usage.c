/* The command line itself: help, mistakes, and the small commands. */
#include "cli/scenes.h"
#include "support/shell.h"

TEST(wrong_usage_exits_with_2_names_the_cause_and_writes_nothing) {
    put_file("s.glsl", RIPPLES);
    put_file("ball.glsl", BALL);
    static const char *const cases[][2] = {
        {"", "Usage: zeroset COMMAND"},
        {"rendre s.glsl", "did you mean 'render'?"},
        {"s.glsl", "zeroset render s.glsl"},
        {"render", "needs FILE"},
        {"render s.glsl out.png", "'out.png' is one word too many"},
        {"render s.glsl --sise 8x8", "did you mean '--size'?"},
        {"render s.glsl --width 8", "unknown option '--width'\n"},
        {"--verison", "did you mean '--version'?"},
        {"render s.glsl -o a.stl", "made by 'zeroset mesh'"},
        {"render s.glsl --size", "--size needs a value"},
        {"render s.glsl --size 8", "a width and a height"},
        {"render s.glsl --size 0x10", "a width and a height"},
        {"render s.glsl --samples 1.5", "a whole number"},
        {"render s.glsl --time nan", "a number from"},
        {"render s.glsl --floor=yes", "takes no value"},
        {"render s.glsl --device gpy", "did you mean 'gpu'?"},
        {"render s.glsl --frames 5:2", "counting upward"},
        {"render ball.glsl --eye 1,2", "three numbers"},
        {"render ball.glsl --background 255,0,0", "from 0 to 1"},
        {"render s.glsl --runs 3", "it is an option of 'bench'"},
        {"render s.glsl --eye 1,2,3", "--eye does not apply"},
        {"render s.glsl --show depth", "--show does not apply"},
        {"render s.glsl --turntable -o a.mp4", "--turntable does not apply"},
        {"render ball.glsl --clip box:1", "only to an equation"},
        {"render s.glsl --device gpu --threads 2", "only to the CPU"},
        {"render s.glsl --set K=2", "did you mean 'k'?"},
        {"render s.glsl --set k=two", "not 'two'"},
        {"render s.glsl -o a.tiff", "cannot tell the format"},
        {"render s.glsl -o a.png --duration 1", "can hold one frame, not 30"},
        {"render s.glsl -o a.mp4", "a film needs --duration"},
        {"render s.glsl -o a.mp4 --duration 1 --frames 0:30", "the frames 0 to 29"},
        {"render s.glsl -o a.gif --duration 1 --fps 60", "50 frames a second"},
        {"render s.glsl -o a.jpg --transparent", "only .png and .exr"},
        {"render s.glsl -o a.jpg --bits 16", "--bits is"},
        {"render s.glsl -o a.png --quality 50", "--quality applies only"},
        {"render ball.glsl -o a.png --layers depth", "only to .exr"},
        {"render s.glsl --size 8x8 --region 4,4,5,4", "not inside the 8x8 picture"},
        {"render s.glsl --equation x=1", "takes the place of the file"},
        {"join a.png", "needs -o"},
        {"new sphear", "did you mean 'sphere'?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell_status(2, "ASAN_OPTIONS+=:detect_leaks=0 zeroset %s", cases[i][0]), cases[i][1]);
    assert_string_equal(shell("ls -A | xargs"), "ball.glsl s.glsl");
}

TEST(a_fault_in_a_scene_exits_with_1_and_starts_with_its_file_and_line) {
    put_file("bad.glsl", "float scene(vec3 p) {\n    return lenght(p);\n}\n");
    assert_contains(shell_status(1, "zeroset render bad.glsl"), "return lenght(p);");
    assert_string_equal(shell_status(1, "zeroset check bad.glsl 2>&1 | sed -n 1p | cut -c-18"), "bad.glsl:2: error:");
    assert_contains(shell_status(1, "zeroset render none.glsl"), "none.glsl");
}

TEST(a_function_that_was_meant_to_be_a_hook_gets_a_notice) {
    static const char *const cases[][2] = {
        {"#include <zeroset.glsl>\nvoid onframe(inout World w) {}",
         "2: notice: nothing calls 'onframe': should it be 'onFrame'?"},
        {"vec3 onSky(vec3 d) { return d; }", "1: notice: nothing calls 'onSky': a hook needs #include <zeroset.glsl>"},
        {"vec3 onSky(vec3 d) { return d; } vec3 mine() { return onSky(vec3(1)); } void init() {}", ""},
    };
    /* The unknown parameter ends the run before any code is generated. */
    static const char script[] =
        "echo '" BALL "' >> s.glsl; zeroset check s.glsl --set k=1 2>&1 | sed -n 's/^s.glsl://p'";
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_file("s.glsl", cases[i][0]);
        assert_string_equal(shell_status(2, script), cases[i][1]);
    }
}

TEST(an_empty_picture_gets_a_notice_but_an_empty_region_does_not) {
    put_file("ball.glsl", BALL);
    assert_contains(shell(RENDER "ball.glsl --quick --size 16x8 --target 0,90,0"), "no surface is in view");
    assert_string_equal(shell(RENDER "ball.glsl --quick --size 16x8 --region 0,0,1,1"), "ball.png");
}

TEST(the_manual_names_every_option_of_every_command) {
    assert_string_equal(
        shell("for c in $(zeroset --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p'); do\n"
              "  zeroset $c --help | sed -n 's/^  \\(-[-a-zA-Z]*\\).*/\\1/p'\n"
              "done | sort -u > options\n"
              "grep -qx -- --eye options\n"
              "while read -r o; do grep -qe \"\\`$o\" \"$source_dir\"/docs/*.md || echo $o; done < options"),
        "");
}

TEST(options_reach_the_scene_in_any_spelling) {
    shell("mkdir lib; echo 'const float two = 2.0;' > lib/two.glsl");
    put_file("s.glsl", "#include \"two.glsl\"\nuniform vec3 tint = vec3(0);\nuniform bool on = false;\n" SHADER(
                           "vec4(p.x < 1.0 ? tint : p.x < 2.0 ? vec3(iMouse.xy, iTime) / 255.0 "
                           ": vec3(N, two, on) / 255.0, 1)"));
    assert_string_equal(shell("zeroset render --size=3x1 -DN=7 -I lib --set 'tint=#ff8000' --set on=true --time 9 "
                              "--mouse 5,6 --threads 1 --vector-bits 128 --output - -- s.glsl | od -An -tu1 | xargs"),
                        "255 128 0 5 6 9 7 2 1");
}

TEST(the_default_output_is_a_png_named_after_the_scene) {
    shell("mkdir elsewhere");
    put_file("elsewhere/my scene.glsl", COUNTING);
    assert_string_equal(shell("zeroset render 'elsewhere/my scene.glsl' --device cpu"), "my scene.png");
    assert_string_equal(shell("identify -format '%%m %%wx%%h' 'my scene.png'"), "PNG 1280x720");
}

TEST(check_lists_parameters_as_set_takes_them) {
    put_file("s.glsl",
             "uniform float k = 0.25; // slider[0, 2]\nuniform ivec2 n = ivec2(3, 4);\n" SHADER("vec4(k, n, 1)"));
    const char *report = shell("zeroset check s.glsl --device cpu");
    assert_contains(report, "k=0.25  (float, from 0 to 2)");
    assert_contains(report, "n=3,4  (ivec2)");
    assert_contains(shell_status(1, "zeroset check s.glsl --device cpu > /dev/full"), "No space left");
}

TEST(bench_prints_one_json_object) {
    put_file("s.glsl", RIPPLES);
    shell("zeroset bench s.glsl --size 64x32 --runs 3 --device cpu | python3 -c 'import json, sys\n"
          "r = json.load(sys.stdin)\n"
          "assert r[\"frame_ms\"] > 0 and r[\"compile_ms\"] > 0 and r[\"device\"] and r[\"runs\"] == 3, r'");
}

TEST(new_lists_the_whole_gallery_and_never_overwrites) {
    assert_int_equal(shell_number("zeroset new | grep -c '^[a-z0-9-]* \\+[A-Z0-9]'"),
                     shell_number("ls \"$source_dir\"/gallery/*.glsl | wc -l"));
    assert_string_equal(shell("zeroset new sphere && cmp sphere.glsl \"$source_dir\"/gallery/01-sphere.glsl"),
                        "sphere.glsl");
    put_file("sphere.glsl", "my work");
    assert_contains(shell_status(1, "zeroset new sphere"), "exists already");
    assert_string_equal(shell("cat sphere.glsl"), "my work");
}

TEST(the_man_page_is_clean_roff_and_completion_completes) {
    assert_contains(
        shell("zeroset help --format man > z.1; man --warnings -l z.1 2>&1 >z.txt | cmp - /dev/null; cat z.txt"),
        "--shutter DEGREES");
    static const char complete[] = "source <(zeroset help --format bash); COMP_WORDS=(zeroset %s); "
                                   "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _zeroset; echo ${COMPREPLY[*]}";
    assert_string_equal(shell(complete, "ren"), "render");
    assert_string_equal(shell(complete, "render a.glsl --turn"), "--turntable");
    assert_string_equal(shell(complete, "bench --device g"), "gpu");
    assert_string_equal(shell(complete, "new mandelbu"), "mandelbulb");
    shell("zeroset help --format zsh | zsh -n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(wrong_usage_exits_with_2_names_the_cause_and_writes_nothing),
        IN_FOLDER(a_fault_in_a_scene_exits_with_1_and_starts_with_its_file_and_line),
        IN_FOLDER(a_function_that_was_meant_to_be_a_hook_gets_a_notice),
        IN_FOLDER(an_empty_picture_gets_a_notice_but_an_empty_region_does_not),
        IN_FOLDER(the_manual_names_every_option_of_every_command),
        IN_FOLDER(options_reach_the_scene_in_any_spelling),
        IN_FOLDER(the_default_output_is_a_png_named_after_the_scene),
        IN_FOLDER(check_lists_parameters_as_set_takes_them),
        IN_FOLDER(bench_prints_one_json_object),
        IN_FOLDER(new_lists_the_whole_gallery_and_never_overwrites),
        IN_FOLDER(the_man_page_is_clean_roff_and_completion_completes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
