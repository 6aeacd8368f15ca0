/* Refuses `9/4` in an equation. GLSL makes it 2, and the surface would be wrong without a sign of it. glslang folds
 * such constants away, so this evaluates the expressions made only of integers itself. */
#include <stdlib.h>

#include "front/unit.h"

typedef struct constant {
    const word *name;
    int32_t value;
} constant;

typedef struct checker {
    arena *arena;
    LIST(constant) constants; /* each `const int` so far */
    bool strict;
} checker;

/* Each of these advances past what it reads, and gives false unless that is a constant integer. */
static bool sum(checker *c, token **at, int32_t *value);

static bool operand(checker *c, token **at, int32_t *value) {
    bool negative = false;
    for (; is(*at, "-") || is(*at, "+"); ++*at) negative ^= is(*at, "-");
    token *t = (*at)++;
    bool known = false;
    if (t->kind == TOKEN_NUMBER) {
        char *rest = NULL;
        *value = (int32_t)strtoull(t->word->text, &rest, 0);
        known = !*rest || among(rest, "u U");
    } else if (is(t, "(")) {
        known = sum(c, at, value) && is((*at)++, ")");
    }
    for (size_t i = 0; i < c->constants.count && t->kind == TOKEN_NAME && !t->member; i++) {
        if (c->constants.items[i].name != t->word) continue;
        *value = c->constants.items[i].value;
        known = true;
    }
    if (known && negative) *value = (int32_t)-(int64_t)*value;
    return known;
}

static bool product(checker *c, token **at, int32_t *value) {
    if (!operand(c, at, value)) return false;
    while (is(*at, "*") || is(*at, "/")) {
        const token *op = (*at)++;
        int32_t right = 0;
        if (!operand(c, at, &right) || (is(op, "/") && !right)) return false;
        int64_t left = *value;
        if (c->strict && is(op, "/") && left % right)
            fail_at(c->arena, place_of(op), "%d/%d divides integers, which gives %d: write %d.0/%d.0", *value, right,
                    (int)(left / right), *value, right);
        *value = (int32_t)(is(op, "/") ? left / right : left * right);
    }
    return true;
}

static bool sum(checker *c, token **at, int32_t *value) {
    if (!product(c, at, value)) return false;
    while (is(*at, "+") || is(*at, "-")) {
        int64_t sign = is((*at)++, "+") ? 1 : -1;
        int32_t right = 0;
        if (!product(c, at, &right)) return false;
        *value = (int32_t)(*value + sign * right);
    }
    return true;
}

/* The initial value of an integer may truncate. Gives the token after the declarators. */
static token *read_integers(checker *c, token *type, bool is_constant) {
    declarator_list variables = {0};
    token *end = read_declarators(c->arena, type + 1, &variables);
    c->strict = false;
    for (size_t i = 0; i < variables.count && is_constant; i++) {
        const declarator *v = &variables.items[i];
        token *at = v->after_size + 1;
        constant known = {.name = v->name->word};
        if (at < v->end && sum(c, &at, &known.value) && at == v->end) PUSH(c->arena, c->constants, known);
    }
    return end;
}

static bool defines(decl_list decls, const char *names) {
    for (size_t i = 0; i < decls.count; i++)
        if (decls.items[i].kind == DECL_FUNCTION && among(decls.items[i].name->word->text, names)) return true;
    return false;
}

void refuse_truncation(arena *a, decl_list users) {
    if (!defines(users, "equation") || defines(users, "scene mainImage")) return;
    checker c = {.arena = a};
    token *first = users.items[0].first;
    for (token *t = first; t->kind != TOKEN_END;) {
        if (is(t, "[")) {
            t = skip_brackets(t);
        } else if (among(t->word->text, "int uint") && t[1].kind == TOKEN_NAME) {
            t = read_integers(&c, t, t > first && is(t - 1, "const"));
        } else {
            /* In `x * 9/4` the product comes first, and is a float. */
            const token *before = t > first ? t - 1 : t;
            while (before > first && (is(before, "-") || is(before, "+")) && !closes(before - 1) &&
                   before[-1].kind == TOKEN_SYMBOL)
                before--;
            token *at = t++;
            int32_t value = 0;
            c.strict = true;
            if (!among(before->word->text, "* / %")) product(&c, &at, &value);
        }
    }
}
