/* Refuses code that is too large or deep, before glslang sees it. glslang recurses over syntax trees, visits every
 * part of a nested type, and takes quadratic time in the numbers of constants and of functions. */
#include "front/integers.h"
#include "front/unit.h"

/* What the parser's tree will hold above a token, inside one pair of brackets. */
typedef struct level {
    int operators, commas, chain;
    bool is_list; /* its commas divide arguments, and are no operators */
} level;

static bool opens_list(const token *t) {
    if (is(t, "{")) return among(t[-1].word->text, "= ,");
    return is(t - 1, "]") ||
           (t[-1].kind == TOKEN_NAME && !among(t[-1].word->text, "if for while switch return else do case"));
}

static void deepen(level *in, const token *t) {
    if (is(t, ",")) {
        in->commas += !in->is_list;
        in->operators = 0;
    } else if (t->kind == TOKEN_SYMBOL && !is(t, ")") && !(is(t, ".") && !t[-1].member)) {
        in->operators++;
    }
    if (among(t->word->text, "if for while do switch ?")) in->chain++;
    if (is(t, ";") || is(t, "}")) *in = (level){.chain = is(t + 1, "else") ? in->chain : 0, .is_list = in->is_list};
}

static void check_depth(arena *a, const token *first) {
    level levels[MAX_NESTING + 1] = {0}, *in = levels;
    int outer[MAX_NESTING + 1][2] = {0}; /* the operators and the chain of all the levels around */
    for (const token *t = first; t->kind != TOKEN_END; t++) {
        in -= closes(t) && in > levels;
        if (t > first) deepen(in, t);
        size_t depth = (size_t)(in - levels);
        int operators = outer[depth][0] + in->operators + in->commas, chain = outer[depth][1] + in->chain;
        if (operators > MAX_OPERATORS)
            fail_at(a, place_of(t), "this statement has more operators than the limit of %d", MAX_OPERATORS);
        if (chain > MAX_CHAIN)
            fail_at(a, place_of(t), "this chain of conditions is longer than the limit of %d", MAX_CHAIN);
        if (!opens(t) || depth == MAX_NESTING) continue;
        outer[depth + 1][0] = operators;
        outer[depth + 1][1] = chain;
        *++in = (level){.is_list = t > first && opens_list(t)};
    }
}

/* The product of the sizes in brackets from `t` to `end`, as far as they can be known. */
static double elements(token *t, const token *end) {
    double count = 1;
    for (; t < end; t = skip_brackets(t)) {
        int32_t size = 0;
        if (is(t, "[") && evaluate_integer(&(evaluator){.at = t + 1}, WHOLE_EXPRESSION, &size) && size > 0)
            count *= size;
    }
    return count;
}

static uint32_t dimensions(token *t, const token *end) {
    uint32_t count = 0;
    for (; t < end; t = skip_brackets(t)) count += is(t, "[");
    return count;
}

/* Of some variables together. */
typedef struct bulk {
    double weight; /* at least how many numbers they hold. The reader makes the exact count. */
    uint32_t depth;
} bulk;

static void add_declaration(arena *a, bulk *total, token *type, bool after_const) {
    declarator_list variables = note_declaration(a, type, after_const);
    for (size_t i = 0; i < variables.count; i++) {
        const declarator *v = &variables.items[i];
        double weight = MAX(type->word->weight, 1) * elements(type + 1, variables.items[0].name) *
                        elements(v->name + 1, v->after_size);
        if (weight > MAX_SCALARS) fail_at(a, place_of(v->name), TOO_LARGE, MAX_SCALARS);
        uint32_t depth =
            type->word->depth + dimensions(type + 1, variables.items[0].name) + dimensions(v->name + 1, v->after_size);
        if (depth > MAX_NESTING)
            fail_at(a, place_of(v->name), "structs and arrays nest deeper than the limit of %d", MAX_NESTING);
        *total = (bulk){total->weight + weight, MAX(total->depth, depth)};
    }
}

static void check_sizes(arena *a, token *first) {
    word *name = NULL; /* of the struct that `t` is in */
    bulk members = {0};
    for (token *t = first, *before = first; t->kind != TOKEN_END; before = t++) {
        if (is(before, "struct")) {
            name = t->word;
            members = (bulk){0};
        }
        bool is_table = before->ours && is(before, "uniform");
        if (!is_table) add_declaration(a, &members, t, is(before, "const"));
        if (!name || !is(t, "}")) continue;
        if (members.weight > MAX_SCALARS) fail_at(a, place_of(t), TOO_LARGE, MAX_SCALARS);
        name->weight = (uint32_t)members.weight;
        name->depth = members.depth + 1;
        name = NULL;
    }
}

static void check_counts(arena *a, decl_list users) {
    const token *first = users.items[0].first;
    size_t numbers = 0, functions = 0;
    for (const token *t = first; t->kind != TOKEN_END; t++) {
        numbers += t->kind == TOKEN_NUMBER && !t->word->counted;
        t->word->counted = true;
        if (numbers > MAX_NUMBERS)
            fail_at(a, place_of(t), "the code has more different numbers than the limit of %d: keep data in a #table",
                    MAX_NUMBERS);
        if (t - first > MAX_CODE_TOKENS)
            fail_at(a, place_of(t), "the code is longer than the limit of %d tokens", MAX_CODE_TOKENS);
    }
    for (const decl *d = users.items; d < users.items + users.count; d++) {
        if (d->params.count > MAX_PARAMETERS)
            fail_at(a, place_of(d->first), "this function has more parameters than the limit of %d", MAX_PARAMETERS);
        if (d->key && ++functions > MAX_FUNCTIONS)
            fail_at(a, place_of(d->first), "the scene declares more functions than the limit of %d", MAX_FUNCTIONS);
    }
}

void check_limits(arena *a, decl_list users) {
    if (!users.count) return;
    check_counts(a, users);
    check_depth(a, users.items[0].first);
    check_sizes(a, users.items[0].first);
}
