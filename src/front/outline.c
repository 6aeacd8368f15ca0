/* Splits tokens into declarations. */
#include "front/outline.h"

static bool is_qualifier(const token *t) {
    return t->kind == TOKEN_NAME &&
           (among(t->word->text, "const uniform in out inout varying attribute highp mediump lowp flat smooth centroid "
                                 "invariant layout") ||
            (t->ours && among(t->word->text, "buffer readonly writeonly restrict coherent")));
}

static bool is_own_name(const token *t) {
    return t->kind == TOKEN_NAME && !is_qualifier(t) &&
           !among(t->word->text, "return if else for while do switch case default break continue discard precision");
}

static void check_character(arena *a, const token *t) {
    const char *spelling = t->word->text;
    if (t->kind == TOKEN_STRAY && !*spelling) fail_at(a, place_of(t), "the file holds a zero byte: it is not text");
    if (t->kind == TOKEN_STRAY || t->kind == TOKEN_STRING || *spelling == '#')
        fail_at(a, place_of(t), "'%s' has no meaning in GLSL", spelling);
}

void outline_check(lexer *l, token_list *tokens) {
    arena *a = l->arena;
    token end = tokens->count ? tokens->items[tokens->count - 1] : (token){0};
    PUSH(a, *tokens, (token){.word = intern(l, "", 0), .source = end.source, .line = end.line});
    const token *unclosed[MAX_NESTING];
    size_t depth = 0;
    for (const token *t = tokens->items; t->kind != TOKEN_END; t++) {
        check_character(a, t);
        if (opens(t) && depth == MAX_NESTING)
            fail_at(a, place_of(t), "brackets nest deeper than the limit of %d", MAX_NESTING);
        if (opens(t)) unclosed[depth++] = t;
        if (!closes(t)) continue;
        if (!depth) fail_at(a, place_of(t), "this '%s' closes nothing", t->word->text);
        const token *open = unclosed[--depth];
        if (is(open, "(") == is(t, ")") && is(open, "[") == is(t, "]")) continue;
        if (is(open, "{")) fail_at(a, place_of(t), "this '%s' closes nothing", t->word->text);
        fail_at(a, place_of(open), "this '%s' is never closed", open->word->text);
    }
    if (depth) fail_at(a, place_of(unclosed[depth - 1]), "this '%s' is never closed", unclosed[depth - 1]->word->text);
}

token *skip_brackets(token *t) {
    int depth = 0;
    do {
        if (t->kind == TOKEN_SYMBOL) depth += opens(t) - closes(t);
        t++;
    } while (depth);
    return t;
}

static token *skip_sizes(token *t) {
    while (is(t, "[")) t = skip_brackets(t);
    return t;
}

static token *skip_qualifiers(token *t) {
    while (is_qualifier(t)) t = is(t, "layout") && is(t + 1, "(") ? skip_brackets(t + 1) : t + 1;
    return t;
}

/* The next comma, semicolon or closing bracket on this level. `?` and `:` enclose commas as brackets do. */
static token *skip_expression(token *t) {
    for (int choices = 0; t->kind != TOKEN_END && !is(t, ";") && !closes(t); t = skip_brackets(t)) {
        choices += is(t, "?") - is(t, ":");
        if (is(t, ",") && choices <= 0) break;
    }
    return t;
}

token *skip_type(token *t) {
    if (!is_own_name(t)) return NULL;
    if (!is(t, "struct")) return skip_sizes(t + 1);
    t += 1 + (t[1].kind == TOKEN_NAME);
    return is(t, "{") ? skip_sizes(skip_brackets(t)) : NULL;
}

token *read_declarators(arena *a, token *t, declarator_list *out) {
    while (is_own_name(t)) {
        declarator d = {.name = t, .after_size = skip_sizes(t + 1)};
        t = d.end = is(d.after_size, "=") ? skip_expression(d.after_size) : d.after_size;
        PUSH(a, *out, d);
        if (!is(t, ",") || !is_own_name(t + 1)) break;
        t++;
    }
    return t;
}

static declarator_list read_members(arena *a, token *brace) {
    declarator_list members = {0};
    for (token *t = brace; (is(t, ";") || t == brace) && (t = skip_type(skip_qualifiers(t + 1)));)
        t = read_declarators(a, t, &members);
    return members;
}

static void mark_members(arena *a, token *t) {
    for (; t->kind != TOKEN_END; t++) {
        if (is(t, ".")) t[1].member = true;
        if (!is(t, "struct") || !skip_type(t)) continue;
        declarator_list members = read_members(a, t + 1 + (t[1].kind == TOKEN_NAME));
        for (size_t i = 0; i < members.count; i++) members.items[i].name->member = true;
    }
}

/* `mat2x2` is `mat2`. */
static int type_name_length(const char *type) { return among(type, "mat2x2 mat3x3 mat4x4") ? 4 : (int)strlen(type); }

static void read_params(arena *a, decl *d) {
    text key = {.arena = a};
    text_printf(&key, "%s(", d->name->word->text);
    for (token *t = d->name + 2; t < d->body - 1 && !is(t, "void"); t++) {
        token *first = t;
        passing mode = PASS_IN;
        for (; is_qualifier(t); t++) mode = is(t, "out") ? PASS_OUT : is(t, "inout") ? PASS_INOUT : mode;
        PUSH(a, d->params, mode);
        token *type = t;
        t = skip_expression(t);
        PUSH(a, d->param_spans, (param_span){first, type, t});
        text_printf(&key, "%.*s%s,", type_name_length(type->word->text), type->word->text,
                    is(type + 1, "[") || is(t - 1, "]") ? "[]" : "");
    }
    d->key = key.chars;
}

static decl read_decl(arena *a, token *first) {
    decl d = {.first = first, .type = skip_qualifiers(first)};
    token *t = skip_type(d.type);
    if (!t) {
        t = d.type;
    } else if (is(t, "{")) {
        d.kind = DECL_BLOCK;
        d.variables = read_members(a, t);
    } else if (is_own_name(t) && is(t + 1, "(")) {
        d.name = t;
        t = d.body = skip_brackets(t + 1);
        d.kind = is(t, "{") ? DECL_FUNCTION : is(t, ";") ? DECL_PROTOTYPE : DECL_OTHER;
        read_params(a, &d);
    } else {
        if (is(d.type, "struct") && d.type[1].kind == TOKEN_NAME) d.name = d.type + 1;
        t = read_declarators(a, t, &d.variables);
        if (is(t, ";")) d.kind = DECL_VARIABLES;
    }
    while (d.kind != DECL_FUNCTION && t->kind != TOKEN_END && !is(t, ";")) t = skip_brackets(t);
    d.end = t->kind == TOKEN_END ? t : skip_brackets(t);
    return d;
}

decl_list outline(arena *a, token_list tokens) {
    mark_members(a, tokens.items);
    decl_list decls = {0};
    for (token *t = tokens.items; t->kind != TOKEN_END; t = decls.items[decls.count - 1].end)
        PUSH(a, decls, read_decl(a, t));
    return decls;
}

bool has_qualifier(const decl *d, const char *qualifiers) {
    for (const token *t = d->first; t < d->type; t++)
        if (among(t->word->text, qualifiers)) return true;
    return false;
}
