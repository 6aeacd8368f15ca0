/* Evaluates the condition of an `#if`. As in C, a name that is no macro counts as 0. */
#include "front/integers.h"
#include "front/preprocess.h"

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
    evaluator e = {.at = tokens.items, .end = tokens.items + tokens.count, .names_are_zero = true};
    int32_t value = 0;
    bool complete = evaluate_integer(&e, WHOLE_EXPRESSION, &value);
    if (e.at < e.end)
        fail_at(pp->arena, place_of(directive), "unexpected '%s': a condition works on whole numbers",
                e.at->word->text);
    if (!complete) fail_at(pp->arena, place_of(directive), "the condition is incomplete");
    return value;
}
