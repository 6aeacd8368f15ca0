/* Writes the declarations out as one text for glslang, and notes where each line of it came from. */
#include "front/unit.h"

#define ZERO_PREFIX REPLACEMENT_PREFIX "zero"

typedef struct writer {
    arena *arena;
    front_unit *unit;
    text out;
    uint32_t zero_count;
} writer;

static void start_line(writer *w, place at) {
    text_append(&w->out, "\n", 1);
    PUSH(w->arena, w->unit->lines, at);
}

static void write_tokens(writer *w, const token *t, const token *end) {
    for (; t < end; t++) {
        place last = w->unit->lines.items[w->unit->lines.count - 1];
        if (last.source != t->source || last.line != t->line) start_line(w, place_of(t));
        text_append(&w->out, t->word->text, strlen(t->word->text));
        text_append(&w->out, " ", 1);
    }
}

/* SPIR-V does not say where a local was declared, which is where it must become zero. So `T x[3]` is written
 * `T z[3], x[3] = z`. That suits every type and place, and the reader knows that `z`, never written, is zero. */
static void write_local(writer *w, const declarator *v) {
    bool zeroed = v->after_size == v->end && !is(v->end, "(");
    if (zeroed) {
        text_printf(&w->out, ZERO_PREFIX "%u ", ++w->zero_count);
        write_tokens(w, v->name + 1, v->end);
        text_printf(&w->out, ", ");
    }
    write_tokens(w, v->name, v->end);
    if (zeroed) text_printf(&w->out, "= " ZERO_PREFIX "%u ", w->zero_count);
}

static void write_body(writer *w, token *t, const token *end) {
    while (t < end) {
        if (is(t, "precision")) /* means nothing here, and glslang refuses it for our samplers */
            while (t + 1 < end && !is(t, ";")) t++;
        declarator_list locals = {0};
        token *names = t->member || is(t - 1, "const") ? NULL : skip_type(t);
        if (names) read_declarators(w->arena, names, &locals);
        for (size_t i = 0; i < locals.count; i++) {
            write_tokens(w, t, locals.items[i].name);
            write_local(w, &locals.items[i]);
            t = locals.items[i].end;
        }
        token *next = !locals.count && names && is(t, "struct") ? names : t + 1;
        write_tokens(w, t, next);
        t = next;
    }
}

/* NULL if it has none. */
static const token *param_name(const param_span *p) {
    const token *name = skip_type(p->type);
    return name && name < p->end && name->kind == TOKEN_NAME ? name : NULL;
}

/* Whether another parameter has the name of this one's type or size, which the body then cannot spell. */
static bool is_type_hidden(const decl *d, const param_span *p) {
    for (const param_span *later = p + 1; later < d->param_spans.items + d->param_spans.count; later++)
        for (const token *t = p->type, *name = param_name(later); name && t < p->end; t++)
            if (t->word == name->word) return true;
    return false;
}

/* GLSL evaluates arguments from left to right, but glslang reads a variable only after all of them, unless the
 * parameter is `const`. So `T x` is written `const T y`, and the body starts with `T x = y`. */
static bool is_read_late(const decl *d, size_t i) {
    const param_span *p = &d->param_spans.items[i];
    return i + 1 < d->params.count && d->params.items[i] == PASS_IN && !is(p->first, "const") && !is_type_hidden(d, p);
}

static void write_head(writer *w, const decl *d) {
    const token *t = d->first;
    for (size_t i = 0; i < d->params.count; i++) {
        if (!is_read_late(d, i)) continue;
        const param_span *p = &d->param_spans.items[i];
        write_tokens(w, t, p->first);
        text_printf(&w->out, "const ");
        t = p->type;
        const token *name = param_name(p);
        if (!name) continue;
        write_tokens(w, t, name);
        text_printf(&w->out, ARGUMENT_PREFIX "%s ", name->word->text);
        t = name + 1;
    }
    write_tokens(w, t, d->body);
}

static void write_copied_params(writer *w, const decl *d) {
    for (size_t i = 0; i < d->params.count; i++) {
        const param_span *p = &d->param_spans.items[i];
        if (!is_read_late(d, i) || !param_name(p)) continue;
        write_tokens(w, p->type, p->end);
        text_printf(&w->out, "= " ARGUMENT_PREFIX "%s; ", param_name(p)->word->text);
    }
}

static void note_function(writer *w, const decl *d) {
    PUSH(w->arena, w->unit->functions,
         (function_note){original_names(w->arena, d->name->word->text), place_of(d->name), d->params,
                         .undefined = d->kind == DECL_PROTOTYPE});
}

static void write_decl(writer *w, decl *d) {
    d->assembled_line = w->unit->lines.count;
    if (!d->kept) return;
    start_line(w, place_of(d->first));
    if (d->key) write_head(w, d);
    write_tokens(w, d->key ? d->body : d->first, d->kind == DECL_FUNCTION ? d->body + 1 : d->end);
    if (d->kind != DECL_FUNCTION) return;
    write_copied_params(w, d);
    write_body(w, d->body + 1, d->end);
    note_function(w, d);
}

/* Whether a definition, or a later prototype, stands for this prototype. */
static bool is_superseded(decl_list decls, const decl *prototype) {
    for (const decl *d = decls.items; d < decls.items + decls.count; d++)
        if ((d->kind == DECL_FUNCTION || (d->kind == DECL_PROTOTYPE && d > prototype)) &&
            !strcmp(d->key, prototype->key))
            return true;
    return false;
}

/* A call to a bare prototype crashes glslang, so each gets a body. The reader refuses the call. */
static void write_missing_bodies(writer *w, decl_list decls) {
    for (size_t i = 0; i < decls.count; i++) {
        const decl *d = &decls.items[i];
        if (!d->kept || d->kind != DECL_PROTOTYPE || is_superseded(decls, d)) continue;
        write_head(w, d);
        text_printf(&w->out, "{ ");
        if (!is(d->type, "void")) {
            write_tokens(w, d->type, d->name);
            text_printf(&w->out, ZERO_PREFIX "; return " ZERO_PREFIX "; ");
        }
        text_printf(&w->out, "} ");
        note_function(w, d);
    }
}

const char *assemble(arena *a, front_unit *unit, decl_list ours, decl_list users) {
    writer w = {.arena = a, .unit = unit, .out = {.arena = a}};
    place whole = {unit->main, 0};
    unit->lines.count = unit->functions.count = 0;
    PUSH(a, unit->lines, whole);
    PUSH(a, unit->lines, whole);
    /* The first version with buffers. glslang takes twice as long to set up the built-in functions of 450. */
    text_printf(&w.out, "#version 430");
    start_line(&w, whole);
    text_printf(&w.out, "#extension GL_EXT_shader_integer_mix : enable");
    /* glslang puts the initialisers of all globals in `main`, wherever it stands. */
    start_line(&w, whole);
    text_printf(&w.out, "void main() {}");
    for (size_t i = 0; i < ours.count; i++) write_decl(&w, &ours.items[i]);
    write_missing_bodies(&w, ours);
    for (size_t i = 0; i < users.count; i++) write_decl(&w, &users.items[i]);
    write_missing_bodies(&w, users);
    return w.out.chars;
}
