/* How each language spells what the emitter has to say. */
#ifndef EMIT_DIALECT_H
#define EMIT_DIALECT_H

#include "emit/emit.h"

/* Each string is a template, in which $0, $1... stand for the things named beside it. */
typedef struct dialect {
    const char *types[3];     /* by ir_type */
    const char *from_word[3]; /* an integer, whose bits are those of a value of that type */
    const char *constant;     /* type, name, value */
    const char *variable;     /* type, name */
    const char *global;       /* type, name */
    const char *parameter;    /* type, name */
    const char *member;       /* type, name */
    const char *function;     /* result type, name, parameters */
    const char *procedure;    /* nothing, name, parameters */
    const char *array;        /* type, name, length */
    const char *clear;        /* type, name, length */
    const char *table;        /* entries, name, length */
    const char *preamble;
} dialect;

const dialect *dialect_of(emit_language language);

/* The template of an arithmetic opcode, or NULL for one that ir_expand() gives in simpler ones. */
const char *dialect_operation(const emit_params *params, ir_op op);

/* A template with its blanks filled: FILL(a, "$0 + $1", "x", "y"). */
const char *dialect_fill(arena *a, const char *template, const char *const *blanks);
#define FILL(a, template, ...) dialect_fill((a), (template), (const char *const[]){__VA_ARGS__})

#endif
