/* Refuses `9/4` in an equation. GLSL makes it 2, and the surface would be wrong without a sign of it. */
#include "front/integers.h"
#include "front/unit.h"

static bool defines(decl_list decls, const char *names) {
    for (size_t i = 0; i < decls.count; i++)
        if (decls.items[i].kind == DECL_FUNCTION && among(decls.items[i].name->word->text, names)) return true;
    return false;
}

/* In `x * 9/4` and `x * -9/4` the product comes first, and is a float. */
static bool continues_product(const token *first, const token *t) {
    while (t > first + 1 && among(t[-1].word->text, "+ -") && t[-2].kind == TOKEN_SYMBOL && !closes(t - 2)) t--;
    return among(t[-1].word->text, "* / %");
}

/* An index, and the initial value of an integer, may truncate. */
void refuse_truncation(arena *a, decl_list users) {
    if (!defines(users, "equation") || defines(users, "scene mainImage")) return;
    token *first = users.items[0].first;
    for (token *t = first + 1; t->kind != TOKEN_END; t = is(t, "[") ? skip_brackets(t) : t + 1) {
        declarator_list variables = note_declaration(a, t, is(t - 1, "const"));
        if (variables.count && among(t->word->text, "int uint")) t = variables.items[variables.count - 1].end - 1;
        evaluator e = {.at = t};
        if (!continues_product(first, t)) evaluate_integer(&e, ONE_PRODUCT, &(int32_t){0});
        if (e.truncation)
            fail_at(a, place_of(e.truncation), "%d/%d divides integers, which gives %d: write %d.0/%d.0", e.dividend,
                    e.divisor, e.dividend / e.divisor, e.dividend, e.divisor);
    }
}
