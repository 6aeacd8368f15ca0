/* Constant integer expressions in tokens, for `#if` and for the checks that come before glslang. */
#ifndef FRONT_INTEGERS_H
#define FRONT_INTEGERS_H

#include "front/outline.h"

typedef struct evaluator {
    const token *at, *end; /* `end` may be NULL if the tokens end with TOKEN_END */
    bool names_are_zero;   /* else a name must have been noted as a constant */
    int depth;
    const token *truncation; /* the first division that left a remainder, and its operands */
    int32_t dividend, divisor;
} evaluator;

typedef enum extent { WHOLE_EXPRESSION = 1, ONE_PRODUCT = 10 } extent;

/* Reads as far as the extent goes. Gives false, with `at` on the culprit, unless that is a constant integer. */
bool evaluate_integer(evaluator *e, extent how_far, int32_t *value);

/* The variables declared by the type at `t`, if it is one. Notes on their words whether they are
 * constant integers, without regard to scope. */
declarator_list note_declaration(arena *a, token *t, bool after_const);

#endif
