/* Rewrites that spare the vector units, and keep every bit. They come last because they hide what other passes
 * look for: the operands of a minimum, say. */
#include <math.h>
#include <stdlib.h>

#include "cpu/compile.h"

static ir_value *operand(const ir_value *v, int index) { return v->def->args[index]; }

/* Never below zero, though it may be NaN. It looks at `*effort` values at most. */
static bool is_never_negative(const ir_value *v, int *effort) {
    if (--*effort < 0) return false;
    if (ir_is_op(v, IR_MIN) || ir_is_op(v, IR_MAX))
        return is_never_negative(operand(v, 0), effort) && is_never_negative(operand(v, 1), effort);
    return ir_is_op(v, IR_SQUARE) ||
           (ir_is_op(v, IR_FMA) && operand(v, 0) == operand(v, 1) && is_never_negative(operand(v, 2), effort));
}

/* A value as sqrt(squared) + offset. `offset` may be NULL. */
typedef struct root {
    ir_value *squared, *offset;
} root;

static root as_root(ir_value *v) {
    ir_value *offset = ir_is_op(v, IR_FADD) && ir_is_const(operand(v, 1)) ? operand(v, 1) : NULL;
    if (offset) v = operand(v, 0);
    return (root){ir_is_op(v, IR_SQRT) && is_never_negative(operand(v, 0), &(int){100}) ? operand(v, 0) : NULL, offset};
}

/* Rounding keeps order, so the nearer of two equal spheres needs one square root. */
static ir_value *extreme_of_roots(ir_builder *b, ir_op op, ir_value *x, ir_value *y) {
    root first = as_root(x), second = as_root(y);
    if (!first.squared || !second.squared || first.offset != second.offset) return NULL;
    ir_value *length = IR(b, SQRT, ir_apply(b, op, (ir_value *[]){first.squared, second.squared}));
    return first.offset ? IR(b, FADD, length, first.offset) : length;
}

/* The power of two by which a product scales, or NULL. */
static ir_value *scale_of(const ir_value *v) {
    if (!ir_is_op(v, IR_FMUL) || !ir_is_const(operand(v, 1))) return NULL;
    int exponent;
    return frexpf(operand(v, 1)->def->bits.f, &exponent) == 0.5F && abs(exponent) <= 32 ? operand(v, 1) : NULL;
}

/* So far from both ends of the floats' range that scaling it rounds nothing. */
static bool blends_integers(const ir_value *v) {
    return ir_is_op(v, IR_I2F) || ir_is_op(v, IR_U2F) || (ir_is_op(v, IR_MIX) && blends_integers(operand(v, 0)));
}

/* Value noise scales each corner's hash to the range 0 to 1. Once, after blending them, is enough. */
static ir_value *mix_of_scaled(ir_builder *b, ir_value *const *args) {
    ir_value *scale = scale_of(args[0]);
    if (!scale || scale != scale_of(args[1])) return NULL;
    ir_value *x = operand(args[0], 0), *y = operand(args[1], 0);
    return blends_integers(x) && blends_integers(y) ? IR(b, FMUL, IR(b, MIX, x, y, args[2]), scale) : NULL;
}

ir_value *cpu_peephole(ir_builder *b, ir_op op, ir_value *const *args) {
    if (op == IR_MIN || op == IR_MAX) return extreme_of_roots(b, op, args[0], args[1]);
    return op == IR_MIX ? mix_of_scaled(b, args) : NULL;
}
