/* Transcendental functions as IR, so that every lane and every scalar takes the same steps.
 *
 * The polynomials are minimax fits on the ranges named. Errors, which tests/ir checks:
 *   sin, cos           4e-7 absolute for |x| < 1e6; beyond that less accurate, but still within [-1, 1]
 *   exp2               3e-7 relative; results below 2^-126 are zero
 *   log2               3e-7, relative or absolute, whichever is larger
 *   asin, acos, atan2  6e-7 absolute */
#include <math.h>

#include "cpu/compile.h"

#define POLYNOMIAL(b, x, ...) polynomial((b), (x), (const float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

/* Adding this rounds a number below 2^22 to an integer, which then stands in the sum's low bits. */
static const float rounder = 0x1.8p23F;

static ir_value *polynomial(ir_builder *b, ir_value *x, const float *coefficients, size_t count) {
    ir_value *sum = ir_float(b, coefficients[count - 1]);
    for (size_t i = count - 1; i-- > 0;) sum = IR(b, FMA, sum, x, ir_float(b, coefficients[i]));
    return sum;
}

/* Unlike MAX and MIN, these keep a NaN. */
static ir_value *at_least(ir_builder *b, ir_value *x, float low) {
    return IR(b, SELECT, IR(b, FLT, x, ir_float(b, low)), ir_float(b, low), x);
}

static ir_value *at_most(ir_builder *b, ir_value *x, float high) {
    return IR(b, SELECT, IR(b, FLT, ir_float(b, high), x), ir_float(b, high), x);
}

static ir_value *with_sign_of(ir_builder *b, ir_value *x, ir_value *signed_value) {
    ir_value *sign = IR(b, IAND, IR(b, AS_INT, signed_value), ir_int(b, INT32_MIN));
    return IR(b, AS_FLOAT, IR(b, IXOR, IR(b, AS_INT, x), sign));
}

/* With f the angle in turns, from -1/2 to 1/2, both are polynomials in w = 1/4 - f^2 and share their first steps. */
static ir_value *sine_or_cosine(ir_builder *b, ir_value *x, bool cosine) {
    const double per_radian = 0.5 * M_1_PI;
    ir_value *high = ir_float(b, (float)per_radian), *low = ir_float(b, (float)(per_radian - (float)per_radian));
    ir_value *minus_turns = IR(b, FSUB, ir_float(b, rounder), IR(b, FMA, x, high, ir_float(b, rounder)));
    ir_value *f = IR(b, FMA, x, low, IR(b, FMA, x, high, minus_turns));
    ir_value *w = at_least(b, IR(b, FMA, IR(b, FNEG, f), f, ir_float(b, 0.25F)), 0);
    if (cosine) {
        ir_value *rest = POLYNOMIAL(b, w, 19.739297F, 39.4748575F, 33.8084942F, 16.2429351F, 6.44136318F);
        return IR(b, FMA, rest, IR(b, SQUARE, w), ir_float(b, -1));
    }
    ir_value *rest = POLYNOMIAL(b, w, 12.5664151F, 37.6962499F, 43.0389918F, 25.8898768F, 12.2333365F);
    return IR(b, FMUL, rest, IR(b, FMUL, f, w));
}

/* 2^n from the exponent's bits, times 2^f for f from -1/2 to 1/2. */
static ir_value *exponential(ir_builder *b, ir_value *x) {
    x = at_most(b, at_least(b, x, -127), 128);
    ir_value *biased = IR(b, FADD, x, ir_float(b, rounder + 127));
    ir_value *f = IR(b, FSUB, x, IR(b, FSUB, biased, ir_float(b, rounder + 127)));
    ir_value *scale = IR(b, AS_FLOAT, IR(b, SHL, IR(b, AS_INT, biased), ir_int(b, 23)));
    return IR(b, FMUL, POLYNOMIAL(b, f, 1, 0.693146978F, 0.240222421F, 0.0555073377F, 0.00967151315F, 0.00132647198F),
              scale);
}

/* The exponent, plus the logarithm of a mantissa from sqrt(1/2) to sqrt(2). */
static ir_value *logarithm(ir_builder *b, ir_value *x) {
    ir_value *bits = IR(b, AS_INT, x), *zero = ir_float(b, 0);
    ir_value *exponent = IR(b, SAR, IR(b, ISUB, bits, IR(b, AS_INT, ir_float(b, (float)M_SQRT1_2))), ir_int(b, 23));
    ir_value *mantissa = IR(b, AS_FLOAT, IR(b, ISUB, bits, IR(b, SHL, exponent, ir_int(b, 23))));
    ir_value *f = IR(b, FSUB, mantissa, ir_float(b, 1));
    ir_value *slope = POLYNOMIAL(b, f, 1.44269477F, -0.721357159F, 0.480939384F, -0.360086698F, 0.286708986F,
                                 -0.250077108F, 0.236880324F, -0.145704654F);
    ir_value *value = IR(b, FMA, slope, f, IR(b, I2F, exponent));
    value = IR(b, SELECT, IR(b, FLT, x, ir_float(b, INFINITY)), value, x);
    ir_value *otherwise = IR(b, SELECT, IR(b, FEQ, x, zero), ir_float(b, -INFINITY), ir_float(b, NAN));
    return IR(b, SELECT, IR(b, FLT, zero, x), value, otherwise);
}

/* Of |x|, as sqrt(1 - |x|) times a polynomial. */
static ir_value *acute_arccosine(ir_builder *b, ir_value *x) {
    ir_value *size = IR(b, ABS, x);
    ir_value *rest = POLYNOMIAL(b, size, (float)M_PI_2, -0.214594231F, 0.0888658587F, -0.0493160724F, 0.02798655F,
                                -0.0122027972F, 0.00267933669F);
    return IR(b, FMUL, IR(b, SQRT, IR(b, FSUB, ir_float(b, 1), size)), rest);
}

static ir_value *reflected_if(ir_builder *b, ir_value *condition, double around, ir_value *angle) {
    return IR(b, SELECT, condition, IR(b, FSUB, ir_float(b, (float)around), angle), angle);
}

/* In the first octant, then reflected into the point's own. */
static ir_value *arctangent(ir_builder *b, ir_value *y, ir_value *x) {
    ir_value *zero = ir_float(b, 0), *rise = IR(b, ABS, y), *run = IR(b, ABS, x), *steep = IR(b, FLT, run, rise);
    ir_value *larger = at_least(b, IR(b, SELECT, steep, rise, run), 0x1p-126F);
    ir_value *t = IR(b, FDIV, IR(b, SELECT, steep, run, rise), larger);
    ir_value *rest = POLYNOMIAL(b, IR(b, SQUARE, t), 1, -0.333316591F, 0.199627055F, -0.139765907F, 0.0979425705F,
                                -0.0577738965F, 0.0230403456F, -0.00435546261F);
    ir_value *angle = reflected_if(b, IR(b, FLT, x, zero), M_PI, reflected_if(b, steep, M_PI_2, IR(b, FMUL, rest, t)));
    return IR(b, SELECT, IR(b, FLT, y, zero), IR(b, FNEG, angle), angle);
}

ir_value *cpu_expand_math(ir_builder *b, ir_op op, ir_value *const *args) {
    ir_value *x = args[0];
    if (op == IR_SIN || op == IR_COS) return sine_or_cosine(b, x, op == IR_COS);
    if (op == IR_TAN) return IR(b, FDIV, sine_or_cosine(b, x, false), sine_or_cosine(b, x, true));
    if (op == IR_EXP2) return exponential(b, x);
    if (op == IR_LOG2) return logarithm(b, x);
    if (op == IR_ACOS) return reflected_if(b, IR(b, FLT, x, ir_float(b, 0)), M_PI, acute_arccosine(b, x));
    if (op == IR_ASIN) return with_sign_of(b, IR(b, FSUB, ir_float(b, (float)M_PI_2), acute_arccosine(b, x)), x);
    if (op == IR_ATAN2) return arctangent(b, x, args[1]);
    if (op == IR_RSQRT) return IR(b, FDIV, ir_float(b, 1), IR(b, SQRT, x));
    return NULL;
}
