/* Arithmetic opcodes as LLVM instructions, with the meanings of ir/eval.c. */
#include <assert.h>
#include <math.h>
#include <string.h>

#include "cpu/generate.h"

/* An intrinsic whose operands and result have one type. */
static LLVMValueRef intrinsic(const generator *g, const char *name, LLVMValueRef *args, unsigned count) {
    LLVMTypeRef type = LLVMTypeOf(args[0]);
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(g->module, LLVMLookupIntrinsicID(name, strlen(name)), &type, 1);
    return LLVMBuildCall2(g->builder, LLVMGlobalGetValueType(callee), callee, args, count, "");
}

/* x86's own minimum and maximum give their second operand if either is NaN. */
static LLVMValueRef x86_extreme(const generator *g, bool maximum, LLVMValueRef x, LLVMValueRef y) {
    static const char *const names[][2] = {
        [CPU_SSE] = {"llvm.x86.sse.min.ps", "llvm.x86.sse.max.ps"},
        [CPU_AVX2] = {"llvm.x86.avx.min.ps.256", "llvm.x86.avx.max.ps.256"},
        [CPU_AVX512] = {"llvm.x86.avx512.min.ps.512", "llvm.x86.avx512.max.ps.512"},
    };
    LLVMValueRef args[] = {x, y, gen_int(g, 4 /* the present rounding */, SCALAR)};
    return gen_call(g, names[g->isa][maximum], LLVMTypeOf(x), args, g->isa == CPU_AVX512 ? 3 : 2);
}

static bool extreme_is_never_nan(const generator *g, int k) {
    return k != SCALAR && (g->isa == CPU_SSE || g->isa == CPU_AVX2);
}

static LLVMValueRef extreme(generator *g, const ir_inst *inst, LLVMValueRef *x, int k) {
    bool maximum = inst->op == IR_MAX;
    if (k == SCALAR || g->isa == CPU_NEON) return intrinsic(g, maximum ? "llvm.maxnum" : "llvm.minnum", x, 2);
    if (gen_packet(g, inst->args[1])->is_number) return x86_extreme(g, maximum, x[0], x[1]);
    if (gen_packet(g, inst->args[0])->is_number) return x86_extreme(g, maximum, x[1], x[0]);
    if (g->isa == CPU_AVX512) {
        LLVMValueRef every_lane = LLVMConstAllOnes(LLVMInt16TypeInContext(g->context));
        LLVMValueRef args[] = {x[0], x[1], gen_int(g, 4 + maximum, SCALAR), x[0], every_lane, gen_int(g, 4, SCALAR)};
        return gen_call(g, "llvm.x86.avx512.mask.range.ps.512", LLVMTypeOf(x[0]), args, COUNT_OF(args));
    }
    /* One operand first loses its NaN: the older, which is likely to be ready sooner. */
    return x86_extreme(g, maximum, x[1],
                       x86_extreme(g, maximum, x[0], gen_float(g, maximum ? -INFINITY : INFINITY, k)));
}

static LLVMValueRef compare(const generator *g, LLVMRealPredicate predicate, LLVMValueRef x, LLVMValueRef y) {
    return gen_from_test(g, LLVMBuildFCmp(g->builder, predicate, x, y, ""));
}

static LLVMValueRef compare_ints(const generator *g, LLVMIntPredicate predicate, const LLVMValueRef *x) {
    return gen_from_test(g, LLVMBuildICmp(g->builder, predicate, x[0], x[1], ""));
}

static LLVMValueRef to_integer(const generator *g, LLVMValueRef x, bool is_signed, int k) {
    LLVMBuilderRef b = g->builder;
    LLVMTypeRef type = gen_type(g, IR_I32, k);
    LLVMValueRef raw = LLVMBuildFreeze(b, LLVMBuildCast(b, is_signed ? LLVMFPToSI : LLVMFPToUI, x, type, ""), "");
    /* Both x86 and Arm give the least integer for anything below it. */
    LLVMValueRef valid = is_signed ? compare(g, LLVMRealORD, x, x) : compare(g, LLVMRealOGT, x, gen_float(g, 0, k));
    LLVMValueRef over = compare(g, LLVMRealOGE, x, gen_float(g, is_signed ? 0x1p31F : 0x1p32F, k));
    LLVMValueRef bounded = gen_select(g, over, gen_int(g, is_signed ? INT32_MAX : UINT32_MAX, k), raw);
    return gen_select(g, valid, bounded, gen_int(g, 0, k));
}

/* No vector unit divides integers, but doubles hold them and their quotients exactly enough. */
static LLVMValueRef quotient(const generator *g, const LLVMValueRef *x, bool is_signed, int k) {
    LLVMBuilderRef b = g->builder;
    LLVMTypeRef real = LLVMDoubleTypeInContext(g->context), wide = g->i64;
    LLVMValueRef rounder = LLVMConstReal(real, 0x1.8p52);
    if (k != SCALAR) {
        rounder = gen_splat(g, b, rounder);
        real = LLVMTypeOf(rounder);
        wide = LLVMVectorType(wide, (unsigned)g->width);
    }
    LLVMOpcode convert = is_signed ? LLVMSIToFP : LLVMUIToFP;
    LLVMValueRef ratio =
        LLVMBuildFDiv(b, LLVMBuildCast(b, convert, x[0], real, ""), LLVMBuildCast(b, convert, x[1], real, ""), "");
    LLVMValueRef shifted = LLVMBuildFAdd(b, intrinsic(g, "llvm.trunc", &ratio, 1), rounder, "");
    return LLVMBuildTrunc(b, LLVMBuildBitCast(b, shifted, wide, ""), gen_type(g, IR_I32, k), "");
}

static LLVMValueRef divide(const generator *g, const ir_inst *inst, const LLVMValueRef *x, int k) {
    LLVMBuilderRef b = g->builder;
    bool is_signed = inst->op == IR_SDIV || inst->op == IR_SREM, remainder = inst->op >= IR_SREM;
    if (ir_is_const(inst->args[1]) && inst->args[1]->def->bits.i > 0) {
        LLVMOpcode opcode = remainder ? (is_signed ? LLVMSRem : LLVMURem) : (is_signed ? LLVMSDiv : LLVMUDiv);
        return LLVMBuildBinOp(b, opcode, x[0], x[1], "");
    }
    LLVMValueRef result = quotient(g, x, is_signed, k), zero = gen_int(g, 0, k);
    if (remainder) result = LLVMBuildSub(b, x[0], LLVMBuildMul(b, result, x[1], ""), "");
    return LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntEQ, x[1], zero, ""), zero, result, "");
}

static LLVMValueRef shift(const generator *g, LLVMOpcode opcode, const LLVMValueRef *x, int k) {
    return LLVMBuildBinOp(g->builder, opcode, x[0], LLVMBuildAnd(g->builder, x[1], gen_int(g, 31, k), ""), "");
}

static LLVMValueRef fused(const generator *g, LLVMValueRef *x) {
    if (g->plan->target->has_fma) return intrinsic(g, "llvm.fma", x, 3);
    return LLVMBuildFAdd(g->builder, LLVMBuildFMul(g->builder, x[0], x[1], ""), x[2], "");
}

/* Flipping this bit of a lane's number crosses its 2x2 block. */
static LLVMValueRef difference(const generator *g, LLVMValueRef x, int bit, int k) {
    if (k == SCALAR) return gen_float(g, 0, k);
    LLVMValueRef sides[2], order[16];
    for (int odd = 0; odd < 2; odd++) {
        for (int i = 0; i < g->width; i++) order[i] = gen_int(g, odd ? i | bit : i & ~bit, SCALAR);
        sides[odd] = LLVMBuildShuffleVector(g->builder, x, x, LLVMConstVector(order, (unsigned)g->width), "");
    }
    return LLVMBuildFSub(g->builder, sides[1], sides[0], "");
}

static LLVMValueRef compute(generator *g, const ir_inst *inst, int k) {
    LLVMBuilderRef b = g->builder;
    LLVMValueRef x[IR_MAX_OPERANDS] = {0};
    for (uint32_t i = 0; i < inst->arg_count; i++) x[i] = gen_value(g, inst->args[i], k);
    switch (inst->op) {
    case IR_FADD: return LLVMBuildFAdd(b, x[0], x[1], "");
    case IR_FSUB: return LLVMBuildFSub(b, x[0], x[1], "");
    case IR_FMUL: return LLVMBuildFMul(b, x[0], x[1], "");
    case IR_FDIV: return LLVMBuildFDiv(b, x[0], x[1], "");
    case IR_FMA: return fused(g, x);
    case IR_FNEG: return LLVMBuildFNeg(b, x[0], "");
    case IR_ABS: return intrinsic(g, "llvm.fabs", x, 1);
    case IR_SQUARE: return LLVMBuildFMul(b, x[0], x[0], "");
    case IR_FLOOR: return intrinsic(g, "llvm.floor", x, 1);
    case IR_TRUNC: return intrinsic(g, "llvm.trunc", x, 1);
    case IR_ROUND: return intrinsic(g, "llvm.rint", x, 1);
    case IR_SQRT: return intrinsic(g, "llvm.sqrt", x, 1);
    case IR_MIN:
    case IR_MAX: return extreme(g, inst, x, k);
    case IR_FLT: return compare(g, LLVMRealOLT, x[0], x[1]);
    case IR_FLE: return compare(g, LLVMRealOLE, x[0], x[1]);
    case IR_FEQ: return compare(g, LLVMRealOEQ, x[0], x[1]);
    case IR_ILT: return compare_ints(g, LLVMIntSLT, x);
    case IR_ULT: return compare_ints(g, LLVMIntULT, x);
    case IR_IEQ: return compare_ints(g, LLVMIntEQ, x);
    case IR_NOT: return LLVMBuildNot(b, x[0], "");
    case IR_AND:
    case IR_IAND: return LLVMBuildAnd(b, x[0], x[1], "");
    case IR_OR:
    case IR_IOR: return LLVMBuildOr(b, x[0], x[1], "");
    case IR_XOR:
    case IR_IXOR: return LLVMBuildXor(b, x[0], x[1], "");
    case IR_SELECT: return gen_select(g, x[0], x[1], x[2]);
    case IR_IADD: return LLVMBuildAdd(b, x[0], x[1], "");
    case IR_ISUB: return LLVMBuildSub(b, x[0], x[1], "");
    case IR_IMUL: return LLVMBuildMul(b, x[0], x[1], "");
    case IR_SDIV:
    case IR_UDIV:
    case IR_SREM:
    case IR_UREM: return divide(g, inst, x, k);
    case IR_IMIN: return intrinsic(g, "llvm.smin", x, 2);
    case IR_IMAX: return intrinsic(g, "llvm.smax", x, 2);
    case IR_SHL: return shift(g, LLVMShl, x, k);
    case IR_SHR: return shift(g, LLVMLShr, x, k);
    case IR_SAR: return shift(g, LLVMAShr, x, k);
    case IR_I2F: return LLVMBuildSIToFP(b, x[0], gen_type(g, IR_F32, k), "");
    case IR_U2F: return LLVMBuildUIToFP(b, x[0], gen_type(g, IR_F32, k), "");
    case IR_F2I:
    case IR_F2U: return to_integer(g, x[0], inst->op == IR_F2I, k);
    case IR_AS_INT:
    case IR_AS_FLOAT: return LLVMBuildBitCast(b, x[0], gen_type(g, inst->results->type, k), "");
    case IR_DDX: return difference(g, x[0], 1, k);
    case IR_DDY:
        return difference(g, x[0], 2, k);

        /* clang-format off */
    /* Expanded by plan.c. */
    case IR_FRACT: case IR_MOD: case IR_CLAMP: case IR_MIX: case IR_SMOOTHSTEP: case IR_RSQRT: case IR_LENGTH2:
    case IR_LENGTH3: case IR_LENGTH4: case IR_EXP2: case IR_LOG2: case IR_POW: case IR_SIN: case IR_COS: case IR_TAN:
    case IR_ASIN: case IR_ACOS: case IR_ATAN2:
    /* Not arithmetic. */
    case IR_CONST: case IR_UNIFORM: case IR_TABLE: case IR_GET: case IR_SET: case IR_CLEAR: case IR_LOAD:
    case IR_STORE: case IR_ATOMIC_ADD: case IR_GREATEST: case IR_IF: case IR_LOOP: case IR_EXIT_IF: case IR_CALL: case IR_SEED:
    case IR_GRADIENT: case IR_SERIES: case IR_SPAN: case IR_BOUNDS: break;
        /* clang-format on */
    }
    assert(!"no instruction for this opcode");
    return NULL;
}

/* Knowing that an operand is never NaN makes MIN and MAX one instruction. */
static void note_range(generator *g, const ir_inst *inst, packet *result, int k) {
    static const packet none = {0};
    const packet *x = gen_packet(g, inst->args[0]), *y = inst->arg_count > 1 ? gen_packet(g, inst->args[1]) : &none;
    const packet *z = inst->arg_count > 2 ? gen_packet(g, inst->args[2]) : &none;
    bool by_constant = y != &none && ir_is_const(inst->args[1]) && isnormal(inst->args[1]->def->bits.f);
    ir_op op = inst->op;
    if (op == IR_MIN || op == IR_MAX) result->is_number = x->is_number || y->is_number || extreme_is_never_nan(g, k);
    if (op == IR_I2F || op == IR_U2F) result->is_number = true;
    if (op == IR_FNEG || op == IR_FLOOR) result->is_number = x->is_number;
    if (op == IR_FADD || op == IR_FMUL || op == IR_FDIV) result->is_number = x->is_number && by_constant;
    if (op == IR_SELECT) result->is_number = y->is_number && z->is_number;
    if (op == IR_ABS || op == IR_SQUARE) result->is_not_negative = x->is_number;
    if (op == IR_SQRT) result->is_not_negative = x->is_not_negative;
    if (op == IR_FMA) result->is_not_negative = x == y && x->is_number && z->is_not_negative;
    result->is_number |= result->is_not_negative;
}

void gen_arithmetic(generator *g, const ir_inst *inst) {
    packet *result = &g->values[inst->results->id];
    bool varying = g->varies[inst->results->id];
    if (!varying) result->scalar = compute(g, inst, SCALAR);
    else
        EACH_VECTOR (k, g) result->vectors[k] = compute(g, inst, k);
    note_range(g, inst, result, varying ? 0 : SCALAR);
}
