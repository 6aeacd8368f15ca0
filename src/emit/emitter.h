/* Writing a kernel as text: what kernel.c (declarations and functions) and statements.c share. */
#ifndef EMIT_EMITTER_H
#define EMIT_EMITTER_H

#include "emit/dialect.h"

/* A function takes at most this many parameters, as WGSL and WebGL demand, and gives as many results. Further ones
 * travel in global variables. */
enum { MAX_PASSED = 255 };

typedef struct value_text {
    const char *spelling; /* a name, or a bracketed expression */
    uint32_t uses;
    uint32_t nesting;
    bool needs_name, declared;
} value_text;

typedef struct emitter {
    arena *arena;
    text *out;
    ir_module *module;
    emit_params params;
    const dialect *dialect;
    bool *declared_vars, *declared_tables;
    const char *operations[IR_OP_COUNT]; /* templates, once known */
    value_text *values;                  /* of the function being written */
    uint32_t call_depth;                 /* how many regions enclose its calls, through all its callers */
    int indent, loop_count, guard_count;
} emitter;

#define LINE(e, format, ...) text_printf((e)->out, "%*s" format "\n", 2 * (e)->indent, "", __VA_ARGS__)
#define STATEMENT(e, template, ...) LINE(e, "%s", FILL((e)->arena, (e)->dialect->template, __VA_ARGS__))

static inline const char *numbered(emitter *e, const char *prefix, uint32_t n) {
    return arena_printf(e->arena, "%s%u", prefix, n);
}

static inline const char *type_of(emitter *e, const ir_value *v) { return e->dialect->types[v->type]; }

/* The global variable for a function's "argument" or "result" number `i`. */
static inline const char *spilled(emitter *e, const ir_func *func, const char *kind, uint32_t i) {
    return arena_printf(e->arena, "zs_%s%u_%u", kind, func->id, i);
}

/* statements.c: all that stands between a function's braces, but the clearing of its variables. */
void emit_body(emitter *e, const ir_func *func, const char *result_type);

/* statements.c: for an IR_CLEAR, or the like. `template` takes a type, a name and a length. */
void emit_var(emitter *e, const char *template, const ir_var *var);

#endif
