/* Reads a formula as mathematicians type it, and writes it as a GLSL `equation`.
 *
 *   formula = sum ["=" sum]              sum   = term {("+" | "-") term}
 *   term    = signed {["*" | "/"] signed}   signed = {"+" | "-"} power
 *   power   = atom ["^" signed | superscript] */
#include <ctype.h>
#include <math.h>

#include "front/front.h"
#include "front/token.h"

enum { MAX_FORMULA_DEPTH = 80, MAX_FORMULA_BYTES = 1 << 16 };

typedef struct parser {
    arena *arena;
    const char *formula, *at;
    int depth;
    bool in_bars, has_variable;
    text parameters; /* their declarations */
} parser;

typedef struct function {
    const char *name, *glsl;
    int arity;
} function;

/* A name comes before those that it starts with. */
static const function functions[] = {
    {"arcsinh", "asinh", 1}, {"arccosh", "acosh", 1}, {"arctanh", "atanh", 1}, {"arcsin", "asin", 1},
    {"arccos", "acos", 1},   {"arctan", "atan", 1},   {"asinh", "asinh", 1},   {"acosh", "acosh", 1},
    {"atanh", "atanh", 1},   {"atan2", "atan", 2},    {"asin", "asin", 1},     {"acos", "acos", 1},
    {"atan", "atan", 1},     {"sinh", "sinh", 1},     {"cosh", "cosh", 1},     {"tanh", "tanh", 1},
    {"sin", "sin", 1},       {"cos", "cos", 1},       {"tan", "tan", 1},       {"sec", "1.0 / cos", 1},
    {"csc", "1.0 / sin", 1}, {"cot", "1.0 / tan", 1}, {"exp", "exp", 1},       {"log", "log", 1},
    {"ln", "log", 1},        {"sqrt", "sqrt", 1},     {"√", "sqrt", 1},        {"cbrt", "cbrt", 1},
    {"abs", "abs", 1},       {"floor", "floor", 1},   {"ceil", "ceil", 1},     {"sign", "sign", 1},
    {"min", "min", 2},       {"max", "max", 2},       {"mod", "mod", 2},       {"pow", "pow", 2},
};

static const char pi_spellings[] = "pi π", phi_spellings[] = "phi φ ϕ", minus_spellings[] = "- − – —";
static const char times_spellings[] = "* · × ⋅ ∗", over_spellings[] = "/ ÷ ⁄ ∕", power_spellings[] = "^ ** ˆ";
static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

_Noreturn static void refuse(const parser *p, const char *at, const char *message) {
    enum { CONTEXT = 60 };
    const char *start = at - p->formula > CONTEXT ? at - CONTEXT : p->formula;
    while ((*start & 0xC0) == 0x80 && start < at) start++;
    char *shown = arena_printf(p->arena, "%.*s", (int)(at - start) + CONTEXT, start);
    for (char *c = shown; *c; c++)
        if (iscntrl((unsigned char)*c)) *c = ' ';
    int column = 0;
    for (const char *c = start; c < at; c++) column += (*c & 0xC0) != 0x80;
    arena_fail(p->arena, ZS_ERROR_SCENE, "equation: error: %s\n    %s\n    %*s^", message, shown, column, "");
}

/* The length of whichever of the spellings, divided by spaces, stands at `c`; or 0. */
static size_t match(const char *c, const char *spellings) {
    for (const char *s = spellings; *s; s += strspn(s, " ")) {
        size_t length = strcspn(s, " ");
        if (!strncmp(c, s, length)) return length;
        s += length;
    }
    return 0;
}

static const char *peek(parser *p) {
    for (size_t n; (n = isspace((unsigned char)*p->at) ? 1 : match(p->at, "\u00A0 \u2009 \u202F \u200B \uFEFF"));)
        p->at += n;
    return p->at;
}

static bool accept(parser *p, const char *spellings) {
    size_t length = match(peek(p), spellings);
    p->at += length;
    return length;
}

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static bool starts_number(const char *c) { return isdigit((unsigned char)c[c[0] == '.']); }

static const function *function_at(const char *c) {
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (!strncasecmp(c, functions[i].name, strlen(functions[i].name))) return &functions[i];
    return NULL;
}

static bool starts_atom(parser *p) {
    const char *c = peek(p);
    return is_letter(*c) || starts_number(c) || match(c, "( [ { √") || match(c, pi_spellings) ||
           match(c, phi_spellings) || (*c == '|' && !p->in_bars);
}

static const char *sum(parser *p);
static const char *signed_power(parser *p);
static const char *exponent(parser *p);

static const char *number(parser *p) {
    const char *start = p->at, *end = start + strspn(start, "0123456789");
    if (*end == '.') end += 1 + strspn(end + 1, "0123456789");
    bool pointed = memchr(start, '.', (size_t)(end - start));
    size_t sign = (*end == 'e' || *end == 'E') && (end[1] == '-' || end[1] == '+');
    bool scaled = (*end == 'e' || *end == 'E') && isdigit((unsigned char)end[1 + sign]);
    if (scaled) end += 1 + sign + strspn(end + 1 + sign, "0123456789");
    p->at = end;
    const char *glsl = arena_printf(p->arena, "%.*s%s", (int)(end - start), start, pointed || scaled ? "" : ".0");
    if (!isfinite((float)read_decimal(glsl, NULL))) refuse(p, start, "this number is too large");
    if (starts_number(peek(p))) refuse(p, p->at, "two numbers stand side by side");
    return glsl;
}

static const char *enclosed(parser *p, const char *closer, const char *opener) {
    bool in_bars = p->in_bars;
    p->in_bars = *closer == '|';
    const char *inside = sum(p);
    p->in_bars = in_bars;
    if (!accept(p, closer)) refuse(p, *p->at ? p->at : opener, arena_printf(p->arena, "a '%s' is missing", closer));
    return inside;
}

/* `sin 2x cos y` is sin(2x) cos(y), and a root covers one atom. */
static const char *bare_argument(parser *p, const function *f) {
    const char *argument = signed_power(p);
    while (strcmp(f->glsl, "sqrt") != 0 && starts_atom(p) && !function_at(p->at))
        argument = arena_printf(p->arena, "%s * %s", argument, signed_power(p));
    return argument;
}

static const char *call(parser *p, const function *f) {
    const char *name = p->at;
    p->at += strlen(f->name);
    if (isdigit((unsigned char)*p->at) && !strcmp(f->glsl, "log"))
        refuse(p, name, "log is the natural logarithm: write another as log(x) / log(10)");
    const char *power = exponent(p), *opener = peek(p), *args = NULL;
    if (power && power[strspn(power, "(")] == '-') refuse(p, name, "write an inverse as arcsin(x), or as 1 / sin(x)");
    if (f->arity == 2) {
        if (!accept(p, "(")) refuse(p, name, arena_printf(p->arena, "write %s(a, b)", f->name));
        const char *first = enclosed(p, ",", opener);
        args = arena_printf(p->arena, "%s, %s", first, enclosed(p, ")", opener));
    } else if (accept(p, "( [ {")) {
        args = enclosed(p, *opener == '(' ? ")" : *opener == '[' ? "]" : "}", opener);
    } else {
        args = bare_argument(p, f);
    }
    return power ? arena_printf(p->arena, "pow(%s(%s), %s)", f->glsl, args, power)
                 : arena_printf(p->arena, "(%s(%s))", f->glsl, args);
}

/* Letters multiply, so a mistyped function would quietly become parameters. */
static void check_word(const parser *p) {
    if (p->at > p->formula && is_letter(p->at[-1])) return;
    size_t length = 0, unexplained = 0;
    for (size_t step; is_letter(p->at[length]); length += step) {
        const function *f = function_at(p->at + length);
        step = f ? strlen(f->name) : match(p->at + length, "pi phi x y z");
        unexplained += !step;
        if (!step) step = 1;
        else if (f && p->at[length + step] == '(') return;
    }
    bool starts_like_function = function_at(p->at) && unexplained;
    if (p->at[length] == '(' && (unexplained >= 3 || starts_like_function))
        refuse(p, p->at, arena_printf(p->arena, "there is no function '%.*s'", (int)length, p->at));
}

/* A parameter starts at 1, and `e` at Euler's number. */
static const char *letter(parser *p) {
    const char *start = p->at++;
    if (p->at[0] == '_' && isdigit((unsigned char)p->at[1])) p->at += 1 + strspn(p->at + 1, "0123456789");
    const char *name = arena_printf(p->arena, "%.*s", (int)(p->at - start), start);
    if (starts_number(p->at))
        refuse(p, p->at, arena_printf(p->arena, "write a power as %s^2, and a product as 2%s", name, name));
    const char *declaration =
        arena_printf(p->arena, "uniform float %s = %s;\n", name, strcmp(name, "e") ? "1.0" : "2.718281828459045");
    if (among(name, "x y z")) p->has_variable = true;
    else if (!strstr(p->parameters.chars, declaration)) text_printf(&p->parameters, "%s", declaration);
    return name;
}

static const char *atom(parser *p) {
    const char *c = peek(p);
    if (starts_number(c)) return number(p);
    if (is_letter(*c)) check_word(p);
    if (function_at(c)) return call(p, function_at(c));
    if (accept(p, pi_spellings) || accept(p, "Pi PI")) return "3.141592653589793";
    if (accept(p, phi_spellings)) return "1.618033988749895";
    if (is_letter(*c)) return letter(p);
    if (accept(p, "|")) return arena_printf(p->arena, "abs(%s)", enclosed(p, "|", c));
    if (accept(p, "( [ {"))
        return arena_printf(p->arena, "(%s)", enclosed(p, *c == '(' ? ")" : *c == '[' ? "]" : "}", c));
    refuse(p, c, *c ? "a number, a letter or a bracket should stand here" : "the formula stops short");
}

static int superscript(parser *p) {
    for (int digit = 0; digit < 10; digit++)
        if (accept(p, superscripts[digit])) return digit;
    return -1;
}

/* NULL if there is none. */
static const char *exponent(parser *p) {
    if (accept(p, power_spellings)) return signed_power(p);
    const char *start = p->at;
    text digits = {.arena = p->arena};
    text_printf(&digits, "%s", accept(p, "⁻") ? "-" : "");
    for (int digit; (digit = superscript(p)) >= 0;) text_printf(&digits, "%d", digit);
    if (!strcmp(digits.chars, "-")) refuse(p, start, "this exponent has no digits");
    return digits.length ? arena_printf(p->arena, "%s.0", digits.chars) : NULL;
}

static const char *signed_power(parser *p) {
    if (++p->depth > MAX_FORMULA_DEPTH) refuse(p, p->at, "the formula nests deeper than the limit of 80");
    const char *value = NULL;
    if (accept(p, minus_spellings)) {
        value = arena_printf(p->arena, "(-%s)", signed_power(p));
    } else if (accept(p, "+")) {
        value = signed_power(p);
    } else {
        value = atom(p);
        const char *power = exponent(p);
        if (power) value = arena_printf(p->arena, "pow(%s, %s)", value, power);
    }
    p->depth--;
    return value;
}

static bool is_number(const char *glsl) { return starts_number(glsl + strspn(glsl, "(-")) && !strpbrk(glsl, " "); }

/* `9/4 y` is a coefficient. Readers disagree about `x/2y`, so it is refused. */
static const char *term(parser *p) {
    text out = {.arena = p->arena};
    const char *last = signed_power(p);
    text_printf(&out, "%s", last);
    for (bool in_doubt = false;;) {
        bool divides = accept(p, over_spellings), implied = !divides && !accept(p, times_spellings);
        if (implied && !starts_atom(p)) return out.chars;
        if (implied && in_doubt) refuse(p, p->at, "this could be above or below the line: add brackets, or a '*'");
        const char *factor = signed_power(p);
        in_doubt = divides && !(is_number(last) && is_number(factor));
        text_printf(&out, " %c %s", divides ? '/' : '*', last = factor);
    }
}

static const char *sum(parser *p) {
    text out = {.arena = p->arena};
    text_printf(&out, "%s", term(p));
    for (;;) {
        const char *sign = accept(p, "+") ? "+" : accept(p, minus_spellings) ? "-" : NULL;
        if (!sign) return out.chars;
        text_printf(&out, " %s %s", sign, term(p));
    }
}

const char *front_formula_source(arena *a, const char *formula) {
    parser p = {a, formula, formula, .parameters = {.arena = a}};
    text_append(&p.parameters, "", 0);
    if (strlen(formula) > MAX_FORMULA_BYTES) refuse(&p, formula, "the formula is longer than the limit of 64 KB");
    const char *value = sum(&p);
    if (accept(&p, "== =")) value = arena_printf(a, "%s - (%s)", value, sum(&p));
    if (match(peek(&p), "< > ≤ ≥")) refuse(&p, p.at, "a surface is an equation: write '='");
    if (*p.at == ',' && isdigit((unsigned char)p.at[1])) refuse(&p, p.at, "write a decimal point, not a comma");
    if (*p.at) refuse(&p, p.at, match(p.at, ") ] }") ? "this bracket closes nothing" : "this has no meaning here");
    if (!p.has_variable) refuse(&p, formula, "the formula has no x, y or z");
    return arena_printf(a,
                        "%sfloat cbrt(float v) { return sign(v) * pow(abs(v), 1.0 / 3.0); }\n"
                        "float equation(vec3 point) {\n    float x = point.x, y = point.y, z = point.z;\n"
                        "    return %s;\n}\n",
                        p.parameters.chars, value);
}
