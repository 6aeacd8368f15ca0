/* What memory.c and records.c share. */
#ifndef CPU_MEMORY_H
#define CPU_MEMORY_H

#include "cpu/generate.h"

/* Words that all lanes share, and the index of the last. */
typedef struct cpu_resource {
    LLVMValueRef words, last;
} cpu_resource;

/* An index as root + offset. */
typedef struct split_index {
    const ir_value *root;
    uint32_t offset;
} split_index;

/* The lanes of one vector lie in a block, 2 or 4 wide. A picture's rows there are runs of consecutive words. */
typedef struct lane_rows {
    int length;
    int32_t x[16], y[16];
    int lanes[4][4]; /* by row and column */
} lane_rows;

split_index gen_split_index(const ir_value *index);
lane_rows gen_lane_rows(const generator *g);
LLVMValueRef gen_word_at(const generator *g, LLVMValueRef base, LLVMValueRef index);
LLVMValueRef gen_load(const generator *g, LLVMTypeRef type, LLVMValueRef address);
void gen_store(const generator *g, LLVMValueRef value, LLVMValueRef address);
LLVMValueRef gen_shuffle(const generator *g, LLVMValueRef low, LLVMValueRef high, const int *order, int count);

/* A vector of words: one for each index, or two if there are half as many indices. */
LLVMValueRef gen_gather(const generator *g, LLVMValueRef base, LLVMValueRef index);

/* A field of the function's own cpu_lanes. */
LLVMValueRef gen_lanes_field(generator *g, size_t offset);

/* Whether every lane has the same index; and if so, the word `offset` after it, in every lane. */
LLVMValueRef gen_lanes_agree(generator *g, const ir_value *index);
LLVMValueRef gen_load_shared(const generator *g, cpu_resource resource, LLVMValueRef index, int offset);

/* A STORE, a lane at a time. */
void gen_scatter(generator *g, const ir_inst *store, cpu_resource resource);

/* records.c: false, with nothing generated, unless the instruction is a word of a record. */
bool gen_load_record(generator *g, const ir_inst *load, cpu_resource resource);
bool gen_store_record(generator *g, const ir_inst *store, cpu_resource resource);

#endif
