/* The ranges of the integer opcodes. Hashes are their main use: exact in a cell where every operand is one value, and
 * elsewhere bounded by their last mask or shift. */
#include "pass/range.h"

static range between(ir_builder *b, int32_t low, int32_t high) {
    return (range){ir_int(b, low), ir_int(b, high), false};
}

static ir_value *is_point(ir_builder *b, range x) {
    if (x.low == x.high) return ir_bool(b, true);
    return x.low->type == IR_F32 ? IR(b, FEQ, x.low, x.high) : IR(b, IEQ, x.low, x.high);
}

static ir_value *is_not_negative(ir_builder *b, range x) { return IR(b, ILT, ir_int(b, -1), x.low); }

/* Both ends are so small that sums and products of such numbers do not wrap. */
static ir_value *is_below(ir_builder *b, range x, int32_t limit) {
    return IR(b, AND, IR(b, ILT, ir_int(b, -limit), x.low), IR(b, ILT, x.high, ir_int(b, limit)));
}

static range at_ends(ir_builder *b, ir_op op, range x, ir_value *with_low, ir_value *with_high) {
    return (range){ir_apply(b, op, (ir_value *[]){x.low, with_low}), ir_apply(b, op, (ir_value *[]){x.high, with_high}),
                   false};
}

static range sum(ir_builder *b, ir_op op, range x, range y) {
    ir_value *small = IR(b, AND, is_below(b, x, 1 << 30), is_below(b, y, 1 << 30));
    range ends = op == IR_IADD ? at_ends(b, op, x, y.low, y.high) : at_ends(b, op, x, y.high, y.low);
    return range_choose(b, small, ends, range_whole(b, IR_I32));
}

static range product(ir_builder *b, range x, range y) {
    range flipped = {x.high, x.low, false};
    range ends = range_hull(b, at_ends(b, IR_IMUL, x, y.low, y.low), at_ends(b, IR_IMUL, x, y.high, y.high));
    ends = range_hull(b, ends, at_ends(b, IR_IMUL, flipped, y.low, y.low));
    ends = range_hull(b, ends, at_ends(b, IR_IMUL, flipped, y.high, y.high));
    return range_choose(b, IR(b, AND, is_below(b, x, 1 << 15), is_below(b, y, 1 << 15)), ends, range_whole(b, IR_I32));
}

/* With a constant second operand, n. */
static range by_constant(ir_builder *b, ir_op op, range x, ir_value *operand) {
    int32_t n = operand->def->bits.i;
    range ends = at_ends(b, op, x, operand, operand);
    if (op == IR_SAR || (op == IR_SDIV && n > 0)) return ends;
    if ((op == IR_SHR && n & 31) || (op == IR_UDIV && n > 1)) {
        range any = at_ends(b, op, between(b, 0, -1), operand, operand);
        return range_choose(b, is_not_negative(b, x), ends, any);
    }
    if (op == IR_IAND && n >= 0) return between(b, 0, n);
    if (op == IR_UREM && n > 0) return between(b, 0, n - 1);
    if (op == IR_SREM && n > 0)
        return range_choose(b, is_not_negative(b, x), between(b, 0, n - 1), between(b, 1 - n, n - 1));
    /* The bits of a float from 1 to 2 are set over a random mantissa. */
    if (op == IR_IOR && n > 0) {
        ir_value *below = IR(b, AND, is_not_negative(b, x), IR(b, ILT, x.high, ir_int(b, n & -n)));
        return range_choose(b, below, ends, range_whole(b, IR_I32));
    }
    return range_whole(b, IR_I32);
}

/* The conversions rise over the numbers that are not negative. */
static range conversion(ir_builder *b, ir_op op, range x) {
    range ends = at_ends(b, op, x, NULL, NULL);
    if (op == IR_U2F)
        return range_choose(b, is_not_negative(b, x), ends, at_ends(b, op, between(b, 0, -1), NULL, NULL));
    ir_value *rises = op == IR_AS_FLOAT ? IR(b, AND, is_not_negative(b, x), IR(b, ILT, x.high, ir_int(b, 0x7F800000)))
                      : op == IR_F2U    ? IR(b, FLT, x.high, ir_float(b, 0x1p31F))
                                        : IR(b, FLT, ir_float(b, 0), x.low);
    return range_choose(b, rises, ends, range_whole(b, ends.low->type));
}

static range loosely(ir_builder *b, ir_op op, range x, range y) {
    if (op == IR_IADD || op == IR_ISUB) return sum(b, op, x, y);
    if (op == IR_IMUL) return product(b, x, y);
    if (op == IR_IEQ) {
        ir_value *apart = IR(b, OR, IR(b, ILT, x.high, y.low), IR(b, ILT, y.high, x.low));
        return (range){ir_bool(b, false), IR(b, NOT, apart), false};
    }
    if (op == IR_ULT) {
        ir_value *as_signed = IR(b, AND, is_not_negative(b, x), is_not_negative(b, y));
        return range_choose(b, as_signed, range_apply(b, IR_ILT, (range[]){x, y}), range_whole(b, IR_BOOL));
    }
    return y.low == y.high && ir_is_const(y.low) ? by_constant(b, op, x, y.low) : range_whole(b, IR_I32);
}

range range_apply_integer(ir_builder *b, ir_op op, const range *args) {
    bool binary = ir_ops[op].operands[1];
    range x = args[0], y = binary ? args[1] : x;
    range exact = range_point(ir_apply(b, op, (ir_value *[]){x.low, y.low}));
    ir_value *points = IR(b, AND, is_point(b, x), is_point(b, y));
    return range_choose(b, points, exact, binary ? loosely(b, op, x, y) : conversion(b, op, x));
}
