/* Evaluates the condition of an `#if`. As in C, a name that is no macro counts as 0. */
#include <stdlib.h>

#include "front/preprocess.h"

typedef struct parser {
    arena *arena;
    place place;
    const token *at, *end;
    int depth;
} parser;

static int precedence(const token *t) {
    static const char *const levels[] = {"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (among(t->word->text, levels[i])) return (int)i + 1;
    return 0;
}

/* Results are cut to 32 bits, so nothing here overflows. */
static int64_t apply(const token *op, int64_t x, int64_t y) {
    bool doubled = op->word->text[1] == op->word->text[0], or_equal = op->word->text[1] == '=';
    switch (op->word->text[0]) {
    case '|': return doubled ? x || y : x | y;
    case '&': return doubled ? x && y : x & y;
    case '^': return x ^ y;
    case '=': return x == y;
    case '!': return x != y;
    case '<': return doubled ? x * (INT64_C(1) << (y & 31)) : x < y + or_equal;
    case '>': return doubled ? x >> (y & 31) : x + or_equal > y;
    case '+': return x + y;
    case '-': return x - y;
    case '*': return x * y;
    case '/': return y ? x / y : 0;
    default: return y ? x % y : 0;
    }
}

static int32_t expression(parser *p, int lowest);

static int32_t number(const parser *p, const token *t) {
    char *rest = NULL;
    unsigned long long value = strtoull(t->word->text, &rest, 0);
    if (*rest && !among(rest, "u U"))
        fail_at(p->arena, p->place, "a condition takes whole numbers only, not '%s'", t->word->text);
    return (int32_t)value;
}

static int32_t operand(parser *p) {
    if (p->at == p->end) fail_at(p->arena, p->place, "the condition is incomplete");
    if (++p->depth > MAX_NESTING) fail_at(p->arena, p->place, "the condition nests deeper than %d", MAX_NESTING);
    const token *t = p->at++;
    int64_t value = is(t, "true");
    if (t->kind == TOKEN_NUMBER) value = number(p, t);
    else if (is(t, "+")) value = operand(p);
    else if (is(t, "-")) value = -(int64_t)operand(p);
    else if (is(t, "~")) value = ~operand(p);
    else if (is(t, "!")) value = !operand(p);
    else if (is(t, "(")) value = expression(p, 1);
    else if (t->kind != TOKEN_NAME) fail_at(p->arena, p->place, "unexpected '%s' in the condition", t->word->text);
    if (is(t, "(") && (p->at == p->end || !is(p->at++, ")"))) fail_at(p->arena, p->place, "the condition lacks a ')'");
    p->depth--;
    return (int32_t)value;
}

static int32_t expression(parser *p, int lowest) {
    int32_t value = operand(p);
    while (p->at < p->end && precedence(p->at) >= lowest) {
        const token *op = p->at++;
        value = (int32_t)apply(op, value, expression(p, precedence(op) + 1));
    }
    return value;
}

static token_list replace_defined(preprocessor *pp, const token *t, const token *end) {
    token_list out = {0};
    for (; t < end; t++) {
        if (!is(t, "defined")) {
            PUSH(pp->arena, out, *t);
            continue;
        }
        bool enclosed = t + 3 < end && is(t + 1, "(") && is(t + 3, ")");
        const token *name = t + 1 + enclosed;
        if (name == end || name->kind != TOKEN_NAME) fail_at(pp->arena, place_of(t), "'defined' needs a name");
        lex_into(pp->lexer, &out, t, t->ours, macro_is_defined(name) ? "1" : "0");
        t = name + enclosed;
    }
    return out;
}

bool condition_holds(preprocessor *pp, const token *directive, const token *end) {
    token_list tokens = replace_defined(pp, directive + 1, end);
    if (tokens.count) tokens = macro_expand_range(pp, tokens.items, tokens.items + tokens.count);
    if (!tokens.count) fail_at(pp->arena, place_of(directive), "#%s needs a condition", directive->word->text);
    parser p = {pp->arena, place_of(directive), tokens.items, tokens.items + tokens.count, 0};
    bool holds = expression(&p, 1);
    if (p.at < p.end) fail_at(pp->arena, p.place, "unexpected '%s' in the condition", p.at->word->text);
    return holds;
}
