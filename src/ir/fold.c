/* Algebraic identities. None moves a rounding, so code gives the same bits wherever it is inlined. */
#include <math.h>
#include <string.h>

#include "ir/build.h"

/* Multiplying is cheaper than a logarithm up to about here. */
enum { LARGEST_EXPANDED_POWER = 64 };

static bool is_float(const ir_value *v, float value) { return ir_is_const(v) && v->def->bits.f == value; }
static bool is_int(const ir_value *v, int32_t value) { return ir_is_const(v) && v->def->bits.i == value; }
static ir_value *operand(const ir_value *v, int index) { return v->def->args[index]; }

static bool are_opposite(const ir_value *x, const ir_value *y) {
    return (ir_is_op(x, IR_NOT) && operand(x, 0) == y) || (ir_is_op(y, IR_NOT) && operand(y, 0) == x);
}

static bool commutes(ir_op op) {
    return op == IR_FADD || op == IR_FMUL || op == IR_FMA || op == IR_MIN || op == IR_MAX || op == IR_FEQ ||
           op == IR_IEQ || op == IR_AND || op == IR_OR || op == IR_XOR || op == IR_IADD || op == IR_IMUL ||
           op == IR_IMIN || op == IR_IMAX || op == IR_IAND || op == IR_IOR || op == IR_IXOR;
}

static ir_value *whole_power(ir_builder *b, ir_value *x, int n) {
    if (n < 0) return IR(b, FDIV, ir_float(b, 1), whole_power(b, x, -n));
    if (n < 2) return n ? x : ir_float(b, 1);
    return n % 2 ? IR(b, FMUL, whole_power(b, x, n - 1), x) : IR(b, SQUARE, whole_power(b, x, n / 2));
}

static ir_value *fold_power(ir_builder *b, ir_value *x, const ir_value *y) {
    if (!ir_is_const(y)) return NULL;
    float n = y->def->bits.f;
    if (n == 0.5F) return IR(b, SQRT, x);
    return fabsf(n) <= LARGEST_EXPANDED_POWER && n == floorf(n) ? whole_power(b, x, (int)n) : NULL;
}

static ir_value *fold_product(ir_builder *b, ir_value *x, ir_value *y) {
    if (is_float(y, 0)) return ir_float(b, 0);
    if (is_float(y, 1)) return x;
    if (is_float(y, -1)) return IR(b, FNEG, x);
    if (ir_is_op(x, IR_FNEG) && ir_is_const(y)) return IR(b, FMUL, operand(x, 0), IR(b, FNEG, y));
    return x == y ? IR(b, SQUARE, x) : NULL;
}

static ir_value *fold_quotient(ir_builder *b, ir_value *x, const ir_value *y) {
    if (!ir_is_const(y)) return NULL;
    int exponent;
    float divisor = y->def->bits.f;
    bool exact_inverse = fabsf(frexpf(divisor, &exponent)) == 0.5F && isnormal(1 / divisor);
    return exact_inverse ? IR(b, FMUL, x, ir_float(b, 1 / divisor)) : NULL;
}

static ir_value *fold_fma(ir_builder *b, ir_value *x, ir_value *y, ir_value *z) {
    if (is_float(z, 0)) return IR(b, FMUL, x, y);
    bool exact = is_float(y, 0) || is_float(y, 1) || is_float(y, -1) || is_float(x, 0) || is_float(x, 1);
    if (ir_is_const(x) && ir_is_const(y)) {
        float p = x->def->bits.f, q = y->def->bits.f;
        exact = (double)p * q == (double)(p * q);
    }
    return exact ? IR(b, FADD, IR(b, FMUL, x, y), z) : NULL;
}

static ir_value *fold_length(ir_builder *b, ir_op op, ir_value *const *args) {
    ir_value *rest[IR_MAX_OPERANDS] = {0};
    size_t count = strlen(ir_ops[op].operands), kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_float(args[i], 0)) rest[kept++] = args[i];
    if (kept == count) return NULL;
    return ir_apply(b, kept == 1 ? IR_ABS : kept == 2 ? IR_LENGTH2 : IR_LENGTH3, rest);
}

static ir_value *fold_float(ir_builder *b, ir_op op, ir_value *const *args) {
    ir_value *x = args[0], *y = args[1], *z = args[2];
    if (op == IR_FADD && is_float(y, 0)) return x;
    if (op == IR_FADD && ir_is_op(y, IR_FNEG)) return IR(b, FSUB, x, operand(y, 0));
    if (op == IR_FADD && ir_is_op(x, IR_FNEG)) return IR(b, FSUB, y, operand(x, 0));
    if (op == IR_FSUB && is_float(x, 0)) return IR(b, FNEG, y);
    if (op == IR_FSUB && (ir_is_const(y) || ir_is_op(y, IR_FNEG))) return IR(b, FADD, x, IR(b, FNEG, y));
    if (op == IR_FMUL) return fold_product(b, x, y);
    if (op == IR_FDIV) return fold_quotient(b, x, y);
    if (op == IR_FMA) return fold_fma(b, x, y, z);
    if (op == IR_POW) return fold_power(b, x, y);
    if (op == IR_MOD && is_float(y, 0)) return x; /* how shaders say that an axis does not repeat */
    if (op == IR_FNEG && ir_is_op(x, IR_FNEG)) return operand(x, 0);
    if ((op == IR_ABS || op == IR_SQUARE) && (ir_is_op(x, IR_FNEG) || ir_is_op(x, IR_ABS)))
        return ir_apply(b, op, x->def->args);
    if ((op == IR_MIN || op == IR_MAX) && x == y) return x;
    if (op == IR_MIX && (x == y || is_float(z, 0))) return x;
    if (op == IR_MIX && is_float(z, 1)) return y;
    /* What the formula gives, but a driver may make anything of its division by zero. */
    if (op == IR_SMOOTHSTEP && x == y) return IR(b, SELECT, IR(b, FLT, x, z), ir_float(b, 1), ir_float(b, 0));
    if (op == IR_LENGTH2 || op == IR_LENGTH3 || op == IR_LENGTH4) return fold_length(b, op, args);
    if (op == IR_AS_FLOAT && ir_is_op(x, IR_AS_INT)) return operand(x, 0);
    return NULL;
}

static ir_value *fold_integer(ir_builder *b, ir_op op, ir_value *x, ir_value *y) {
    if (op == IR_AS_INT) return ir_is_op(x, IR_AS_FLOAT) ? operand(x, 0) : NULL;
    if (!y) return NULL;
    bool shift = op == IR_SHL || op == IR_SHR || op == IR_SAR;
    if ((op == IR_IADD || op == IR_IOR || op == IR_IXOR || shift) && is_int(y, 0)) return x;
    if ((op == IR_IMUL || op == IR_SDIV || op == IR_UDIV) && is_int(y, 1)) return x;
    if ((op == IR_IMUL || op == IR_IAND) && is_int(y, 0)) return y;
    if ((op == IR_IMIN || op == IR_IMAX || op == IR_IAND || op == IR_IOR) && x == y) return x;
    if ((op == IR_ISUB || op == IR_IXOR) && x == y) return ir_int(b, 0);
    if (!ir_is_const(y)) return NULL;
    if (op == IR_ISUB) return IR(b, IADD, x, IR(b, ISUB, ir_int(b, 0), y));
    if ((op == IR_IADD || op == IR_IMUL) && ir_is_op(x, op) && ir_is_const(operand(x, 1))) {
        ir_value *both = ir_apply(b, op, (ir_value *[]){operand(x, 1), y});
        return ir_apply(b, op, (ir_value *[]){operand(x, 0), both});
    }
    /* (x + c) * k shares its product with x * k, which neighbouring cells of a hash have too. */
    if (op == IR_IMUL && ir_is_op(x, IR_IADD) && ir_is_const(operand(x, 1)))
        return IR(b, IADD, IR(b, IMUL, operand(x, 0), y), IR(b, IMUL, operand(x, 1), y));
    return NULL;
}

static bool chooses_constants(const ir_value *v) {
    return ir_is_op(v, IR_SELECT) && ir_is_const(operand(v, 1)) && ir_is_const(operand(v, 2));
}

static ir_value *fold_boolean(ir_builder *b, ir_op op, ir_value *x, ir_value *y) {
    if (op == IR_NOT) return ir_is_op(x, IR_NOT) ? operand(x, 0) : NULL;
    if (op == IR_AND || op == IR_OR) {
        int32_t decisive = op == IR_OR;
        if (is_int(y, decisive) || are_opposite(x, y)) return ir_bool(b, decisive);
        return ir_is_const(y) || x == y ? x : NULL;
    }
    if (op == IR_XOR && ir_is_const(y)) return is_int(y, 0) ? x : IR(b, NOT, x);
    if ((op == IR_XOR || op == IR_FLT || op == IR_ILT || op == IR_ULT || op == IR_IEQ) && x == y)
        return ir_bool(b, op == IR_IEQ);

    /* Comparing a choice between constants with a constant is the choice itself. */
    int side = chooses_constants(x) && ir_is_const(y) ? 0 : chooses_constants(y) && ir_is_const(x) ? 1 : -1;
    if (side < 0) return NULL;
    ir_value *choice = side ? y : x, *arms[2];
    for (int i = 0; i < 2; i++) {
        ir_value *pair[] = {x, y};
        pair[side] = operand(choice, i + 1);
        arms[i] = ir_apply(b, op, pair);
    }
    return IR(b, SELECT, operand(choice, 0), arms[0], arms[1]);
}

static ir_value *fold_select(ir_builder *b, ir_value *c, ir_value *x, ir_value *y) {
    if (ir_is_const(c)) return is_int(c, 0) ? y : x;
    if (x == y) return x;
    if (ir_is_op(c, IR_NOT)) return IR(b, SELECT, operand(c, 0), y, x);
    if (ir_is_op(x, IR_SELECT) && operand(x, 0) == c) return IR(b, SELECT, c, operand(x, 1), y);
    if (ir_is_op(y, IR_SELECT) && operand(y, 0) == c) return IR(b, SELECT, c, x, operand(y, 2));
    if (x->type != IR_BOOL) return NULL;
    if (x == c || is_int(x, 1)) return IR(b, OR, c, y);
    if (y == c || is_int(y, 0)) return IR(b, AND, c, x);
    if (is_int(x, 0)) return IR(b, AND, IR(b, NOT, c), y);
    if (is_int(y, 1)) return IR(b, OR, IR(b, NOT, c), x);
    return NULL;
}

ir_value *ir_fold(ir_builder *b, ir_op op, ir_value *const *args) {
    if (op == IR_SELECT) return fold_select(b, args[0], args[1], args[2]);

    char result = ir_ops[op].results[0];
    ir_value *all[IR_MAX_OPERANDS] = {0};
    ir_word words[IR_MAX_OPERANDS] = {0};
    bool constant = true;
    for (size_t i = 0; ir_ops[op].operands[i]; i++) {
        all[i] = args[i];
        if (ir_is_const(args[i])) words[i] = args[i]->def->bits;
        else constant = false;
    }
    if (constant) return ir_const(b, result == 'f' ? IR_F32 : result == 'i' ? IR_I32 : IR_BOOL, ir_eval(op, words));

    /* One order for operands that commute: constants last, and otherwise the older first. */
    ir_value *x = all[0], *y = all[1];
    if (y && commutes(op) && !ir_is_const(y) && (ir_is_const(x) || x->id > y->id))
        return ir_apply(b, op, (ir_value *[]){y, x, all[2]});

    if (result == 'f') return fold_float(b, op, all);
    return result == 'i' ? fold_integer(b, op, x, y) : fold_boolean(b, op, x, y);
}
