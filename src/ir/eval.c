/* The meaning of each arithmetic opcode. Constant folding and the interpreter both come here.
 *
 * Where GLSL leaves a result undefined, this file chooses it, and docs/glsl.md tells users. */
#include <assert.h>
#include <math.h>

#include "ir/ir.h"

static ir_word of_float(float f) { return (ir_word){.f = f}; }
static ir_word of_bits(uint32_t u) { return (ir_word){.u = u}; }
static ir_word of_int(int32_t i) { return (ir_word){.i = i}; }

static float clamp(float x, float low, float high) { return fminf(fmaxf(x, low), high); }

/* The plain formula, so reversed edges give a falling step. */
static float smoothstep(float edge0, float edge1, float x) {
    float t = clamp((x - edge0) / (edge1 - edge0), 0, 1);
    return t * t * fmaf(t, -2, 3);
}

static float length(const ir_word *args, int count) {
    float sum = args[0].f * args[0].f;
    for (int i = 1; i < count; i++) sum = fmaf(args[i].f, args[i].f, sum);
    return sqrtf(sum);
}

/* Division by zero gives zero, and the one quotient that overflows wraps. */
static int32_t quotient(int32_t a, int32_t b) { return b ? (int32_t)((int64_t)a / b) : 0; }
static int32_t remainder_of(int32_t a, int32_t b) { return b ? (int32_t)((int64_t)a % b) : 0; }

/* Conversions saturate, and take NaN to zero. */
static int64_t saturate(float x, double low, double high) { return isnan(x) ? 0 : (int64_t)fmin(fmax(x, low), high); }

ir_word ir_eval(ir_op op, const ir_word *args) {
    const ir_word *a = args, *b = args + 1, *c = args + 2;
    switch (op) {
    case IR_FADD: return of_float(a->f + b->f);
    case IR_FSUB: return of_float(a->f - b->f);
    case IR_FMUL: return of_float(a->f * b->f);
    case IR_FDIV: return of_float(a->f / b->f);
    case IR_FMA: return of_float(fmaf(a->f, b->f, c->f));
    case IR_FNEG: return of_float(-a->f);
    case IR_ABS: return of_float(fabsf(a->f));
    case IR_SQUARE: return of_float(a->f * a->f);
    case IR_FLOOR: return of_float(floorf(a->f));
    case IR_TRUNC: return of_float(truncf(a->f));
    case IR_ROUND: return of_float(nearbyintf(a->f));
    case IR_FRACT: return of_float(a->f - floorf(a->f));
    case IR_MOD: return of_float(fmaf(-b->f, floorf(a->f / b->f), a->f));
    /* With one NaN these give the other operand. With two, a back end may give NaN or an infinity. */
    case IR_MIN: return of_float(fminf(a->f, b->f));
    case IR_MAX: return of_float(fmaxf(a->f, b->f));
    case IR_CLAMP: return of_float(clamp(a->f, b->f, c->f));
    /* Exactly a at 0 and exactly b at 1. */
    case IR_MIX: return of_float(fmaf(b->f, c->f, fmaf(-a->f, c->f, a->f)));
    case IR_SMOOTHSTEP: return of_float(smoothstep(a->f, b->f, c->f));
    case IR_SQRT: return of_float(sqrtf(a->f));
    case IR_RSQRT: return of_float(1 / sqrtf(a->f));
    case IR_LENGTH2: return of_float(length(args, 2));
    case IR_LENGTH3: return of_float(length(args, 3));
    case IR_LENGTH4: return of_float(length(args, 4));
    case IR_EXP2: return of_float(exp2f(a->f));
    case IR_LOG2: return of_float(log2f(a->f));
    /* A negative base has its whole powers, and NaN for the others. Anything to the power 0 is 1. */
    case IR_POW: return of_float(powf(a->f, b->f));
    case IR_SIN: return of_float(sinf(a->f));
    case IR_COS: return of_float(cosf(a->f));
    case IR_TAN: return of_float(tanf(a->f));
    /* NaN beyond -1 and 1. */
    case IR_ASIN: return of_float(asinf(a->f));
    case IR_ACOS: return of_float(acosf(a->f));
    /* y, then x. The origin has the angle 0, and a zero's sign does not count. */
    case IR_ATAN2: return of_float(atan2f(a->f + 0.0F, b->f + 0.0F));

    case IR_FLT: return of_bits(a->f < b->f);
    case IR_FLE: return of_bits(a->f <= b->f);
    case IR_FEQ: return of_bits(a->f == b->f);
    case IR_ILT: return of_bits(a->i < b->i);
    case IR_ULT: return of_bits(a->u < b->u);
    case IR_IEQ: return of_bits(a->u == b->u);
    case IR_NOT: return of_bits(!a->u);
    case IR_SELECT: return a->u ? *b : *c;

    case IR_IADD: return of_bits(a->u + b->u);
    case IR_ISUB: return of_bits(a->u - b->u);
    case IR_IMUL: return of_bits(a->u * b->u);
    case IR_SDIV: return of_int(quotient(a->i, b->i));
    case IR_UDIV: return of_bits(b->u ? a->u / b->u : 0);
    case IR_SREM: return of_int(remainder_of(a->i, b->i));
    case IR_UREM: return of_bits(b->u ? a->u % b->u : 0);
    case IR_IMIN: return of_int(MIN(a->i, b->i));
    case IR_IMAX: return of_int(MAX(a->i, b->i));
    case IR_AND:
    case IR_IAND: return of_bits(a->u & b->u);
    case IR_OR:
    case IR_IOR: return of_bits(a->u | b->u);
    case IR_XOR:
    case IR_IXOR: return of_bits(a->u ^ b->u);
    case IR_SHL: return of_bits(a->u << (b->u & 31));
    case IR_SHR: return of_bits(a->u >> (b->u & 31));
    case IR_SAR: return of_int(a->i >> (b->u & 31));

    case IR_I2F: return of_float((float)a->i);
    case IR_U2F: return of_float((float)a->u);
    case IR_F2I: return of_int((int32_t)saturate(a->f, INT32_MIN, INT32_MAX));
    case IR_F2U: return of_bits((uint32_t)saturate(a->f, 0, UINT32_MAX));
    case IR_AS_INT:
    case IR_AS_FLOAT: return *a;

#define ARITHMETIC(...)
#define SPECIAL(name, ...) case IR_##name:
#include "ir/ops.def"
        break;
    }
    assert(!"not an arithmetic opcode");
    return of_bits(0);
}
