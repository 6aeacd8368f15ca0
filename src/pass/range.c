/* The ranges of the floating-point and Boolean opcodes. */
#include "pass/range.h"

#include <assert.h>
#include <float.h>
#include <math.h>

/* Covers the error of every back end's transcendental functions, and a blend's roundings. */
static const float approximation = 2e-6F;

range range_whole(ir_builder *b, ir_type type) {
    if (type == IR_BOOL) return (range){ir_bool(b, false), ir_bool(b, true), false};
    if (type == IR_I32) return (range){ir_int(b, INT32_MIN), ir_int(b, INT32_MAX), false};
    return (range){ir_float(b, -INFINITY), ir_float(b, INFINITY), true};
}

range range_hull(ir_builder *b, range x, range y) {
    static const ir_op least[] = {IR_MIN, IR_IMIN, IR_AND}, most[] = {IR_MAX, IR_IMAX, IR_OR};
    return (range){ir_apply(b, least[x.low->type], (ir_value *[]){x.low, y.low}),
                   ir_apply(b, most[x.low->type], (ir_value *[]){x.high, y.high}), x.wild || y.wild};
}

range range_choose(ir_builder *b, ir_value *condition, range x, range y) {
    return (range){IR(b, SELECT, condition, x.low, y.low), IR(b, SELECT, condition, x.high, y.high), x.wild || y.wild};
}

range range_select(ir_builder *b, range condition, range x, range y) {
    if (condition.low == condition.high) return range_choose(b, condition.low, x, y);
    return range_choose(b, condition.low, x, range_choose(b, condition.high, range_hull(b, x, y), y));
}

static range constant(ir_builder *b, double low, double high) {
    return (range){ir_float(b, (float)low), ir_float(b, (float)high), false};
}

static range reversed(range x) { return (range){x.high, x.low, x.wild}; }

static range wild(range x) { return (range){x.low, x.high, true}; }

/* For an opcode that rises with each operand. Reverse an operand with which it falls. */
static range rising(ir_builder *b, ir_op op, const range *x) {
    ir_value *lows[IR_MAX_OPERANDS] = {0}, *highs[IR_MAX_OPERANDS] = {0};
    bool is_wild = false;
    for (int i = 0; ir_ops[op].operands[i]; i++) {
        lows[i] = x[i].low;
        highs[i] = x[i].high;
        is_wild |= x[i].wild;
    }
    return (range){ir_apply(b, op, lows), ir_apply(b, op, highs), is_wild};
}
#define RISING(b, op, ...) rising((b), IR_##op, (range[IR_MAX_OPERANDS]){__VA_ARGS__})

static range widened(ir_builder *b, range x, float relative, float absolute) {
    range size = RISING(b, ABS, x);
    if (x.wild) size = RISING(b, MIN, size, constant(b, FLT_MAX, FLT_MAX));
    return RISING(b, FADD, x, RISING(b, FMA, size, constant(b, -relative, relative), constant(b, -absolute, absolute)));
}

static range approximated(ir_builder *b, range x) { return widened(b, x, approximation, approximation); }

/* The part of x that is at least `low`, or at most `high`. An end that is NaN stays so. */
static ir_value *raised(ir_builder *b, ir_value *x, ir_value *low) { return IR(b, SELECT, IR(b, FLT, x, low), low, x); }
static ir_value *lowered(ir_builder *b, ir_value *x, ir_value *high) {
    return IR(b, SELECT, IR(b, FLT, high, x), high, x);
}

/* If nothing is left, both ends lie below zero and the opcode makes them NaN. */
static range from_zero(ir_builder *b, range x) {
    return (range){raised(b, x.low, lowered(b, x.high, ir_float(b, 0))), x.high, x.wild};
}

static range absolute(ir_builder *b, range x) {
    if (x.low == x.high) return range_point(IR(b, ABS, x.low));
    ir_value *low = raised(b, raised(b, x.low, IR(b, FNEG, x.high)), ir_float(b, 0));
    return (range){low, raised(b, x.high, IR(b, FNEG, x.low)), x.wild};
}

/* Zero times an unbounded range is zero. */
static range tamed(ir_builder *b, range x) {
    if (!x.wild) return x;
    return (range){raised(b, x.low, ir_float(b, -FLT_MAX)), lowered(b, x.high, ir_float(b, FLT_MAX)), true};
}

static ir_value *corner(ir_builder *b, ir_op op, ir_value *x, ir_value *y, ir_value *z) {
    return ir_apply(b, op, (ir_value *[]){x, y, z});
}

/* FMA or FDIV, whose extremes lie at the corners. Where an operand is a point, equal corners merge. */
static range corners(ir_builder *b, ir_op op, range x, range y, range z) {
    range result = {corner(b, op, x.low, y.low, z.low), corner(b, op, x.high, y.high, z.high),
                    x.wild || y.wild || z.wild};
    if (y.low == y.high && ir_is_const(y.low) && y.low->def->bits.f >= 0) return result;
    range other = {corner(b, op, x.high, y.high, z.low), corner(b, op, x.low, y.low, z.high), result.wild};
    if (y.low == y.high && ir_is_const(y.low)) return other;
    result = range_hull(b, result, other);
    if (x.low == x.high || y.low == y.high) return result;
    for (int i = 0; i < 2; i++) {
        ir_value *p = i ? x.low : x.high, *q = i ? y.high : y.low;
        result = range_hull(b, result, (range){corner(b, op, p, q, z.low), corner(b, op, p, q, z.high), false});
    }
    return result;
}

static range multiply_add(ir_builder *b, range x, range y, range z) {
    if (x.low == y.low && x.high == y.high) return RISING(b, FMA, absolute(b, x), absolute(b, x), z);
    if (y.low == y.high && ir_is_const(y.low)) return corners(b, IR_FMA, x, y, z);
    return corners(b, IR_FMA, tamed(b, x), tamed(b, y), z);
}

static ir_value *holds_zero(ir_builder *b, range x) {
    return IR(b, AND, IR(b, FLE, x.low, ir_float(b, 0)), IR(b, FLE, ir_float(b, 0), x.high));
}

static range divide(ir_builder *b, range x, range y) {
    range quotient = corners(b, IR_FDIV, x, y, x);
    if (y.low == y.high && ir_is_const(y.low) && y.low->def->bits.f != 0) return quotient;
    return range_choose(b, holds_zero(b, y), range_whole(b, IR_F32), quotient);
}

/* FRACT, or MOD by a point: exact within one period. */
static range repeating(ir_builder *b, ir_op op, range x, range period) {
    range cells = RISING(b, FLOOR, op == IR_MOD ? RISING(b, FDIV, x, period) : x);
    range whole = range_hull(b, constant(b, 0, 0), period);
    if (op == IR_MOD) {
        /* The quotient's rounding can leave a remainder just outside its period. */
        ir_value *slack = IR(b, FMUL, absolute(b, tamed(b, x)).high, ir_float(b, FLT_EPSILON));
        whole = RISING(b, FADD, whole, (range){IR(b, FNEG, slack), slack, false});
    }
    if (period.low != period.high) return whole;
    ir_value *within = IR(b, FEQ, IR(b, FSUB, cells.high, cells.low), ir_float(b, 0));
    range result = range_choose(b, within, rising(b, op, (range[]){x, period}), whole);
    result.wild = false;
    return result;
}

/* It is linear in each operand, so its extremes lie at corners. */
static range mix(ir_builder *b, const range *x) {
    range first = tamed(b, x[0]), second = tamed(b, x[1]), t = tamed(b, x[2]), ends[2];
    for (int i = 0; i < 2; i++) {
        ir_value *weight = i ? t.high : t.low;
        range rest = range_point(IR(b, FSUB, ir_float(b, 1), weight));
        ends[i] = corners(b, IR_FMA, second, range_point(weight), corners(b, IR_FMA, first, rest, constant(b, 0, 0)));
    }
    return approximated(b, range_hull(b, ends[0], ends[1]));
}

static range smoothstep(ir_builder *b, const range *x) {
    range ratio = divide(b, RISING(b, FSUB, x[2], reversed(x[0])), RISING(b, FSUB, x[1], reversed(x[0])));
    range result = RISING(b, SMOOTHSTEP, constant(b, 0, 0), constant(b, 1, 1), ratio);
    result.wild = false;
    return RISING(b, MIN, widened(b, result, approximation, 0), constant(b, 1, 1));
}

static range length(ir_builder *b, ir_op op, const range *x) {
    range sizes[IR_MAX_OPERANDS] = {0};
    for (int i = 0; ir_ops[op].operands[i]; i++) sizes[i] = absolute(b, x[i]);
    return rising(b, op, sizes);
}

/* Whether the range may hold phase + n * period for some whole n. */
static ir_value *meets(ir_builder *b, range x, double phase, double period) {
    range turns = approximated(
        b, RISING(b, FMA, x, constant(b, 1 / period, 1 / period), constant(b, -phase / period, -phase / period)));
    return IR(b, FLE, turns.low, IR(b, FLOOR, turns.high));
}

static range wave(ir_builder *b, ir_op op, range x) {
    double crest = op == IR_SIN ? M_PI_2 : 0;
    range ends = rising(b, op, &x);
    ends.wild = false;
    ends = range_hull(b, ends, reversed(ends));
    ir_value *low = IR(b, SELECT, meets(b, x, crest + M_PI, 2 * M_PI), ir_float(b, -1), ends.low);
    ir_value *high = IR(b, SELECT, meets(b, x, crest, 2 * M_PI), ir_float(b, 1), ends.high);
    return widened(b, (range){low, high, false}, 0, approximation);
}

static range arcsine(ir_builder *b, ir_op op, range x) {
    ir_value *low = raised(b, x.low, lowered(b, x.high, ir_float(b, -1)));
    range inside = {low, lowered(b, x.high, raised(b, x.low, ir_float(b, 1))), false};
    return approximated(b, op == IR_ASIN ? RISING(b, ASIN, inside) : RISING(b, ACOS, reversed(inside)));
}

/* A box that keeps off the cut along the negative x axis has its extreme angles at corners. */
static range arctangent(ir_builder *b, range y, range x) {
    range angles = range_hull(b, RISING(b, ATAN2, y, x), RISING(b, ATAN2, y, reversed(x)));
    angles = range_hull(b, angles,
                        range_hull(b, RISING(b, ATAN2, reversed(y), x), RISING(b, ATAN2, reversed(y), reversed(x))));
    ir_value *cut = IR(b, AND, holds_zero(b, y), IR(b, FLE, x.low, ir_float(b, 0)));
    range result = range_choose(b, cut, constant(b, -M_PI, M_PI), angles);
    result.wild = false;
    return approximated(b, result);
}

/* A negative base has values only at whole exponents. */
static range power(ir_builder *b, range x, range y) {
    ir_value *zero = ir_float(b, 0);
    ir_value *signs = IR(b, AND, IR(b, FLT, x.low, zero), IR(b, FLE, y.low, IR(b, FLOOR, y.high)));
    range base = range_choose(b, signs, absolute(b, x), from_zero(b, x));
    range size = range_hull(b, RISING(b, POW, base, y), RISING(b, POW, reversed(base), y));
    size = range_hull(b, size,
                      range_hull(b, RISING(b, POW, base, reversed(y)), RISING(b, POW, reversed(base), reversed(y))));
    size = widened(b, wild(size), 20 * approximation, 0);

    ir_value *half = IR(b, FMUL, y.low, ir_float(b, 0.5F)), *fixed = IR(b, FEQ, y.low, y.high);
    ir_value *even = IR(b, AND, fixed, IR(b, FEQ, IR(b, FLOOR, half), half));
    range odd = range_choose(b, IR(b, FLT, zero, y.low), widened(b, wild(RISING(b, POW, x, y)), 20 * approximation, 0),
                             range_whole(b, IR_F32));
    range either = range_choose(b, fixed, odd, (range){IR(b, FNEG, size.high), size.high, true});
    range result = range_choose(b, IR(b, AND, signs, IR(b, NOT, even)), either, size);
    ir_value *undefined = IR(b, AND, IR(b, NOT, signs), IR(b, NOT, IR(b, FLE, zero, x.high)));
    return range_choose(b, undefined, constant(b, NAN, NAN), result);
}

static range equal(ir_builder *b, range x, range y) {
    range less = RISING(b, FLE, reversed(x), y), more = RISING(b, FLE, reversed(y), x);
    return RISING(b, AND, less, more);
}

range range_apply(ir_builder *b, ir_op op, const range *x) {
    switch (op) {
    case IR_FADD:
    case IR_FLOOR:
    case IR_TRUNC:
    case IR_ROUND:
    case IR_MIN:
    case IR_MAX:
    case IR_CLAMP:
    case IR_AND:
    case IR_OR:
    case IR_IMIN:
    case IR_IMAX:
    case IR_I2F:
    case IR_F2I: return rising(b, op, x);
    case IR_FSUB: return RISING(b, FSUB, x[0], reversed(x[1]));
    case IR_FNEG:
    case IR_NOT:
    case IR_FLT:
    case IR_FLE:
    case IR_ILT: return rising(b, op, (range[]){reversed(x[0]), x[1]});
    case IR_FMUL: return multiply_add(b, x[0], x[1], constant(b, 0, 0));
    case IR_FMA: return multiply_add(b, x[0], x[1], x[2]);
    case IR_FDIV: return divide(b, x[0], x[1]);
    case IR_ABS: return absolute(b, x[0]);
    case IR_SQUARE: return RISING(b, SQUARE, absolute(b, x[0]));
    case IR_FRACT: return repeating(b, op, x[0], constant(b, 1, 1));
    case IR_MOD: return repeating(b, op, x[0], x[1]);
    case IR_MIX: return mix(b, x);
    case IR_SMOOTHSTEP: return smoothstep(b, x);
    case IR_SQRT: return RISING(b, SQRT, from_zero(b, x[0]));
    case IR_RSQRT: return wild(RISING(b, RSQRT, reversed(from_zero(b, x[0]))));
    case IR_LENGTH2:
    case IR_LENGTH3:
    case IR_LENGTH4: return length(b, op, x);
    case IR_EXP2: return widened(b, wild(rising(b, op, x)), approximation, 0);
    case IR_LOG2: return approximated(b, wild(RISING(b, LOG2, from_zero(b, x[0]))));
    case IR_POW: return power(b, x[0], x[1]);
    case IR_SIN:
    case IR_COS: return wave(b, op, x[0]);
    case IR_TAN:
        return range_choose(b, meets(b, x[0], M_PI_2, M_PI), range_whole(b, IR_F32),
                            widened(b, rising(b, op, x), 1e-3F, approximation));
    case IR_ASIN:
    case IR_ACOS: return arcsine(b, op, x[0]);
    case IR_ATAN2: return arctangent(b, x[0], x[1]);
    case IR_FEQ: return equal(b, x[0], x[1]);
    case IR_XOR: return range_select(b, x[0], RISING(b, NOT, reversed(x[1])), x[1]);
    case IR_SELECT:
        return range_select(b, x[0], x[1], x[2]);

        /* clang-format off */
    case IR_ULT: case IR_IEQ: case IR_IADD: case IR_ISUB: case IR_IMUL: case IR_SDIV: case IR_UDIV: case IR_SREM:
    case IR_UREM: case IR_IAND: case IR_IOR: case IR_IXOR: case IR_SHL: case IR_SHR: case IR_SAR: case IR_U2F:
    case IR_F2U: case IR_AS_INT: case IR_AS_FLOAT: return range_apply_integer(b, op, x);
        /* clang-format on */
#define ARITHMETIC(...)
#define SPECIAL(name, ...) case IR_##name:
#include "ir/ops.def"
        break;
    }
    assert(!"not an arithmetic opcode");
    return x[0];
}
