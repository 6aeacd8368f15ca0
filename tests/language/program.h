/* Random GLSL programs, as trees that can be printed, and evaluated without any of zeroset's code.
 *
 * Every result is exact: floats hold only small whole numbers, so no order or fusing of operations can change them.
 * A variable is a run of cells, each an integer here whatever its type in GLSL. */
#ifndef LANGUAGE_PROGRAM_H
#define LANGUAGE_PROGRAM_H

#include <stdint.h>

#include "base/arena.h"

enum { MAX_CELLS = 12, MAX_PARAMETERS = 4, RESULT_WORDS = 3 };

typedef enum cell_kind { CELL_INT, CELL_FLOAT, CELL_BOOL } cell_kind;

typedef struct variable {
    const char *name;
    int type;
    int first, count; /* its cells, in a memory that serves the whole program, since nothing recurses */
    bool read_only;
} variable;

typedef struct expression expression;

/* The cell at first + the sum of (index mod length) * stride. */
typedef struct place {
    const char *text;
    cell_kind kind;
    int first, index_count;
    struct {
        const expression *index;
        int length, stride;
    } indices[2];
} place;

/* An expression of type int, with its operands written a, b and c. */
typedef struct operation {
    const char *text;
    int32_t (*apply)(int32_t a, int32_t b, int32_t c);
} operation;

typedef enum expression_kind {
    EXPRESSION_NUMBER,
    EXPRESSION_READ,
    EXPRESSION_OPERATION,
    EXPRESSION_BUMP, /* adds to the global `bumps`, which no expression reads, so the order does not matter */
    EXPRESSION_AND,  /* these three leave out an operand, and its bumps */
    EXPRESSION_OR,
    EXPRESSION_CHOICE,
} expression_kind;

struct expression {
    expression_kind kind;
    const char *text;
    int32_t number;
    place place;
    const operation *operation;
    const expression *operands[3];
};

typedef enum statement_kind {
    STATEMENT_DECLARE, /* `variable`, zeroed */
    STATEMENT_ASSIGN,  /* `value` to `place`, or added to it if `number` is set */
    STATEMENT_COPY,    /* `arguments[0]` to `variable`, turned by `number` cells */
    STATEMENT_TRACE,   /* mixes `value` into the global `trace` */
    STATEMENT_CALL,    /* `callee`, whose result is traced */
    STATEMENT_IF,      /* `body` if `value` is odd, else `other` */
    STATEMENT_SWITCH,  /* on `value` mod 8; `body` has the cases among its statements */
    STATEMENT_CASE,    /* `number`, or the default if that is negative */
    STATEMENT_FOR,     /* `variable` counts the trips, which go on while it is less than `value` */
    STATEMENT_WHILE,   /* the same, with the count raised at the start of a trip */
    STATEMENT_DO,      /* the same, but the first trip always runs */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
} statement_kind;

typedef struct function function;
typedef struct statement statement;

struct statement {
    statement_kind kind;
    const char *head, *tail; /* the text before and after the body */
    bool removed;            /* by shrinking */
    int number;
    const variable *variable, *arguments[MAX_PARAMETERS];
    const expression *value;
    place place;
    const function *callee;
    statement *body, *other, *next;
};

typedef enum direction { DIRECTION_IN, DIRECTION_OUT, DIRECTION_INOUT } direction;

/* Returns an int, and takes one before the parameters listed. */
struct function {
    const char *name, *head;
    const variable *seed, *parameters[MAX_PARAMETERS];
    direction directions[MAX_PARAMETERS];
    int parameter_count;
    statement *body;
    const expression *result;
    const function *next;
};

typedef struct random_program {
    const char *globals;
    function *first, *last; /* each calls only earlier ones */
    const variable *y;      /* a global that holds the second coordinate */
    int32_t *initial_cells;
    int cell_count;
    LIST(statement *) removable;
} random_program;

/* generate.c: a program of about `size` statements. */
random_program program_generate(arena *a, uint64_t seed, int size);

/* Its text, which defines `ivec3 run(int x, int y)`. */
const char *program_print(arena *a, const random_program *p);

/* evaluate.c: what `run` returns. */
void program_evaluate(arena *a, const random_program *p, int x, int y, int32_t *results);

/* operations.c */
extern const operation operations[];
extern const uint32_t operation_count;

#endif
