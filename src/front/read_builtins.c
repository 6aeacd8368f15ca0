/* GLSL's built-in functions. Those without an opcode follow the formulas of the GLSL ES 3.00 specification. */
#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>

#include "front/reader.h"

#define F(x) ir_float(b, (float)(x))
#define I(x) ir_int(b, (int32_t)(x))

/* FADD, the first opcode, marks the gaps. */
static const ir_op opcodes[GLSLstd450Count] = {
    [GLSLstd450Round] = IR_ROUND,  [GLSLstd450RoundEven] = IR_ROUND, [GLSLstd450Trunc] = IR_TRUNC,
    [GLSLstd450FAbs] = IR_ABS,     [GLSLstd450Floor] = IR_FLOOR,     [GLSLstd450Fract] = IR_FRACT,
    [GLSLstd450Sin] = IR_SIN,      [GLSLstd450Cos] = IR_COS,         [GLSLstd450Tan] = IR_TAN,
    [GLSLstd450Asin] = IR_ASIN,    [GLSLstd450Acos] = IR_ACOS,       [GLSLstd450Atan2] = IR_ATAN2,
    [GLSLstd450Pow] = IR_POW,      [GLSLstd450Exp2] = IR_EXP2,       [GLSLstd450Log2] = IR_LOG2,
    [GLSLstd450Sqrt] = IR_SQRT,    [GLSLstd450FMin] = IR_MIN,        [GLSLstd450InverseSqrt] = IR_RSQRT,
    [GLSLstd450FMax] = IR_MAX,     [GLSLstd450SMin] = IR_IMIN,       [GLSLstd450SMax] = IR_IMAX,
    [GLSLstd450FClamp] = IR_CLAMP, [GLSLstd450FMix] = IR_MIX,        [GLSLstd450SmoothStep] = IR_SMOOTHSTEP,
    [GLSLstd450Fma] = IR_FMA,
};

static ir_value *exponential(ir_builder *b, ir_value *x, double rate) {
    return IR(b, EXP2, IR(b, FMUL, x, F(rate * M_LOG2E)));
}
static ir_value *logarithm(ir_builder *b, ir_value *x, double scale) {
    return IR(b, FMUL, IR(b, LOG2, x), F(scale * M_LN2));
}
static ir_value *negative(ir_builder *b, ir_value *x) { return IR(b, FLT, x, F(0)); }
static ir_value *unsigned_min(ir_builder *b, ir_value *x, ir_value *y) { return IR(b, SELECT, IR(b, ULT, x, y), x, y); }
static ir_value *unsigned_max(ir_builder *b, ir_value *x, ir_value *y) { return IR(b, SELECT, IR(b, ULT, x, y), y, x); }

static ir_value *hyperbolic(ir_builder *b, ir_op combine, ir_value *x) {
    return IR(b, FMUL, ir_apply(b, combine, (ir_value *[]){exponential(b, x, 1), exponential(b, x, -1)}), F(0.5));
}

/* The plain quotient is infinity over infinity for large x. Beyond 10, tanh rounds to 1. */
static ir_value *safe_tanh(ir_builder *b, ir_value *x) {
    ir_value *grown = exponential(b, IR(b, CLAMP, x, F(-10), F(10)), 2);
    return IR(b, FSUB, F(1), IR(b, FDIV, F(2), IR(b, FADD, grown, F(1))));
}

/* By symmetry, since the sum cancels for negative x. */
static ir_value *inverse_sinh(ir_builder *b, ir_value *x) {
    ir_value *sign = IR(b, SELECT, negative(b, x), F(-1), F(1));
    return IR(b, FMUL, sign, logarithm(b, IR(b, FMA, sign, x, IR(b, LENGTH2, x, F(1))), 1));
}

static ir_value *component(reader *r, enum GLSLstd450 function, ir_value *const *args) {
    ir_builder *b = r->b;
    ir_value *x = args[0], *y = args[1], *z = args[2];
    switch (function) {
    case GLSLstd450SAbs: return IR(b, IMAX, x, IR(b, ISUB, I(0), x));
    case GLSLstd450SSign: return IR(b, IMIN, IR(b, IMAX, x, I(-1)), I(1));
    case GLSLstd450FSign: return IR(b, SELECT, negative(b, x), F(-1), IR(b, SELECT, IR(b, FLT, F(0), x), F(1), F(0)));
    case GLSLstd450Ceil: return IR(b, FNEG, IR(b, FLOOR, IR(b, FNEG, x)));
    case GLSLstd450Radians: return IR(b, FMUL, x, F(M_PI / 180));
    case GLSLstd450Degrees: return IR(b, FMUL, x, F(180 / M_PI));
    case GLSLstd450Atan: return IR(b, ATAN2, x, F(1));
    case GLSLstd450Exp: return exponential(b, x, 1);
    case GLSLstd450Log: return logarithm(b, x, 1);
    case GLSLstd450Sinh: return hyperbolic(b, IR_FSUB, x);
    case GLSLstd450Cosh: return hyperbolic(b, IR_FADD, x);
    case GLSLstd450Tanh: return safe_tanh(b, x);
    case GLSLstd450Asinh: return inverse_sinh(b, x);
    case GLSLstd450Acosh: return logarithm(b, IR(b, FADD, x, IR(b, SQRT, IR(b, FMA, x, x, F(-1)))), 1);
    case GLSLstd450Atanh: return logarithm(b, IR(b, FDIV, IR(b, FADD, F(1), x), IR(b, FSUB, F(1), x)), 0.5);
    case GLSLstd450UMin: return unsigned_min(b, x, y);
    case GLSLstd450UMax: return unsigned_max(b, x, y);
    case GLSLstd450UClamp: return unsigned_min(b, unsigned_max(b, x, y), z);
    case GLSLstd450SClamp: return IR(b, IMIN, IR(b, IMAX, x, y), z);
    case GLSLstd450Step: return IR(b, SELECT, IR(b, FLT, y, x), F(0), F(1));
    default: break;
    }
    if (opcodes[function] == IR_FADD) fail_unsupported(r);
    return ir_apply(b, opcodes[function], args);
}

/* --- Geometry --- */

static ir_value *length(ir_builder *b, ir_value *const *x, uint32_t n) {
    return ir_apply(b, n == 1 ? IR_ABS : n == 2 ? IR_LENGTH2 : n == 3 ? IR_LENGTH3 : IR_LENGTH4, x);
}

static ir_value *distance(ir_builder *b, ir_value *const *x, ir_value *const *y, uint32_t n) {
    ir_value *difference[4];
    for (uint32_t i = 0; i < n; i++) difference[i] = IR(b, FSUB, x[i], y[i]);
    return length(b, difference, n);
}

static void scale(ir_builder *b, ir_value *const *x, ir_value *factor, uint32_t n, ir_value **out) {
    for (uint32_t i = 0; i < n; i++) out[i] = IR(b, FMUL, x[i], factor);
}

static void cross(ir_builder *b, ir_value *const *x, ir_value *const *y, ir_value **out) {
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        out[i] = IR(b, FMA, x[j], y[k], IR(b, FNEG, IR(b, FMUL, x[k], y[j])));
    }
}

static void reflect(ir_builder *b, ir_value *const *ray, ir_value *const *normal, uint32_t n, ir_value **out) {
    ir_value *push = IR(b, FMUL, dot_product(b, normal, 1, ray, n), F(-2));
    for (uint32_t i = 0; i < n; i++) out[i] = IR(b, FMA, push, normal[i], ray[i]);
}

static void refract(ir_builder *b, ir_value **const *args, uint32_t n, ir_value **out) {
    ir_value **ray = args[0], **normal = args[1], *eta = *args[2], *cosine = dot_product(b, normal, 1, ray, n);
    ir_value *k = IR(b, FMA, IR(b, SQUARE, eta), IR(b, FMA, cosine, cosine, F(-1)), F(1));
    ir_value *push = IR(b, FNEG, IR(b, FMA, eta, cosine, IR(b, SQRT, IR(b, MAX, k, F(0)))));
    for (uint32_t i = 0; i < n; i++)
        out[i] = IR(b, SELECT, negative(b, k), F(0), IR(b, FMA, push, normal[i], IR(b, FMUL, eta, ray[i])));
}

/* --- Matrices, by Laplace's expansion. The builder merges the minors that repeat. --- */

/* The determinant of the columns and rows whose bits are set. */
static ir_value *minor_of(ir_builder *b, ir_value *const *m, uint32_t n, unsigned columns, unsigned rows) {
    uint32_t column = (uint32_t)__builtin_ctz(columns);
    unsigned others = columns & (columns - 1);
    ir_value *sum = NULL;
    for (uint32_t row = 0, seen = 0; row < n; row++) {
        if (!(rows >> row & 1)) continue;
        ir_value *entry = m[column * n + row];
        if (!others) return entry;
        ir_value *rest = minor_of(b, m, n, others, rows & ~(1U << row));
        sum = sum ? IR(b, FMA, seen % 2 ? IR(b, FNEG, entry) : entry, rest, sum) : IR(b, FMUL, entry, rest);
        seen++;
    }
    return sum;
}

static ir_value *determinant(ir_builder *b, ir_value *const *m, uint32_t n) {
    return minor_of(b, m, n, (1U << n) - 1, (1U << n) - 1);
}

static void invert(ir_builder *b, ir_value *const *m, uint32_t n, ir_value **out) {
    unsigned all = (1U << n) - 1;
    ir_value *reciprocal = IR(b, FDIV, F(1), determinant(b, m, n));
    for (uint32_t column = 0; column < n; column++)
        for (uint32_t row = 0; row < n; row++)
            *out++ = IR(b, FMUL, minor_of(b, m, n, all & ~(1U << row), all & ~(1U << column)),
                        (row + column) % 2 ? IR(b, FNEG, reciprocal) : reciprocal);
}

/* --- Packing `n` floats into the equal fields of a word, the first lowest --- */

typedef enum packing { PACK_UNORM, PACK_SNORM, PACK_HALF } packing;

/* A half has 5 bits of exponent, biased by 15, and 10 of fraction. */
enum { HALF_SHIFT = 13, HALF_REBIAS = (127 - 15) << 23, HALF_INFINITY = 0x7C00, FLOAT_INFINITY = 0x7F800000 };

static ir_value *to_half(ir_builder *b, ir_value *x) {
    ir_value *bits = IR(b, AS_INT, x), *size = IR(b, IAND, bits, I(INT32_MAX));
    ir_value *to_even = IR(b, IADD, IR(b, IAND, IR(b, SHR, size, I(HALF_SHIFT)), I(1)), I(0xFFF - HALF_REBIAS));
    ir_value *half = IR(b, IMIN, IR(b, SHR, IR(b, IADD, size, to_even), I(HALF_SHIFT)), I(HALF_INFINITY));
    ir_value *subnormal = IR(b, F2I, IR(b, ROUND, IR(b, FMUL, IR(b, ABS, x), F(0x1p24))));
    half = IR(b, SELECT, IR(b, FLT, IR(b, ABS, x), F(0x1p-14)), subnormal, half);
    half = IR(b, SELECT, IR(b, ILT, I(FLOAT_INFINITY), size), I(HALF_INFINITY | 0x200), half);
    return IR(b, IOR, half, IR(b, IAND, IR(b, SHR, bits, I(16)), I(0x8000)));
}

static ir_value *from_half(ir_builder *b, ir_value *half) {
    ir_value *size = IR(b, IAND, half, I(0x7FFF)), *moved = IR(b, SHL, size, I(HALF_SHIFT));
    ir_value *bits = IR(b, SELECT, IR(b, ILT, size, I(HALF_INFINITY)), IR(b, IADD, moved, I(HALF_REBIAS)),
                        IR(b, IOR, moved, I(FLOAT_INFINITY)));
    bits = IR(b, SELECT, IR(b, ILT, size, I(0x400)), IR(b, AS_INT, IR(b, FMUL, IR(b, I2F, size), F(0x1p-24))), bits);
    return IR(b, AS_FLOAT, IR(b, IOR, bits, IR(b, SHL, IR(b, SHR, half, I(15)), I(31))));
}

static ir_value *pack(ir_builder *b, packing kind, ir_value *const *x, uint32_t n) {
    uint32_t width = 32 / n, mask = (1U << width) - 1, largest = mask >> (kind == PACK_SNORM);
    ir_value *packed = I(0), *low = F(kind == PACK_SNORM ? -1 : 0);
    for (uint32_t i = 0; i < n; i++) {
        ir_value *field = kind == PACK_HALF
                              ? to_half(b, x[i])
                              : IR(b, F2I, IR(b, ROUND, IR(b, FMUL, IR(b, CLAMP, x[i], low, F(1)), F(largest))));
        packed = IR(b, IOR, packed, IR(b, SHL, IR(b, IAND, field, I(mask)), I(i * width)));
    }
    return packed;
}

static void unpack(ir_builder *b, packing kind, ir_value *packed, uint32_t n, ir_value **out) {
    uint32_t width = 32 / n, largest = ((1U << width) - 1) >> (kind == PACK_SNORM);
    for (uint32_t i = 0; i < n; i++) {
        ir_value *top = IR(b, SHL, packed, I(32 - (i + 1) * width));
        ir_value *field = ir_apply(b, kind == PACK_SNORM ? IR_SAR : IR_SHR, (ir_value *[]){top, I(32 - width)});
        out[i] = kind == PACK_HALF ? from_half(b, field) : IR(b, FDIV, IR(b, I2F, field), F(largest));
        if (kind == PACK_SNORM) out[i] = IR(b, MAX, out[i], F(-1));
    }
}

static void split_whole(reader *r, const spirv_inst *inst, uint32_t n, ir_value **out) {
    ir_value **x = scalars_of(r, inst->words[4]), *whole[4];
    for (uint32_t i = 0; i < n; i++) out[i] = IR(r->b, FSUB, x[i], whole[i] = IR(r->b, TRUNC, x[i]));
    store_value(r, inst->words[5], whole);
}

ir_value **read_builtin(reader *r, const spirv_inst *inst) {
    ir_builder *b = r->b;
    enum GLSLstd450 function = inst->words[3];
    uint32_t size = type_of(r, inst->words[0])->size, n = type_of(r, inst->words[4])->size, arity = inst->count - 4;
    uint32_t columns = type_of(r, inst->words[4])->length;
    ir_value **out = new_scalars(r, size);
    if (function == GLSLstd450Modf) {
        split_whole(r, inst, n, out);
        return out;
    }
    if (arity > 3 || function >= GLSLstd450Count) fail_unsupported(r);
    ir_value **args[3];
    for (uint32_t k = 0; k < 3; k++) args[k] = k && k >= arity ? args[0] : scalars_of(r, inst->words[4 + k]);
    ir_value **x = args[0], **y = args[1], **z = args[2];
    switch (function) {
    case GLSLstd450Length: *out = length(b, x, n); break;
    case GLSLstd450Distance: *out = distance(b, x, y, n); break;
    case GLSLstd450Cross: cross(b, x, y, out); break;
    case GLSLstd450Normalize: scale(b, x, IR(b, RSQRT, dot_product(b, x, 1, x, n)), n, out); break;
    case GLSLstd450FaceForward:
        scale(b, x, IR(b, SELECT, negative(b, dot_product(b, z, 1, y, n)), F(1), F(-1)), n, out);
        break;
    case GLSLstd450Reflect: reflect(b, x, y, n, out); break;
    case GLSLstd450Refract: refract(b, args, n, out); break;
    case GLSLstd450Determinant: *out = determinant(b, x, columns); break;
    case GLSLstd450MatrixInverse: invert(b, x, columns, out); break;
    case GLSLstd450PackUnorm2x16:
    case GLSLstd450PackUnorm4x8: *out = pack(b, PACK_UNORM, x, n); break;
    case GLSLstd450PackSnorm2x16:
    case GLSLstd450PackSnorm4x8: *out = pack(b, PACK_SNORM, x, n); break;
    case GLSLstd450PackHalf2x16: *out = pack(b, PACK_HALF, x, n); break;
    case GLSLstd450UnpackUnorm2x16:
    case GLSLstd450UnpackUnorm4x8: unpack(b, PACK_UNORM, *x, size, out); break;
    case GLSLstd450UnpackSnorm2x16:
    case GLSLstd450UnpackSnorm4x8: unpack(b, PACK_SNORM, *x, size, out); break;
    case GLSLstd450UnpackHalf2x16: unpack(b, PACK_HALF, *x, size, out); break;
    default:
        if (size != n) fail_unsupported(r);
        for (uint32_t i = 0; i < size; i++) out[i] = component(r, function, (ir_value *[]){x[i], y[i], z[i]});
    }
    return out;
}
