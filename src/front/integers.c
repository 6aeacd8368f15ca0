/* Evaluates integer expressions with C's operators, in 32 bits. */
#include "front/integers.h"

#include <stdlib.h>

static bool at_end(const evaluator *e) { return e->at == e->end || e->at->kind == TOKEN_END; }

static int precedence(const evaluator *e) {
    static const char *const levels[] = {"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    _Static_assert(COUNT_OF(levels) == ONE_PRODUCT, "an extent is the lowest precedence that it takes in");
    for (size_t i = 0; i < COUNT_OF(levels) && !at_end(e); i++)
        if (among(e->at->word->text, levels[i])) return (int)i + 1;
    return 0;
}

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

static bool atom(const evaluator *e, const token *t, int32_t *value) {
    if (t->kind == TOKEN_NAME) {
        *value = e->names_are_zero ? is(t, "true") : t->word->value;
        return e->names_are_zero || (t->word->has_value && !t->member);
    }
    char *rest = NULL;
    *value = (int32_t)strtoull(t->word->text, &rest, 0);
    return t->kind == TOKEN_NUMBER && (!*rest || among(rest, "u U"));
}

static bool operand(evaluator *e, int32_t *value) {
    if (at_end(e) || e->depth == MAX_NESTING) return false;
    const token *t = e->at;
    if (!among(t->word->text, "( + - ~ !")) return atom(e, t, value) && ++e->at;
    e->at++;
    e->depth++;
    bool known = is(t, "(") ? evaluate_integer(e, WHOLE_EXPRESSION, value) && !at_end(e) && is(e->at, ")") && ++e->at
                            : operand(e, value);
    e->depth--;
    if (is(t, "-")) *value = (int32_t)-(int64_t)*value;
    if (is(t, "~")) *value = ~*value;
    if (is(t, "!")) *value = !*value;
    return known;
}

bool evaluate_integer(evaluator *e, extent how_far, int32_t *value) {
    *value = 0;
    if (!operand(e, value)) return false;
    for (int level; (level = precedence(e)) >= (int)how_far;) {
        const token *op = e->at++;
        int32_t right = 0;
        if (!evaluate_integer(e, (extent)(level + 1), &right)) return false;
        if (is(op, "/") && right && (int64_t)*value % right && !e->truncation) {
            e->truncation = op;
            e->dividend = *value;
            e->divisor = right;
        }
        *value = (int32_t)apply(op, *value, right);
    }
    return true;
}

declarator_list note_declaration(arena *a, token *t, bool after_const) {
    declarator_list variables = {0};
    token *names = t->member ? NULL : skip_type(t);
    if (names) read_declarators(a, names, &variables);
    bool constant = after_const && among(t->word->text, "int uint");
    for (size_t i = 0; i < variables.count; i++) {
        const declarator *v = &variables.items[i];
        evaluator e = {.at = v->after_size + 1, .end = v->end};
        int32_t value = 0;
        v->name->word->has_value =
            constant && e.at < e.end && evaluate_integer(&e, WHOLE_EXPRESSION, &value) && e.at == e.end;
        v->name->word->value = value;
    }
    return variables;
}
