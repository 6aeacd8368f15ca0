/* Defines and expands macros, by C's rules. A macro's own tokens take the place of its call, for messages. */
#include "front/preprocess.h"

typedef struct macro {
    bool takes_arguments, pinned;
    bool active; /* its expansion is being read */
    LIST(word *) params;
    token_list body;
} macro;

/* Tokens to be read before the input. */
typedef struct pending {
    const token *at, *end;
    macro *macro;
} pending;

typedef struct expander {
    preprocessor *pp;
    token_stream *in; /* may be NULL */
    LIST(pending) stack;
} expander;

typedef LIST(token_list) argument_list;

static const token *read_params(arena *a, macro *m, const token *name, const token *end) {
    const token *t = name + 2;
    if (t < end && is(t, ")")) return t + 1;
    for (; t + 1 < end && t->kind == TOKEN_NAME; t += 2) {
        if (m->params.count == MAX_PARAMETERS)
            fail_at(a, place_of(name), "this macro has more parameters than the limit of %d", MAX_PARAMETERS);
        PUSH(a, m->params, t->word);
        if (is(t + 1, ")")) return t + 2;
        if (!is(t + 1, ",")) break;
    }
    fail_at(a, place_of(name), "the parameters of macro '%s' must be names between commas", name->word->text);
}

void macro_define(preprocessor *pp, const token *name, const token *end, bool pinned) {
    macro **slot = &name->word->macros[name->ours];
    if (*slot && (*slot)->pinned && !pinned) return;
    macro *m = NEW(pp->arena, macro);
    m->pinned = pinned;
    m->takes_arguments = name + 1 < end && is(name + 1, "(") && !name[1].spaced;
    append_tokens(pp->arena, &m->body, m->takes_arguments ? read_params(pp->arena, m, name, end) : name + 1, end);
    *slot = m;
}

void macro_undefine(const token *name) { name->word->macros[name->ours] = NULL; }

bool macro_is_defined(const token *name) { return name->word->macros[name->ours]; }

/* The scene sees those of our macros that look like functions, until it declares that name itself. */
static macro *find(const token *t) {
    if (t->kind != TOKEN_NAME || t->painted) return NULL;
    macro *own = t->word->macros[t->ours], *ours = t->word->macros[true];
    if (own || t->ours) return own;
    return ours && ours->takes_arguments && !t->word->hides_macro ? ours : NULL;
}

static token take(expander *e) {
    while (e->stack.count) {
        pending *top = &e->stack.items[e->stack.count - 1];
        if (top->at < top->end) {
            token t = *top->at++;
            t.painted |= find(&t) && find(&t)->active;
            return t;
        }
        if (top->macro) top->macro->active = false;
        e->stack.count--;
    }
    return e->in ? e->in->next(e->in) : (token){.kind = TOKEN_END};
}

static void put_back(expander *e, token_list tokens, macro *m) {
    if (!tokens.count) return;
    if (m) m->active = true;
    PUSH(e->pp->arena, e->stack, (pending){tokens.items, tokens.items + tokens.count, m});
}

static bool take_parenthesis(expander *e) {
    token t = take(e);
    if (t.kind == TOKEN_END) return false;
    if (is(&t, "(")) return true;
    put_back(e, (token_list){arena_copy(e->pp->arena, &t, 1, sizeof t), 1, 1}, NULL);
    return false;
}

static argument_list take_arguments(expander *e, const token *call, const macro *m) {
    arena *a = e->pp->arena;
    argument_list args = {0};
    token_list current = {0};
    for (int depth = 0; depth >= 0;) {
        token t = take(e);
        if (t.kind == TOKEN_END) fail_at(a, place_of(call), "the call of macro '%s' lacks its ')'", call->word->text);
        spend_tokens(e->pp->lexer, 1, place_of(call));
        depth += is(&t, "(") - is(&t, ")");
        if (depth < 0 || (!depth && is(&t, ","))) {
            PUSH(a, args, current);
            current = (token_list){0};
        } else {
            PUSH(a, current, t);
        }
    }
    if (!m->params.count && args.count == 1 && !args.items[0].count) args.count = 0;
    if (args.count != m->params.count)
        fail_at(a, place_of(call), "macro '%s' takes %zu argument%s, not %zu", call->word->text, m->params.count,
                m->params.count == 1 ? "" : "s", args.count);
    return args;
}

static size_t param_index(const macro *m, const token *t) {
    size_t i = 0;
    while (i < m->params.count && m->params.items[i] != t->word) i++;
    return i;
}

/* Joins the last token of `out` to `right`, for `##`. */
static void paste(preprocessor *pp, token_list *out, const token *right) {
    token left = out->items[--out->count];
    const char *joined = arena_printf(pp->arena, "%s%s", left.word->text, right->word->text);
    spend_tokens(pp->lexer, strlen(joined), place_of(&left));
    lex_into(pp->lexer, out, &left, left.ours && right->ours, joined);
}

static token_list substitute(preprocessor *pp, const token *call, const macro *m, argument_list args) {
    token_list out = {0}, *expanded = NEW_ARRAY(pp->arena, token_list, args.count);
    size_t operand = 0; /* where the left operand of a `##` starts */
    for (size_t i = 0; i < m->body.count; i++) {
        token own = m->body.items[i];
        if (is(&own, "##")) continue;
        own.source = call->source;
        own.line = call->line;
        bool joins_left = i && is(&m->body.items[i - 1], "##");
        bool joins_right = i + 1 < m->body.count && is(&m->body.items[i + 1], "##");
        size_t param = param_index(m, &own);
        token_list piece = param < args.count ? args.items[param] : (token_list){&own, 1, 1};
        if (param < args.count && piece.count && !joins_left && !joins_right) {
            if (!expanded[param].count)
                expanded[param] = macro_expand_range(pp, piece.items, piece.items + piece.count);
            piece = expanded[param];
        }
        spend_tokens(pp->lexer, piece.count + 1, place_of(call));
        if (!joins_left) operand = out.count;
        for (size_t k = 0; k < piece.count; k++) {
            if (!k && joins_left && out.count > operand) paste(pp, &out, piece.items);
            else PUSH(pp->arena, out, piece.items[k]);
        }
    }
    return out;
}

/* A name that follows a type is being declared. */
static bool follows_type(const token_list *out) {
    const token *last = out->count ? &out->items[out->count - 1] : NULL;
    return last && last->kind == TOKEN_NAME && !among(last->word->text, "return else do case");
}

static void expand(expander *e, token_list *out) {
    preprocessor *pp = e->pp;
    for (token t = take(e); t.kind != TOKEN_END; t = take(e)) {
        if (!t.ours && t.word->macros[true] && follows_type(out)) t.word->hides_macro = true;
        macro *m = find(&t);
        if (m && (!m->takes_arguments || take_parenthesis(e))) {
            argument_list args = m->takes_arguments ? take_arguments(e, &t, m) : (argument_list){0};
            put_back(e, substitute(pp, &t, m, args), m);
        } else if (is(&t, "__LINE__")) {
            lex_into(pp->lexer, out, &t, t.ours, arena_printf(pp->arena, "%u", t.line));
        } else {
            PUSH(pp->arena, *out, t);
        }
    }
}

void macro_expand(preprocessor *pp, token_stream *in, token_list *out) { expand(&(expander){.pp = pp, .in = in}, out); }

token_list macro_expand_range(preprocessor *pp, const token *first, const token *end) {
    if (++pp->nesting > MAX_NESTING)
        fail_at(pp->arena, place_of(first), "macro calls nest deeper than the limit of %d", MAX_NESTING);
    expander e = {.pp = pp};
    token_list out = {0};
    PUSH(pp->arena, e.stack, (pending){first, end, NULL});
    expand(&e, &out);
    pp->nesting--;
    return out;
}
