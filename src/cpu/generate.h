/* The code generator's state, for one function.
 *
 * A value whose lanes are all the same is one scalar; any other is a few vectors, and each instruction is generated
 * for one vector after another. A Boolean vector is a mask register with AVX-512, and elsewhere 0 or all ones in each
 * lane. Lanes that are not active compute on, with results that nothing uses. */
#ifndef CPU_GENERATE_H
#define CPU_GENERATE_H

#include <llvm-c/Core.h>

#include "cpu/compile.h"

/* In place of a vector's number: the scalar. */
enum { SCALAR = -1 };

typedef struct packet {
    LLVMValueRef scalar; /* NULL if the lanes can differ */
    LLVMValueRef vectors[CPU_MOST_VECTORS];
    bool is_number, is_not_negative; /* known never to be NaN; known never to be below zero */
    LLVMBasicBlockRef block;         /* for a plain uniform: where it was last read */
} packet;

typedef struct generator {
    arena *arena;
    const cpu_plan *plan;
    cpu_isa isa;
    int width, vectors;
    bool hurried;
    LLVMBasicBlockRef counted_block;
    int block_length, tested_reads;
    const uint8_t *varies;                           /* by id */
    packet *values;                                  /* by id */
    packet active;                                   /* at least one lane, wherever the code can loop or act */
    const ir_inst *waiting_stores[CPU_RECORD_WORDS]; /* the words of a record, which are stored together */
    int stores_to_come;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder, side_builder;
    LLVMValueRef function, runtime, uniforms, lanes;
    LLVMTypeRef i1, i32, i64, pointer;
} generator;

#define EACH_VECTOR(k, g) for (int(k) = 0; (k) < (g)->vectors; (k)++)

static inline LLVMBasicBlockRef gen_block(const generator *g) {
    return LLVMAppendBasicBlockInContext(g->context, g->function, "");
}

/* values.c */
LLVMTypeRef gen_type(const generator *g, ir_type type, int k);
LLVMValueRef gen_int(const generator *g, int64_t value, int k);
LLVMValueRef gen_float(const generator *g, float value, int k);
LLVMValueRef gen_splat(const generator *g, LLVMBuilderRef builder, LLVMValueRef scalar);
packet *gen_packet(generator *g, const ir_value *v);
LLVMValueRef gen_value(generator *g, const ir_value *v, int k);
packet gen_as(generator *g, const ir_value *v, bool varying);
packet gen_zero(const generator *g, ir_type type, bool varying);
LLVMValueRef gen_from_test(const generator *g, LLVMValueRef test);
LLVMValueRef gen_to_test(const generator *g, LLVMValueRef mask);
LLVMValueRef gen_select(const generator *g, LLVMValueRef mask, LLVMValueRef yes, LLVMValueRef no);
packet gen_blend(const generator *g, const packet *mask, const packet *yes, const packet *no);
LLVMValueRef gen_any(const generator *g, const packet *mask);

/* Calls an intrinsic or external function by its full name. */
LLVMValueRef gen_call(const generator *g, const char *name, LLVMTypeRef result, LLVMValueRef *args, unsigned count);

/* arithmetic.c, memory.c and flow.c each generate their kind of instruction. */
void gen_arithmetic(generator *g, const ir_inst *inst);
void gen_memory(generator *g, const ir_inst *inst);
void gen_region(generator *g, const ir_region *region);

/* memory.c: an address, a pointer field of the cpu_context, and a vector of integers at a pointer. */
LLVMValueRef gen_byte_at(const generator *g, LLVMValueRef base, uint64_t offset);
LLVMValueRef gen_field(const generator *g, size_t offset);
LLVMValueRef gen_load_vector(const generator *g, LLVMValueRef words, int k);

/* A uniform at a constant index is read in each block that uses it, mostly as part of the instruction that does.
 * Read once, hundreds of them would be live throughout a kernel, each spilled as a whole vector. */
static inline bool gen_is_plain_uniform(const ir_value *v) {
    return ir_is_op(v, IR_UNIFORM) && ir_is_const(v->def->args[0]);
}
void gen_read_uniform(generator *g, const ir_value *v);

void gen_zero_vars(generator *g);

/* meters.c: what a metered loop does before it, at the top of each trip, and after it. */
void gen_meter_start(const generator *g, const meter *m);
void gen_meter_trip(const generator *g, const meter *m);
void gen_meter_end(const generator *g, const meter *m);

/* function.c */
void gen_function(generator *g, const ir_func *func);
void gen_call_inst(generator *g, const ir_inst *inst);

#endif
