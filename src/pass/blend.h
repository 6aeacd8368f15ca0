/* Finds smooth minimums and maximums, however they are spelled.
 *
 * Plain intervals fail on a chain of blends, since each uses its operands several times. But code that moves by c when
 * both its operands move by c is b + g(a - b), and if g has a slope between 0 and 1 it rises with both, so its bounds
 * are its values at the operands' bounds. The first follows from the code's structure. The second concerns one
 * variable, and is sampled. */
#ifndef PASS_BLEND_H
#define PASS_BLEND_H

#include "ir/rewrite.h"

typedef struct blend {
    const ir_value *operands[2];
    bool rises[2];               /* with each operand; otherwise it falls */
    LIST(const ir_inst *) steps; /* from the operands to the result, which is the last one's */
} blend;

/* The blends of values that `varies` marks, by the id of their results. */
const blend **blend_find_all(arena *a, const ir_func *func, const uint8_t *varies);

/* Builds the blend of two other values. Whatever else it uses must be mapped. */
ir_value *blend_apply(ir_rewriter *r, const blend *b, ir_value *first, ir_value *second);

enum { BLEND_MOST_GIVEN = 96 };

/* A value's trial result, when the `count` values `given` are `words`. Anything else that is not arithmetic takes an
 * arbitrary positive number, which `seed` varies. */
ir_word blend_trial(const ir_value *v, const ir_value *const *given, const ir_word *words, int count, uint32_t seed);

#endif
