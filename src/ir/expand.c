/* Composite opcodes in terms of simpler ones, with the roundings that eval.c gives them. */
#include "ir/build.h"

static ir_value *length(ir_builder *b, ir_value *const *args, int count) {
    ir_value *sum = IR(b, SQUARE, args[0]);
    for (int i = 1; i < count; i++) sum = IR(b, FMA, args[i], args[i], sum);
    return IR(b, SQRT, sum);
}

static ir_value *clamp(ir_builder *b, ir_value *x, ir_value *low, ir_value *high) {
    return IR(b, MIN, IR(b, MAX, x, low), high);
}

static ir_value *smoothstep(ir_builder *b, ir_value *edge0, ir_value *edge1, ir_value *x) {
    ir_value *ratio = IR(b, FDIV, IR(b, FSUB, x, edge0), IR(b, FSUB, edge1, edge0));
    ir_value *t = clamp(b, ratio, ir_float(b, 0), ir_float(b, 1));
    return IR(b, FMUL, IR(b, SQUARE, t), IR(b, FMA, t, ir_float(b, -2), ir_float(b, 3)));
}

/* Where the exponent is a constant, all that concerns whole exponents folds away. */
static ir_value *power(ir_builder *b, ir_value *x, ir_value *y) {
    ir_value *base = IR(b, SELECT, IR(b, FEQ, IR(b, FLOOR, y), y), IR(b, ABS, x), x);
    ir_value *size = IR(b, EXP2, IR(b, FMUL, IR(b, LOG2, base), y));
    ir_value *half = IR(b, FMUL, y, ir_float(b, 0.5F));
    ir_value *odd = IR(b, FEQ, IR(b, FSUB, half, IR(b, FLOOR, half)), ir_float(b, 0.5F));
    ir_value *value = IR(b, SELECT, IR(b, AND, odd, IR(b, FLT, x, ir_float(b, 0))), IR(b, FNEG, size), size);
    return IR(b, SELECT, IR(b, FEQ, y, ir_float(b, 0)), ir_float(b, 1), value);
}

ir_value *ir_expand(ir_builder *b, ir_op op, ir_value *const *args) {
    ir_value *x = args[0];
    if (op == IR_FRACT) return IR(b, FSUB, x, IR(b, FLOOR, x));
    if (op == IR_MOD) return IR(b, FMA, IR(b, FNEG, args[1]), IR(b, FLOOR, IR(b, FDIV, x, args[1])), x);
    if (op == IR_CLAMP) return clamp(b, x, args[1], args[2]);
    if (op == IR_MIX) return IR(b, FMA, args[1], args[2], IR(b, FMA, IR(b, FNEG, x), args[2], x));
    if (op == IR_SMOOTHSTEP) return smoothstep(b, x, args[1], args[2]);
    if (op == IR_LENGTH2 || op == IR_LENGTH3 || op == IR_LENGTH4) return length(b, args, (int)(op - IR_LENGTH2) + 2);
    if (op == IR_POW) return power(b, x, args[1]);
    return NULL;
}
