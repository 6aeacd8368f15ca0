/* A function's blocks as a tree of statements again. */
#ifndef FRONT_STATEMENTS_H
#define FRONT_STATEMENTS_H

#include "front/spirv.h"

typedef enum jump { JUMP_BREAK, JUMP_CONTINUE, JUMP_RETURN, JUMP_END_SWITCH, JUMP_KINDS } jump;
#define JUMP_BIT(kind) (1U << (kind))

typedef struct statement statement;

/* How control can leave a statement, or a list of them. */
typedef struct exits {
    unsigned jumps; /* the kinds that reach outside it */
    bool always;    /* it never goes on to what follows */
} exits;

typedef struct statement_list {
    statement *first, *last;
    exits exits;
} statement_list;

typedef enum statement_kind {
    STATEMENT_CODE,   /* the instructions from `inst` to `end` */
    STATEMENT_IF,     /* arms: then, else */
    STATEMENT_LOOP,   /* arms: the body, and what runs between trips */
    STATEMENT_SWITCH, /* the first arm holds an IF for each case */
    STATEMENT_JUMP,
} statement_kind;

struct statement {
    statement *next;
    statement_kind kind;
    const spirv_inst *inst, *end; /* for all but CODE, `inst` ends a block */
    statement_list arms[2];
    exits exits;
    jump jump;
    uint32_t phi, phi_values[2]; /* the value of an IF that stands for `&&` or `||` */
    uint32_t case_label;
    bool fallen_into;    /* from the case before */
    ir_value *condition; /* of a case, once its switch is being read */
};

statement_list statements_from(arena *a, const spirv_id *ids, uint32_t entry_label);

#endif
