/* Takes long constant arrays of plain numbers out of the code and makes tables of them. Shaders carry pictures and
 * meshes that way, and glslang's time grows with the square of the number of constants. */
#include <stdlib.h>

#include "front/integers.h"
#include "front/unit.h"

enum { FEWEST_NUMBERS = 512 };

typedef struct array_reader {
    arena *arena;
    const token *at;
    const word *type; /* of an element */
    int components;
    bool floats;
    LIST(ir_word) words;
} array_reader;

static bool take(array_reader *r, const char *spelling) { return is(r->at, spelling) && ++r->at; }

/* Anything unusual is left to glslang. */
static bool read_number(array_reader *r) {
    bool negative = take(r, "-");
    if (r->at->kind != TOKEN_NUMBER) return false;
    const char *spelling = r->at->word->text;
    int32_t whole = 0;
    bool is_whole = evaluate_integer(&(evaluator){.at = r->at, .end = r->at + 1}, WHOLE_EXPRESSION, &whole);
    r->at++;
    if (!r->floats) {
        PUSH(r->arena, r->words, (ir_word){.u = negative ? -(uint32_t)whole : (uint32_t)whole});
        return is_whole;
    }
    char *rest = "";
    double value = is_whole ? whole : read_decimal(spelling, &rest);
    PUSH(r->arena, r->words, (ir_word){.f = (float)(negative ? -value : value)});
    return (!*rest || among(rest, "f F")) && !(is_whole && whole < 0);
}

static bool read_element(array_reader *r) {
    if (r->components == 1) return read_number(r);
    if (r->at++->word != r->type || !take(r, "(") || !read_number(r)) return false;
    bool repeated = is(r->at, ")");
    for (int i = 1; i < r->components; i++) {
        if (repeated) PUSH(r->arena, r->words, r->words.items[r->words.count - 1]);
        else if (!take(r, ",") || !read_number(r)) return false;
    }
    return take(r, ")");
}

/* Whether each size in brackets from `t` to `end` is left out, or is `count`. */
static bool sizes_agree(token *t, const token *end, size_t count) {
    for (; t < end; t = skip_brackets(t)) {
        int32_t size = 0;
        if (!is(t, "[") || is(t + 1, "]")) continue;
        if (!evaluate_integer(&(evaluator){.at = t + 1}, WHOLE_EXPRESSION, &size) || (size_t)size != count)
            return false;
    }
    return true;
}

bool take_literal_array(lexer *l, front_unit *unit, const decl *d, token_list *out) {
    if (d->kind != DECL_VARIABLES || !is(d->first, "const") || d->first + 1 != d->type) return false;
    note_declaration(l->arena, d->type, true);
    if (d->variables.count != 1 || d->end - d->first < FEWEST_NUMBERS) return false;
    const declarator *v = d->variables.items;
    const char *type = d->type->word->text;
    array_reader r = {
        l->arena, v->after_size, d->type->word, component_count(type), among(type, "float vec2 vec3 vec4"), {0}};
    bool one_dimension = is(d->type + 1, "[") != is(v->name + 1, "[");
    if (!r.components || *type == 'b' || !one_dimension || !take(&r, "=") || !take(&r, type) || !is(r.at, "["))
        return false;
    r.at = skip_brackets(v->after_size + 2);
    if (!take(&r, "(")) return false;
    do {
        if (!read_element(&r)) return false;
    } while (take(&r, ","));
    size_t count = r.words.count / (size_t)r.components;
    if (!take(&r, ")") || r.at != v->end || r.words.count < FEWEST_NUMBERS || !sizes_agree(d->type, v->end, count))
        return false;

    data_table table = {v->name->word->text, .rows = (uint32_t)count, .word_count = r.words.count,
                        .words = r.words.items};
    PUSH(l->arena, unit->tables, table);
    declare_table(l, out, v->name, type, table.rows);
    return true;
}
