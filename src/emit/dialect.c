/* How each language spells declarations, constants, and the opcodes for which ops.def has no template. */
#include "emit/dialect.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The shortest decimal of the very largest float is past it, which WGSL refuses. */
#define LARGEST_LITERAL 3.40282e38F

#define GLSL_SPELLING                                                                                                  \
    .types = {"float", "int", "bool"}, .from_word = {"intBitsToFloat($0)", "$0", "($0 != 0)"},                         \
    .constant = "$0 $1 = $2;", .variable = "$0 $1;", .global = "$0 $1;", .parameter = "$0 $1", .member = "$0 $1;",     \
    .function = "$0 $1($2) {", .procedure = "void $1($2) {", .array = "$0 $1[$2];",                                    \
    .clear = "for (int i = 0; i < $2; i++) $1[i] = $0(0);", .table = "const int $1[$2] = int[$2]($0);", .preamble = ""

/* WGSL refuses a constant expression that is infinite or divides by zero. It does not look inside functions. */
static const char wgsl_preamble[] = "fn zs_float(bits: i32) -> f32 { return bitcast<f32>(bits); }\n"
                                    "fn zs_int(value: i32) -> i32 { return value; }\n";

static const dialect dialects[] = {
    [EMIT_VULKAN_GLSL] = {GLSL_SPELLING},
    [EMIT_GLSL_ES] = {GLSL_SPELLING},
    [EMIT_WGSL] = {.types = {"f32", "i32", "bool"},
                   .from_word = {"zs_float($0)", "$0", "($0 != 0)"},
                   .constant = "let $1 = $2;",
                   .variable = "var $1: $0;",
                   .global = "var<private> $1: $0;",
                   .parameter = "$1: $0",
                   .member = "$1: $0,",
                   .function = "fn $1($2) -> $0 {",
                   .procedure = "fn $1($2) {",
                   .array = "var<private> $1: array<$0, $2>;",
                   .clear = "$1 = array<$0, $2>();",
                   .table = "const $1 = array<i32, $2>($0);",
                   .preamble = wgsl_preamble},
};

const dialect *dialect_of(emit_language language) { return &dialects[language]; }

/* These spell out what eval.c chooses where the languages leave a result open. No divisor is ever zero, even in an
 * arm that is not taken, since a compiler may work out both. */
static const struct {
    const char *glsl, *wgsl;
} guarded[IR_OP_COUNT] = {
    [IR_FMA] = {"$0 * $1 + $2", NULL},
    [IR_ASIN] = {"asin($0)", "asin($0)"},
    [IR_ACOS] = {"acos($0)", "acos($0)"},
    [IR_ATAN2] = {"mix(atan($0, $1), $1 < 0.0 ? 3.14159274 : 0.0, $0 == 0.0)",
                  "select(atan2($0, $1), select(0.0f, 3.14159274f, $1 < 0.0), $0 == 0.0)"},
    [IR_SDIV] = {"uint($1 + 1) < 3u ? $0 * $1 : $0 / (uint($1 + 1) < 3u ? 1 : $1)",
                 "select($0 / zs_int($1), 0i, $1 == 0)"},
    [IR_UDIV] = {"$1 == 0 ? 0 : int(uint($0) / max(uint($1), 1u))",
                 "select(i32(u32($0) / u32(zs_int($1))), 0i, $1 == 0)"},
    [IR_SREM] = {"uint($1 + 1) < 3u ? 0 : $0 - $0 / (uint($1 + 1) < 3u ? 1 : $1) * $1", "$0 % zs_int($1)"},
    [IR_UREM] = {"int(uint($0) % max(uint($1), 1u))", "i32(u32($0) % u32(zs_int($1)))"},
    [IR_SHL] = {"$0 << ($1 & 31)", "$0 << u32($1 & 31)"},
    [IR_SHR] = {"int(uint($0) >> ($1 & 31))", "i32(u32($0) >> u32($1 & 31))"},
    [IR_SAR] = {"$0 >> ($1 & 31)", "$0 >> u32($1 & 31)"},
    [IR_F2I] = {"abs($0) < 2147483648.0 ? int($0) : $0 > 0.0 ? 2147483647 : $0 < 0.0 ? ~2147483647 : 0",
                "select(i32($0), 2147483647i, $0 >= 2147483648.0f)"},
    [IR_F2U] = {"$0 >= 4294967296.0 ? -1 : $0 > 0.0 ? int(uint($0)) : 0",
                "select(i32(u32($0)), -1i, $0 >= 4294967296.0f)"},
};

const char *dialect_operation(const emit_params *params, ir_op op) {
    emit_language language = params->language;
    if (params->saturates && op == IR_F2I) return "int($0)";
    if (params->saturates && op == IR_F2U) return "int(uint($0))";
    if (language == EMIT_WGSL) return ir_ops[op].wgsl ? ir_ops[op].wgsl : guarded[op].wgsl;
    if (language == EMIT_VULKAN_GLSL && op == IR_FMA) return "fma($0, $1, $2)"; /* GLSL ES 3.00 has none */
    return ir_ops[op].glsl ? ir_ops[op].glsl : guarded[op].glsl;
}

const char *dialect_fill(arena *a, const char *template, const char *const *blanks) {
    text out = {.arena = a};
    for (const char *mark; (mark = strchr(template, '$')); template = mark + 2) {
        text_append(&out, template, (size_t)(mark - template));
        text_append(&out, blanks[mark[1] - '0'], strlen(blanks[mark[1] - '0']));
    }
    text_append(&out, template, strlen(template));
    return out.chars;
}

const char *emit_word_bits(arena *a, emit_language language, emit_word word) {
    return word.type == IR_F32
               ? FILL(a, dialect_operation(&(emit_params){.language = language}, IR_AS_INT), word.spelling)
               : word.spelling;
}

const char *emit_decimal(arena *a, float value) {
    char digits[32];
    value = isnan(value) ? 0 : fminf(fmaxf(value, -LARGEST_LITERAL), LARGEST_LITERAL);
    for (int precision = 6; precision <= 9; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (strtof(digits, NULL) == value) break;
    }
    int whole = (int)strspn(digits, "-0123456789");
    const char *rest = digits + whole + strcspn(digits + whole, "0123456789e");
    return arena_printf(a, "%.*s.%s%s", whole, digits, *rest == 'e' || !*rest ? "0" : "", rest);
}

const char *emit_literal(arena *a, emit_language language, ir_type type, ir_word bits) {
    bool wgsl = language == EMIT_WGSL;
    if (type == IR_BOOL) return bits.u ? "true" : "false";
    if (type == IR_I32) {
        if (bits.i == INT32_MIN) return wgsl ? "(~2147483647i)" : "(~2147483647)";
        return arena_printf(a, bits.i < 0 ? "(%d%s)" : "%d%s", bits.i, wgsl ? "i" : "");
    }
    if (!(fabsf(bits.f) <= LARGEST_LITERAL)) {
        const char *word = arena_printf(a, "%d", bits.i);
        return FILL(a, dialects[language].from_word[IR_F32], word);
    }
    return arena_printf(a, signbit(bits.f) ? "(%s%s)" : "%s%s", emit_decimal(a, bits.f), wgsl ? "f" : "");
}

void emit_table(text *out, emit_language language, const char *name, const ir_word *words, uint32_t count) {
    arena *a = out->arena;
    text entries = {.arena = a};
    for (uint32_t i = 0; i < count; i++) {
        const char *separator = i % 8 ? ", " : ",\n  ";
        text_printf(&entries, "%s%s", i ? separator : "", emit_literal(a, language, IR_I32, words[i]));
    }
    text_printf(out, "%s\n", FILL(a, dialects[language].table, entries.chars, name, arena_printf(a, "%u", count)));
}
