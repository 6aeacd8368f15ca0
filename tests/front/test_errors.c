/* Wrong and oversized scenes get a message that names the place and the cause. */
#include "evaluate.h"

#define SCENE "float scene(vec3 p) { return 1.; }\n"

TEST(mistakes_are_named_in_the_authors_terms) {
    static const char *const cases[][2] = {
        {"float f(float x);\nfloat f(int x) { return 1.; }\nfloat scene(vec3 p) {\n return f(p.x); }",
         "a.glsl:4: error: 'f' has a prototype on line 1, but no definition"},
        {"float g();\nfloat f() { return g(); }\nfloat g() { return f(); }\n" SCENE, "GLSL has no recursion"},
        {"struct Hit { float d; };\nfloat scene(vec3 p) { return Hit(1.); }", "a.glsl:2: error: 'return'"},
        {"float scene(vec3 p) {\n float radius = 1.\n return radius; }", "a.glsl:2: error: a ';' is missing"},
        {"float scene(vec3 p) {\n float radius = 1.;\n return radios; }", "undeclared identifier (is it 'radius'?)"},
        {"float scene(vec3 p) {\n return length(p;\n}", "a.glsl:2: error: this '(' is never closed"},
        {"struct Ball { float Radius; } b; float r = b.radius;", "(is it 'Radius'?)"},
        {"float scene(vec3 p) { return lenght(p); }", "(is it 'length'?)"},
        {"float scene(vec3 p) { return sdTorus(p, 1., .2); }", "the library has it: #include <zeroset.glsl>"},
        {"Surface scene(vec3 p) {}", "'Surface' is not a type (the library has it: #include <zeroset.glsl>)"},
        {"#include <zeroset.glsl>\nvoid onFrame(inout Wrld w) {}", "'Wrld' is not a type (is it 'World'?)"},
        {"void f() { mat2x3 m; Float d; }", "'Float' is not a type (is it 'float'?)"},
        {"#include <zeroset.glsl>\nfloat d = sdTorus(vec3(0), vec2(1));", "takes (vec3 p, float major, float minor)"},
        {"#include <zerset.glsl>", "cannot find 'zerset.glsl' (is it <zeroset.glsl>?)"},
        {"float scene(vec3 p) { ivec2 v = mat2x3(p, p); }", "cannot convert from 'mat2x3' to 'ivec2'"},
        {"float scene(vec3 p) { return p.x * / 2.; }", "syntax error, unexpected '/'"},
        {SCENE "}", "a.glsl:2: error: this '}' closes nothing"},
        {SCENE "/* to the end", "a.glsl:2: error: this comment is never closed"},
        {"float scene(vec3 p) { return −1.; }", "a.glsl:1: error: '−' has no meaning in GLSL"},
        {"\n#if 1\n" SCENE, "a.glsl:2: error: this #if has no #endif"},
        {"#if 0.5 > 0\n#endif\n", "a.glsl:1: error: unexpected '0.5'"},
        {"#define F(a, b) a\nF(1)", "a.glsl:2: error: macro 'F' takes 2 arguments, not 1"},
        {"#include \"absent.glsl\"", "a.glsl:1: error: cannot find 'absent.glsl'"},
        {"uniform float k = 1.; // slider[2, 1]\n" SCENE, "a.glsl:1: error: write the slider of 'k'"},
        {"float scene(vec3 p) {\n return float(double(p.x)); }", "a.glsl:2: error: a type here is not part of GLSL ES"},
        {"", "a.glsl: error: there is nothing to render"},
        {"float Scene(vec3 p) { return 1.; }", "should 'Scene' be 'scene'?"},
        {"float map(vec3 p) { return 1.; }", "--field map"},
        {"\nvec3 mainImage(vec2 u) { return vec3(0); }", "a.glsl:2: error: 'mainImage' has the wrong signature"},
        {"@fragment\nfn main() -> @location(0) vec4f { return vec4f(1); }", "this file is WGSL"},
        {"fn sdf(p: vec3<f32>) -> f32 { return 1.0; }", "this file is WGSL"},
        {"float4 main(float2 uv : TEXCOORD0) : SV_Target { return 1; }", "this file is HLSL"},
        {"#define float3 vec3\nfloat scene(float3 p) { return q; }", "'q': undeclared identifier"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_contains(refusal(SOURCE(cases[i][0])), cases[i][1]);
}

TEST(files_that_are_not_utf_8_text_are_named) {
    put_file("a.glsl", SCENE);
    shell("iconv -t UTF-16 a.glsl > marked.glsl; iconv -t UTF-16BE a.glsl > bare.glsl");
    assert_contains(refusal((zs_scene_params){.path = "marked.glsl"}),
                    "marked.glsl: error: the file is saved as UTF-16");
    assert_contains(refusal((zs_scene_params){.path = "bare.glsl"}), "UTF-16");
    shell("gzip a.glsl");
    assert_contains(refusal((zs_scene_params){.path = "a.glsl.gz"}), "a.glsl.gz: error: this is not a text file");
}

TEST(include_cycles_and_long_chains_are_named) {
    put_file("a.glsl", "#include \"b.glsl\"\n#include \"b.glsl\"\n");
    put_file("b.glsl", "#include \"a.glsl\"\n");
    assert_contains(refusal((zs_scene_params){.path = "a.glsl"}), "includes itself without end");
    shell("for i in {1..70}; do echo \"#include \\\"$((i + 1))\\\"\" > $i; done");
    assert_contains(refusal((zs_scene_params){.path = "1"}), "includes nest deeper than the limit of 64");
}

/* In `piece`, each `@` becomes its number and each `$` the next. */
static const char *repeated(arena *a, const char *head, const char *piece, int count, const char *tail) {
    text out = {.arena = a};
    text_printf(&out, "%s", head);
    for (int i = 0; i < count; i++)
        for (const char *c = piece; *c; c++) {
            if (*c == '@' || *c == '$') text_printf(&out, "%d", i + (*c == '$'));
            else text_append(&out, c, 1);
        }
    text_printf(&out, "%s", tail);
    return out.chars;
}

ARENA_TEST(scenes_past_a_limit_are_refused) {
    static const struct {
        const char *head, *piece;
        int count;
        const char *tail, *message;
    } cases[] = {
        {"#define A0\n", "#define A$ A@ A@\n", 40, "A40", "limit of 2000000 tokens"},
        {"#define F(x) x\n", "F(", 300, "", "lacks its ')'"},
        {"#define F(x) x\n#define G0 1\n", "#define G$ F(G@)\n", 300, "G300", "macro calls nest deeper than the limit"},
        {"void f() {", ";;;;;;;;;;", 41000, "}", "longer than the limit of 400000 tokens"},
        {"float scene(vec3 p) { return ", "(", 300, "", "nest deeper than the limit of 200"},
        {"float scene(vec3 p) { return ", "p.x + ", 6000, "1.; }", "more operators than the limit of 5000"},
        {"float scene(vec3 p) { ", "p.x, ", 6000, "1.; }", "more operators than the limit of 5000"},
        {"float scene(vec3 p) { ", "if (p.x < 1.) return 1.; else ", 1100, "; }", "longer than the limit of 1000"},
        {"void f() {", "@;", 13000, "}", "more different numbers than the limit of 12000"},
        {"", "void f@() {}", 3100, "", "more functions than the limit of 3000"},
        {"void f(", "int a@, ", 300, "int b) {}", "more parameters than the limit of 255"},
        {"#define F(", "a@, ", 300, "b)", "macro has more parameters than the limit of 255"},
        {"float ", "a", 1100, ";", "name or number is longer than the limit of 1024"},
        {"", "uniform float u@;", 1100, "", "more uniforms than the limit of 1024"},
        {"struct S0 { float x; };", "struct S$ { S@ a[1]; };", 110, "", "arrays nest deeper than the limit of 200"},
        {"void f0() {}", "void f$() { f@(); }", 250, SCENE, "calls nest deeper than the limit of 200"},
        {"struct S0 { float x; };", "struct S$ { S@ a, b; };", 30, "", "more numbers than the limit of 65536"},
        {"float a[1 << 30];", "", 0, "", "more numbers than the limit of 65536"},
        {"float scene(vec3 p) { mat4 a[60000]; return a[1][1].x; }", "", 0, "", "more numbers than the limit of 65536"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *source = repeated(a, cases[i].head, cases[i].piece, cases[i].count, cases[i].tail);
        assert_contains(refusal(SOURCE(source)), cases[i].message);
    }
}

ARENA_TEST(scenes_just_inside_the_limits_are_right) {
    assert_near(evaluate(SOURCE(repeated(a, "float scene(vec3 p) { return ", "p.x + ", 4900, "0.; }")), 1, 0, 0), 4900);
    const char *chain = repeated(a, "float scene(vec3 p) { ", "if (p.x < @.) return @.; else ", 990, "return 0.; }");
    assert_near(evaluate(SOURCE(chain), 980.5F, 0, 0), 981);
    const char *unfolded = repeated(a, "const float c0 = 1.;", "const float c$ = c@ + cosh(0.);", 500,
                                    "const int N = 2; float pair[N]; float scene(vec3 p) { return c500; }");
    assert_near(evaluate(SOURCE(unfolded), 0, 0, 0), 501);
    assert_near(evaluate(SOURCE(repeated(a, "float first = 7.;\n#if 0\n", "n@ ", 20000,
                                         "\n#endif\nfloat scene(vec3 p) { return first; }")),
                         0, 0, 0),
                7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_named_in_the_authors_terms), IN_FOLDER(files_that_are_not_utf_8_text_are_named),
        IN_FOLDER(include_cycles_and_long_chains_are_named),       cmocka_unit_test(scenes_past_a_limit_are_refused),
        cmocka_unit_test(scenes_just_inside_the_limits_are_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
