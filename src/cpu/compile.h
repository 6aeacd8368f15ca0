/* From IR to object code, for this processor or another. */
#ifndef CPU_COMPILE_H
#define CPU_COMPILE_H

#include "base/pool.h"
#include "cpu/abi.h"
#include "ir/build.h"
#include "pass/meter.h"

typedef enum cpu_isa { CPU_SSE, CPU_AVX2, CPU_AVX512, CPU_NEON } cpu_isa;

typedef struct cpu_target {
    cpu_isa isa;
    int width; /* lanes in a vector */
    bool has_fma;
    char triple[64], processor[64], features[4096]; /* as LLVM names them */
} cpu_target;

/* target.c. `vector_bits` of 0 takes the widest that this processor has. */
bool cpu_host_target(cpu_target *target, int vector_bits, zs_error *error);

/* The least processor that has an instruction set. */
cpu_target cpu_generic_target(cpu_isa isa);

const char *cpu_isa_name(cpu_isa isa);

/* How a kernel and all that it calls are compiled. */
typedef struct cpu_style {
    int vectors; /* in a packet */
    bool hurried;
} cpu_style;

/* One function in one style: what LLVM compiles at a time. */
typedef struct cpu_unit {
    const ir_func *func;
    cpu_style style;
} cpu_unit;

/* How a module will run. */
typedef struct cpu_plan {
    const ir_module *module;
    const cpu_target *target;
    ir_func_list funcs;
    cpu_style *styles; /* by kernel */
    LIST(cpu_unit) units;
    uint8_t **varies;      /* by function, then by value: whether its lanes can differ */
    bool *takes_mask;      /* by function */
    uint64_t *var_offsets; /* in entries, by variable; those that start at zero come first */
    uint64_t zeroed_entries, var_entries;
    meter_list meters;
} cpu_plan;

/* plan.c: lowers the module to the opcodes that the processor has, and plans it. Fails through its arena. */
cpu_plan cpu_make_plan(ir_module *m, const cpu_target *target, int vectors);

/* width.c: what runs a kernel fastest, at a bearable cost in compile time. */
cpu_style cpu_choose_style(const cpu_plan *plan, ir_func *kernel);

/* peephole.c: an opcode in fewer or cheaper instructions that give the same bits, or NULL. */
ir_value *cpu_peephole(ir_builder *b, ir_op op, ir_value *const *args);

/* math.c: an opcode as polynomials and bit operations, or NULL if it is none of those. */
ir_value *cpu_expand_math(ir_builder *b, ir_op op, ir_value *const *args);

typedef struct cpu_object {
    const char *bytes;
    size_t size;
} cpu_object;

/* object.c: one relocatable object for each of the plan's units, compiled in parallel. Kernel n is a cpu_kernel
 * named "kernel" and n. Fails through the module's arena, which also holds the result. */
cpu_object *cpu_compile_objects(const cpu_plan *plan, pool *threads);

/* jit.c: loads the objects into this process, and fills in `kernels`. They last until cpu_unload(). */
typedef struct cpu_jit cpu_jit;
cpu_jit *cpu_load(const cpu_plan *plan, const cpu_object *objects, cpu_kernel **kernels, zs_error *error);
void cpu_unload(cpu_jit *jit);

#endif
