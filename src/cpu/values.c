/* Scalars, vectors and masks. */
#include "cpu/generate.h"

LLVMTypeRef gen_type(const generator *g, ir_type type, int k) {
    bool one_bit = type == IR_BOOL && (k == SCALAR || g->isa == CPU_AVX512);
    LLVMTypeRef lane = type == IR_F32 ? LLVMFloatTypeInContext(g->context) : one_bit ? g->i1 : g->i32;
    return k == SCALAR ? lane : LLVMVectorType(lane, (unsigned)g->width);
}

LLVMValueRef gen_splat(const generator *g, LLVMBuilderRef builder, LLVMValueRef scalar) {
    if (LLVMTypeOf(scalar) == g->i1 && g->isa != CPU_AVX512) scalar = LLVMBuildSExt(builder, scalar, g->i32, "");
    LLVMValueRef none = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(scalar), (unsigned)g->width));
    LLVMValueRef first = LLVMBuildInsertElement(builder, none, scalar, LLVMConstNull(g->i32), "");
    return LLVMBuildShuffleVector(builder, first, none, LLVMConstNull(gen_type(g, IR_I32, 0)), "");
}

LLVMValueRef gen_int(const generator *g, int64_t value, int k) {
    LLVMValueRef scalar = LLVMConstInt(g->i32, (uint32_t)value, false);
    return k == SCALAR ? scalar : gen_splat(g, g->builder, scalar);
}

LLVMValueRef gen_float(const generator *g, float value, int k) {
    return LLVMConstBitCast(gen_int(g, (ir_word){.f = value}.u, k), gen_type(g, IR_F32, k));
}

packet *gen_packet(generator *g, const ir_value *v) {
    packet *p = &g->values[v->id];
    if (gen_is_plain_uniform(v) && p->block != LLVMGetInsertBlock(g->builder)) gen_read_uniform(g, v);
    if (!ir_is_const(v) || p->scalar) return p;
    ir_word bits = v->def->bits;
    p->scalar =
        v->type == IR_F32 ? gen_float(g, bits.f, SCALAR) : LLVMConstInt(gen_type(g, v->type, SCALAR), bits.u, 0);
    p->is_number = !__builtin_isnan(bits.f);
    p->is_not_negative = bits.f >= 0;
    return p;
}

/* A scalar is widened once, just after its definition, so that the vector is visible wherever the scalar is. */
static LLVMValueRef widen(const generator *g, LLVMValueRef scalar) {
    bool in_block = LLVMIsAInstruction(scalar);
    LLVMBasicBlockRef block = in_block ? LLVMGetInstructionParent(scalar) : LLVMGetEntryBasicBlock(g->function);
    LLVMValueRef next = in_block ? LLVMGetNextInstruction(scalar) : LLVMGetFirstInstruction(block);
    while (next && LLVMIsAPHINode(next)) next = LLVMGetNextInstruction(next);
    LLVMPositionBuilder(g->side_builder, block, next);
    return gen_splat(g, g->side_builder, scalar);
}

LLVMValueRef gen_value(generator *g, const ir_value *v, int k) {
    packet *p = gen_packet(g, v);
    if (k == SCALAR) return p->scalar;
    if (!p->vectors[0]) {
        LLVMValueRef wide = widen(g, p->scalar);
        EACH_VECTOR (i, g) p->vectors[i] = wide;
    }
    return p->vectors[k];
}

packet gen_as(generator *g, const ir_value *v, bool varying) {
    packet p = {0};
    if (!varying) p.scalar = gen_value(g, v, SCALAR);
    else
        EACH_VECTOR (k, g) p.vectors[k] = gen_value(g, v, k);
    return p;
}

packet gen_zero(const generator *g, ir_type type, bool varying) {
    packet p = {0};
    if (!varying) p.scalar = LLVMConstNull(gen_type(g, type, SCALAR));
    else
        EACH_VECTOR (k, g) p.vectors[k] = LLVMConstNull(gen_type(g, type, k));
    return p;
}

/* A "test" is LLVM's own form of a condition, one bit a lane. */
LLVMValueRef gen_from_test(const generator *g, LLVMValueRef test) {
    return LLVMTypeOf(test) == g->i1 ? test : LLVMBuildSExtOrBitCast(g->builder, test, gen_type(g, IR_BOOL, 0), "");
}

LLVMValueRef gen_to_test(const generator *g, LLVMValueRef mask) {
    if (LLVMTypeOf(mask) == g->i1 || g->isa == CPU_AVX512) return mask;
    if (LLVMIsASExtInst(mask) && LLVMGetInstructionParent(mask) == LLVMGetInsertBlock(g->builder))
        return LLVMGetOperand(mask, 0);
    return LLVMBuildICmp(g->builder, LLVMIntSLT, mask, LLVMConstNull(LLVMTypeOf(mask)), "");
}

LLVMValueRef gen_select(const generator *g, LLVMValueRef mask, LLVMValueRef yes, LLVMValueRef no) {
    return LLVMBuildSelect(g->builder, gen_to_test(g, mask), yes, no, "");
}

packet gen_blend(const generator *g, const packet *mask, const packet *yes, const packet *no) {
    packet p = {0};
    EACH_VECTOR (k, g) p.vectors[k] = gen_select(g, mask->vectors[k], yes->vectors[k], no->vectors[k]);
    return p;
}

LLVMValueRef gen_any(const generator *g, const packet *mask) {
    packet all = *mask;
    for (int half = g->vectors / 2; half; half /= 2)
        for (int k = 0; k < half; k++)
            all.vectors[k] = LLVMBuildOr(g->builder, all.vectors[k], all.vectors[k + half], "");
    LLVMTypeRef bits = LLVMIntTypeInContext(g->context, (unsigned)g->width);
    LLVMValueRef packed = LLVMBuildBitCast(g->builder, gen_to_test(g, all.vectors[0]), bits, "");
    return LLVMBuildICmp(g->builder, LLVMIntNE, packed, LLVMConstNull(bits), "");
}

LLVMValueRef gen_call(const generator *g, const char *name, LLVMTypeRef result, LLVMValueRef *args, unsigned count) {
    LLVMValueRef callee = LLVMGetNamedFunction(g->module, name);
    if (!callee) {
        LLVMTypeRef *types = NEW_ARRAY(g->arena, LLVMTypeRef, count);
        for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(args[i]);
        callee = LLVMAddFunction(g->module, name, LLVMFunctionType(result, types, count, false));
    }
    return LLVMBuildCall2(g->builder, LLVMGlobalGetValueType(callee), callee, args, count, "");
}
