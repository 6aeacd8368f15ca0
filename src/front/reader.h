/* Reading SPIR-V into IR: what read.c (functions), read_flow.c, read_memory.c, read_values.c and read_builtins.c share.
 */
#ifndef FRONT_READER_H
#define FRONT_READER_H

#include "front/spirv.h"
#include "front/unit.h"
#include "ir/build.h"

typedef struct storage storage;

typedef struct pointer {
    storage *storage;
    uint32_t leaf;
    ir_value *index; /* which of the things pointed to, in each leaf; for a uniform or resource, which word */
} pointer;

/* What a SPIR-V id has become. */
typedef struct operand {
    ir_value **scalars;
    const ir_word *words;  /* of a constant */
    ir_value **factors[2]; /* of a product, for a sum to fuse with */
    pointer pointer;
    const function_note *note;
    ir_func *func;
    int call_depth; /* of the longest chain of calls from this function */
    bool discards;  /* it may, or a function that it calls */
} operand;

typedef struct reader {
    arena *arena;
    const front_unit *unit;
    const spirv_id *ids;
    ir_module *module;
    ir_builder *b;
    operand *operands;
    place place; /* of the instruction in hand */
    uint64_t scalars_made;
    uint32_t discarding_calls; /* read so far */
} reader;

static inline const spirv_type *type_of(const reader *r, uint32_t id) { return r->ids[id].type; }

/* read.c */
void move_to(reader *r, const spirv_inst *inst);
void read_instruction(reader *r, const spirv_inst *inst);
_Noreturn void fail_unsupported(const reader *r);

/* read_flow.c: reads the blocks from `entry` on, and gives the value that they return. */
ir_value **read_body(reader *r, const spirv_inst *entry, const spirv_type *return_type);

/* read_memory.c */
void declare_uniform(reader *r, uint32_t id);
void read_access_chain(reader *r, const spirv_inst *inst);
void read_load(reader *r, const spirv_inst *inst);
void read_store(reader *r, const spirv_inst *inst);
void read_atomic_add(reader *r, const spirv_inst *inst);
ir_value **load_value(reader *r, uint32_t pointer_id);
void store_value(reader *r, uint32_t pointer_id, ir_value *const *scalars);
ir_var *discarded_flag(reader *r);

/* read_values.c */
void spend_scalars(reader *r, uint32_t count);
ir_value **new_scalars(reader *r, uint32_t count);
ir_value **zeros(reader *r, const spirv_type *type);
ir_value **scalars_of(reader *r, uint32_t id);
ir_value **addresses_of(reader *r, ir_value *values, uint32_t count);
ir_value *index_of(reader *r, uint32_t id);
ir_value *dot_product(ir_builder *b, ir_value *const *x, uint32_t x_stride, ir_value *const *y, uint32_t count);

/* The scalars of an instruction that only computes. */
ir_value **read_value(reader *r, const spirv_inst *inst);

/* read_builtins.c: the same for one of GLSL's built-in functions. */
ir_value **read_builtin(reader *r, const spirv_inst *inst);

#endif
