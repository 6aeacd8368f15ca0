/* Writes the declarations out as one text for glslang, and notes where each line of it came from. */
#include "front/unit.h"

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
        text_printf(&w->out, "zsZero%u ", ++w->zero_count);
        write_tokens(w, v->name + 1, v->end);
        text_printf(&w->out, ", ");
    }
    write_tokens(w, v->name, v->end);
    if (zeroed) text_printf(&w->out, "= zsZero%u ", w->zero_count);
}

static void write_body(writer *w, token *t, const token *end) {
    while (t < end) {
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

static void note_function(writer *w, const decl *d) {
    PUSH(w->arena, w->unit->functions,
         (function_note){original_names(w->arena, d->name->word->text), place_of(d->name), d->params,
                         .undefined = d->kind == DECL_PROTOTYPE});
}

static void write_decl(writer *w, const decl *d) {
    if (!d->kept) return;
    start_line(w, place_of(d->first));
    write_tokens(w, d->first, d->kind == DECL_FUNCTION ? d->body : d->end);
    if (d->kind != DECL_FUNCTION) return;
    write_body(w, d->body, d->end);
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
        write_tokens(w, d->first, d->body);
        text_printf(&w->out, "{ ");
        if (!is(d->type, "void")) {
            write_tokens(w, d->type, d->name);
            text_printf(&w->out, "zsZero; return zsZero; ");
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
