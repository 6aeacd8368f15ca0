/* Interval arithmetic, as code that is built.
 *
 * A range holds every value that the code itself computes, roundings included, from operands within their ranges.
 * Rounding to nearest never reverses an order, so the exact opcodes need no outward rounding for that; the
 * approximated ones are widened by their error. Points where a value is NaN are left out, and a range of nothing but
 * those is NaN at both ends. Integers range as signed. A Boolean's `low` says that it is certain, and its `high` that
 * it is possible. */
#ifndef PASS_RANGE_H
#define PASS_RANGE_H

#include "ir/build.h"

typedef struct range {
    ir_value *low, *high;
    bool wild; /* an end may be infinite */
} range;

static inline range range_point(ir_value *v) { return (range){v, v, false}; }

range range_whole(ir_builder *b, ir_type type);
range range_hull(ir_builder *b, range x, range y);

/* `x` if the plain Boolean `condition`, else `y`. */
range range_choose(ir_builder *b, ir_value *condition, range x, range y);

/* What a Boolean range chooses: `x` if it is certain, `y` if it is impossible, and otherwise their hull. */
range range_select(ir_builder *b, range condition, range x, range y);

/* The range of an arithmetic opcode. */
range range_apply(ir_builder *b, ir_op op, const range *x);

/* range_integer.c: the same, for opcodes from and to integers. */
range range_apply_integer(ir_builder *b, ir_op op, const range *args);

#endif
