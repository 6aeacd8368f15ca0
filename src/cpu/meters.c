/* Counts the work of loops that might never end. It is all scalar, so beside the vectors it costs next to nothing. */
#include <stddef.h>

#include "cpu/generate.h"

static LLVMValueRef work_address(const generator *g) { return gen_byte_at(g, g->runtime, offsetof(cpu_context, work)); }

static void note_beginning(const generator *g, const meter *m, LLVMValueRef work) {
    uint64_t offset = (uint64_t)(m - g->plan->meters.items) * sizeof(uint64_t);
    LLVMBuildStore(g->builder, work, gen_byte_at(g, gen_field(g, offsetof(cpu_context, began)), offset));
}

void gen_meter_start(const generator *g, const meter *m) {
    if (m->outermost) LLVMBuildStore(g->builder, LLVMConstInt(g->i64, 1, false), work_address(g));
    note_beginning(g, m, LLVMBuildLoad2(g->builder, g->i64, work_address(g), ""));
}

void gen_meter_trip(const generator *g, const meter *m) {
    LLVMBuilderRef b = g->builder;
    LLVMValueRef before = LLVMBuildLoad2(b, g->i64, work_address(g), "");
    LLVMValueRef work = LLVMBuildAdd(b, before, LLVMConstInt(g->i64, m->charge, false), "");
    LLVMBuildStore(b, work, work_address(g));
    LLVMBasicBlockRef over = gen_block(g);
    LLVMBasicBlockRef within = gen_block(g);
    LLVMBuildCondBr(b, LLVMBuildICmp(b, LLVMIntULT, work, LLVMConstInt(g->i64, CPU_MOST_WORK, false), ""), within,
                    over);

    LLVMPositionBuilderAtEnd(b, over);
    LLVMTypeRef params[] = {g->pointer};
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(g->context), params, 1, false);
    LLVMBuildCall2(b, type, gen_field(g, offsetof(cpu_context, stop)), (LLVMValueRef[]){g->runtime}, 1, "");
    LLVMBuildUnreachable(b);
    LLVMPositionBuilderAtEnd(b, within);
}

void gen_meter_end(const generator *g, const meter *m) { note_beginning(g, m, LLVMConstNull(g->i64)); }
