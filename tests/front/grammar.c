/* The grammar of GLSL, by types.
 *
 * A rule is a list of alternatives, divided by `@`. The first is taken once the bytes or the depth run out. `$` calls
 * the rule of the letter after it, with the size after that. `#` is the size that a rule was called with, and `?` is a
 * size from 2 to 4 that is chosen for the alternative. Locals take the names of globals, so every name is in scope. */
#include "grammar.h"

#include <string.h>

enum { MAX_DEPTH = 9 };

static const char prelude[] =
    "#define F1 float\n#define I1 int\n#define U1 uint\n#define B1 bool\n"
    "#define S1 x\n#define S2 yx\n#define S3 zxy\n#define S4 wxzy\n"
    "struct Inner { bool on; uvec2 list[2]; }; struct R { vec4 v; Inner inner[2]; mat3 m; float a[3]; };\n"
    "float f1, a1[3], grid[2][3]; int i1 = 1; uint u1; bool b1; R r, rs[2]; const float c1[] = float[](1., 2., 3.);\n"
    "uniform int n = 0; uniform bool flag = true; uniform float ua[3] = float[](4., 5., 6.);\n"
    "const Inner known = Inner(true, uvec2[](uvec2(1), uvec2(2))); uniform Inner given = known;\n";

static const char sized_prelude[] = "#define F# vec#\n#define I# ivec#\n#define U# uvec#\n#define B# bvec#\n"
                                    "F# f#, a#[3]; I# i#; U# u#; B# b#; mat# m#;\n"
                                    "const F# c#[] = F#[](F#(1), F#(0), F#(-2));\n";

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long rules take several lines */
static const char *const rules[] = {
    /* The program, and functions whose parameters are passed in each way. */
    ['p'] = "F4 g(F4 f4, out I2 i2, inout R r, const F1 k, F1 a1[3]) { F4 result = $f4; $s1 return result; }\n"
            "R h(out R r, inout F1 a1[3], B1 b1) { R result = $r1; if ($b1) return r; $s1 }\n"
            "F3 start = $f3; float scene(vec3 f3) { F1 result; $s1 $s1 $c1 $s1 return $f1; }",
    ['c'] = "@$v4 = g($f4, i4.wy, rs[$x1], $f1, $a1);@r = h(rs[$x1], r.a, $b1);@while (h(r, grid[$x1], $b1) != r) {}",

    /* Statements: anywhere, then in a loop. */
    ['s'] = ";@$s1 $s1@$e1;@$e?;@$e?; $s1@if ($b1) { $s1 }@if ($b1) { $s1 } else { $s1 }@{ $d1; $s1 }@{ $d?; $s1 }"
            "@for ($d1; $b1; $e?) { $l1 }@for (;;) { $l1 }@while (B1 b1 = $b1) { $l1 }@do { $l1 } while ($b1);"
            "@switch ($i1) { case 1: $s1 default: $s1 break; case -2: case 7: $e1; }@switch ($i1) {}"
            "@switch ($u1) { case 4294967295u: { $s1 } break; case 0u: $s1 break; }@discard;@return result;",
    ['l'] = "break;@continue;@$s1@$l1 $l1@$s1 $l1@if ($b1) { $l1 }@if ($b1) { $l1 } else { $l1 }"
            "@switch ($i1) { default: $l1 case 3: $l1 case 4: $l1 i1++; }",
    ['d'] = "F# f#@F# f# = $f#@lowp I# i# = $i#@U# u#@B# b# = $b#@R r@R r = $r1@F#[3] a# = $a#@F# a#[3]@mat? m? = $m?"
            "@F# a#[] = {$f#, $f#, $f#}@const F# c#[3] = $a#@R rs[2] = R[]($r1, $r1)",
    ['e'] = "$f#@$v# = $f#@$v# += $f#@$v# *= $f1@$v#++@--i#@i# = $i#@u# <<= $u#@b# = $b#@r = $r1@rs[$x1] = $r1"
            "@a# = $a#@m? = $m?@m? *= $m?@m?++@f? *= $m?@r.inner[$x1].list[$x1][$x1] = $u1@$b1 ? $e# , 1 : 2",

    /* What can be assigned, and an index that glslang cannot find to be out of range. */
    ['v'] = "f#@f4.S#@a#[$x1]@r.v.S#@rs[$x1].v.wzyx.S#@m4[$x1].S#",
    ['x'] = "0@1@n@$i1 + n@$u1 + uint(n)",

    /* Values. */
    ['f'] = "f#@F#(0)@F#(-1.5)@F#(1e38)@$v#@c#[$x1]@$a#[$x1]@F#($f1)@F#($i#)@F#($u#)@F#($b#)@F#($f4)@F#($m?)@$f4.S#"
            "@F#($f?[$x1])@F#(f4.zwx[$x1] = $f1)@F#(ua[$x1])@F#(grid[$x1][$x1])@$r1.v.S#@F#($r1.m[$x1][$x1])"
            "@($f# + $f#)@($f# - $f#)@($f# * $f#)@($f# / $f#)@($f# * $f1 - $f#)@($f1 + $f# * $i1)@(- $f#)@($v#--)"
            "@($b1 ? $f# : $f#)@($e?, $f#)@($v# = $f#)@$11($f#)@$11($f#)@$21($f#, $f#)@$31($f#, $f#, $f#)"
            "@mod($f#, $f1)@min($f#, $f1)@clamp($f#, $f1, $f1)@mix($f#, $f#, $f1)@mix($f#, $f#, $b#)@step($f1, $f#)"
            "@smoothstep($f1, $f1, $f#)@refract($f#, $f#, $f1)@modf($f#, $v#)@intBitsToFloat($i#)@uintBitsToFloat($u#)"
            "@F#(length($f#))@F#(distance($f#, $f#))@F#(dot($f#, $f#))@F#(cross($f3, $f3)[$x1])@F#(determinant($m?))"
            "@F#(($m? * $f?).y)@F#(($f? * $m?).y)@(mat?x4($m4) * $f?).S#@F#($41($u1).y)@F#($51($u1))@iMouse.S#",
    ['1'] = "abs@radians@degrees@sin@cos@tan@asin@acos@atan@sinh@cosh@tanh@asinh@acosh@atanh@exp@log@exp2@log2@sqrt"
            "@inversesqrt@sign@floor@trunc@round@roundEven@ceil@fract@normalize@dFdx@dFdy@fwidth",
    ['2'] = "min@max@mod@pow@atan@step@reflect",
    ['3'] = "clamp@mix@smoothstep@faceforward@fma",
    ['4'] = "unpackUnorm2x16@unpackSnorm2x16@unpackHalf2x16",
    ['5'] = "unpackUnorm4x8@unpackSnorm4x8",
    ['6'] = "+@-@*@/@%@&@|@^@<<@>>",
    ['7'] = "lessThan@lessThanEqual@greaterThan@greaterThanEqual@equal@notEqual",
    ['8'] = "<@<=@>@>=@==@!=",
    ['i'] = "i#@I#(0)@I#(-1)@I#(0x80000000)@I#($f#)@I#($u#)@I#($b#)@$i4.S#@($i# $61 $i#)@($i# $61 $i1)@(~$i#)@(- $i#)"
            "@(i#++)@abs($i#)@sign($i#)@min($i#, $i1)@max($i#, $i#)@clamp($i#, $i1, $i1)@mix($i#, $i#, $b#)"
            "@floatBitsToInt($f#)@($b1 ? $i# : $i#)@I#($a#.length())@($i# >> $u#)",
    ['u'] = "u#@U#(0)@U#(0xFFFFFFFFu)@U#($f#)@U#($i#)@U#($b#)@($u# $61 $u#)@($u# $61 $u1)@(~$u#)@(- $u#)@min($u#, $u#)"
            "@max($u#, $u1)@clamp($u#, $u#, $u#)@floatBitsToUint($f#)@U#(given.list[$x1][$x1])@U#(known.list[$x1].y)"
            "@U#(packUnorm2x16($f2))@U#(packSnorm2x16($f2))@U#(packHalf2x16($f2))@U#(packSnorm4x8($f4))",
    ['b'] = "b#@B#(true)@B#(false)@B#(flag)@B#($f#)@B#($i#)@B#($b1 && $b1)@B#($b1 || $b1)@B#($b1 ^^ $b1)@B#(!$b1)"
            "@B#($f1 $81 $f1)@B#($i1 $81 $i1)@B#($u1 $81 $u1)@B#($71($f4, $f4))@B#($71($u4, $u4))@B#($f? == $f?)"
            "@B#($b? != $b?)@B#($m? == $m?)@B#($r1 != $r1)@B#($a# == $a#)@B#(any($b?))@B#(all(not($b?)))@isnan($f#)"
            "@isinf($f#)@($b1 ? $b# : $b#)@B#($r1.inner[$x1].on)@B#(given == known)@B#(given.on)",
    ['m'] = "m#@mat#(2)@mat#($f1)@mat#($m?)@($m# * $m#)@($m# - $m#)@($m# / $f1)@($f1 + $m#)@($m# * $f1)@(- $m#)"
            "@inverse($m#)@transpose($m#)@matrixCompMult($m#, $m#)@outerProduct($f#, $f#)@($b1 ? $m# : $m#)"
            "@(outerProduct($f#, $f?) * transpose(mat?x#($m4)))",
    ['a'] = "a#@c#@F#[]($f#, $f#, $f#)@($b1 ? $a# : $a#)@(a# = $a#)",
    ['r'] = "r@rs[$x1]@R($f4, Inner[](known, Inner($b1, given.list)), $m3, $a1)@($b1 ? $r1 : $r1)@(r = $r1)",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

typedef struct speller {
    text out;
    const char *bytes, *end;
} speller;

static unsigned choose(speller *s, unsigned count) {
    return s->bytes < s->end ? (unsigned char)*s->bytes++ % count : 0;
}

static const char *choose_alternative(speller *s, const char *rule) {
    unsigned count = 1;
    for (const char *c = rule; *c; c++) count += *c == '@';
    for (unsigned n = choose(s, count); n > 0; n--) rule = strchr(rule, '@') + 1;
    return rule;
}

static void spell(speller *s, const char *form, char size, int depth) {
    char other = 0;
    for (const char *c = form; *c && *c != '@'; c++) {
        const char *rule = *c == '$' ? rules[(int)c[1]] : NULL;
        if (rule) c += 2;
        bool chooses = *c == '?' && c[-1] != ' ', inherits = *c == '#' && c[1] != 'd';
        if (chooses && !other) other = (char)('2' + choose(s, 3));
        char letter = (char)(chooses ? other : inherits ? size : *c);
        if (rule) spell(s, depth < MAX_DEPTH ? choose_alternative(s, rule) : rule, letter, depth + 1);
        else text_append(&s->out, &letter, 1);
    }
}

const char *grammar_spell(arena *a, const char *bytes, size_t length) {
    speller s = {{.arena = a}, bytes, bytes + length};
    text_printf(&s.out, "%s", prelude);
    for (const char *size = "234"; *size; size++) spell(&s, sized_prelude, *size, 0);
    spell(&s, rules['p'], '1', 0);
    return s.out.chars;
}
