/* Seeded random functions. No value is ever NaN, which neither bounds nor derivatives describe. */
#include "random_function.h"

#include "support/test.h"

typedef struct author {
    ir_builder b;
    uint64_t seed;
    bool whole_numbers;
    LIST(ir_value *) values;
} author;

static ir_value *pick(author *w) {
    if (random_below(&w->seed, 6) == 0) return ir_float(&w->b, random_between(&w->seed, -2, 2));
    uint32_t count = (uint32_t)w->values.count, first = random_below(&w->seed, count),
             second = random_below(&w->seed, count);
    return w->values.items[MAX(first, second)];
}

static ir_value *positive(author *w) { return IR(&w->b, FADD, IR(&w->b, ABS, pick(w)), ir_float(&w->b, 0.3F)); }
static ir_value *within(author *w, float size) {
    return IR(&w->b, CLAMP, pick(w), ir_float(&w->b, -size), ir_float(&w->b, size));
}

static ir_value *condition(author *w) {
    ir_value *x = pick(w), *y = pick(w), *z = pick(w), *less = IR(&w->b, FLT, x, y);
    static const ir_op joins[] = {IR_AND, IR_OR, IR_XOR};
    uint32_t join = random_below(&w->seed, 6);
    return join < 3 ? ir_apply(&w->b, joins[join], (ir_value *[]){less, IR(&w->b, NOT, IR(&w->b, FLE, y, z))}) : less;
}

static ir_value *through_integers(author *w) {
    static const ir_op ops[] = {IR_IADD, IR_ISUB, IR_IMUL, IR_SDIV, IR_UDIV, IR_SREM, IR_UREM, IR_IMIN,
                                IR_IMAX, IR_IAND, IR_IOR,  IR_IXOR, IR_SHL,  IR_SHR,  IR_SAR};
    ir_builder *b = &w->b;
    ir_value *x = IR(b, F2I, IR(b, FMUL, pick(w), ir_float(b, 4))), *y = IR(b, F2U, pick(w));
    for (int i = 0; i < 2; i++) {
        ir_value *other = random_below(&w->seed, 3) ? ir_int(b, (int32_t)random_below(&w->seed, 12) - 2) : y;
        x = ir_apply(b, ops[random_below(&w->seed, COUNT_OF(ops))], (ir_value *[]){x, other});
    }
    ir_value *test = random_below(&w->seed, 2) ? IR(b, ULT, x, y) : IR(b, IEQ, x, y);
    return IR(b, MIN, IR(b, SELECT, test, IR(b, U2F, x), IR(b, I2F, x)), ir_float(b, 50));
}

static ir_value *smooth_minimum(author *w) {
    ir_builder *b = &w->b;
    ir_value *x = pick(w), *y = pick(w), *k = ir_float(b, 0.7F), *one = ir_float(b, 1), *half = ir_float(b, 0.5F);
    ir_value *h = IR(b, CLAMP, IR(b, FMA, IR(b, FDIV, IR(b, FSUB, y, x), k), half, half), ir_float(b, 0), one);
    /* Beyond a depth of 1 it is no blend, since it falls as an operand rises. */
    ir_value *depth = ir_float(b, random_below(&w->seed, 3) ? -0.7F : -5);
    return IR(b, FMA, IR(b, FMUL, h, depth), IR(b, FSUB, one, h), IR(b, MIX, y, x, h));
}

static ir_value *expression(author *w) {
    static const ir_op any[] = {IR_FADD,   IR_FSUB,  IR_FMUL,    IR_FMA,     IR_FNEG,    IR_ABS,
                                IR_SQUARE, IR_MIN,   IR_MAX,     IR_CLAMP,   IR_MIX,     IR_SIN,
                                IR_COS,    IR_ATAN2, IR_LENGTH2, IR_LENGTH3, IR_LENGTH4, IR_FRACT};
    static const ir_op of_positives[] = {IR_SQRT, IR_RSQRT, IR_LOG2}, of_small[] = {IR_ASIN, IR_ACOS, IR_TAN, IR_EXP2};
    static const ir_op stepping[] = {IR_FLOOR, IR_TRUNC, IR_ROUND};
    ir_builder *b = &w->b;
    ir_value *x[IR_MAX_OPERANDS];
    for (int i = 0; i < IR_MAX_OPERANDS; i++) x[i] = pick(w);
    switch (random_below(&w->seed, w->whole_numbers ? 20 : 17)) {
    case 0: x[0] = positive(w); return ir_apply(b, of_positives[random_below(&w->seed, COUNT_OF(of_positives))], x);
    case 1: x[0] = within(w, 0.95F); return ir_apply(b, of_small[random_below(&w->seed, COUNT_OF(of_small))], x);
    case 2: return IR(b, FDIV, x[0], positive(w));
    case 3: return IR(b, MOD, x[0], random_below(&w->seed, 2) ? positive(w) : ir_float(b, 1.3F));
    case 4: x[0] = positive(w); return IR(b, POW, x[0], within(w, 2));
    case 5: return IR(b, SMOOTHSTEP, x[0], IR(b, FADD, x[0], positive(w)), x[1]);
    case 6: return IR(b, SELECT, condition(w), x[0], x[1]);
    case 7: return smooth_minimum(w);
    case 17: return ir_apply(b, stepping[random_below(&w->seed, COUNT_OF(stepping))], x);
    case 18:
    case 19: return through_integers(w);
    default: return ir_apply(b, any[random_below(&w->seed, COUNT_OF(any))], x);
    }
}

static ir_value *block(author *w, int statements, int depth);

static ir_value *branch(author *w, int depth) {
    ir_if(&w->b, condition(w));
    ir_else(&w->b, (ir_value *[]){block(w, 3, depth)}, 1);
    return ir_end_if(&w->b, (ir_value *[]){block(w, 2, depth)}, 1);
}

static ir_value *loop(author *w, int depth) {
    ir_builder *b = &w->b;
    ir_value *carried = ir_loop(b, (ir_value *[]){pick(w), ir_int(b, 0)}, 2);
    PUSH(b->module->arena, w->values, &carried[0]);
    ir_exit_if(b, IR(b, IEQ, &carried[1], ir_int(b, 1 + (int32_t)random_below(&w->seed, 4))), &carried, 1);
    ir_value *next = IR(b, CLAMP, block(w, 3, depth), ir_float(b, -9), ir_float(b, 9));
    if (random_below(&w->seed, 3)) ir_exit_if(b, IR(b, FLT, next, pick(w)), &next, 1);
    w->values.count--;
    return ir_end_loop(b, (ir_value *[]){next, IR(b, IADD, &carried[1], ir_int(b, 1))});
}

static ir_value *block(author *w, int statements, int depth) {
    size_t outer = w->values.count;
    for (int i = 0; i < statements; i++) {
        uint32_t kind = depth ? random_below(&w->seed, 8) : 7;
        PUSH(w->b.module->arena, w->values,
             kind == 0   ? branch(w, depth - 1)
             : kind == 1 ? loop(w, depth - 1)
                         : expression(w));
    }
    ir_value *result = IR(&w->b, FADD, w->values.items[w->values.count - 1], w->values.items[w->values.count - 2]);
    w->values.count = outer;
    return result;
}

ir_func *random_function(ir_module *m, uint64_t seed, bool whole_numbers) {
    author w = {.seed = seed * 0x9E3779B97F4A7C15U, .whole_numbers = whole_numbers};
    ir_value *p = ir_begin(&w.b, m, ir_func_new(m, "random"), (ir_type[]){IR_F32, IR_F32, IR_F32}, 3);
    for (int i = 0; i < 3; i++) PUSH(m->arena, w.values, &p[i]);
    ir_finish(&w.b, (ir_value *[]){block(&w, 5, 2)}, 1);
    return w.b.func;
}
