/* Copies code through a builder. A pass is a copy whose hook treats some instructions differently. */
#ifndef IR_REWRITE_H
#define IR_REWRITE_H

#include "ir/build.h"

typedef struct ir_rewriter ir_rewriter;

/* Returns true if it has dealt with the instruction, and mapped whichever results are used. */
typedef bool ir_hook(ir_rewriter *r, const ir_inst *inst);

struct ir_rewriter {
    ir_builder *b;
    ir_value **map; /* by old id */
    ir_hook *hook;  /* may be NULL */
    void *data;
    ir_value *(*refine)(ir_rewriter *r, ir_value *v); /* may be NULL; sees each new value as it is used */
};

ir_value *ir_mapped(ir_rewriter *r, const ir_value *old);
ir_value **ir_mapped_all(ir_rewriter *r, ir_value *const *old, uint32_t count);

/* Maps `count` consecutive old values, to consecutive new ones or to a list. */
void ir_map(ir_rewriter *r, const ir_value *old, ir_value *values, uint32_t count);
void ir_map_list(ir_rewriter *r, const ir_value *old, ir_value *const *values, uint32_t count);

/* Copies one instruction without asking the hook about it. */
void ir_copy_inst(ir_rewriter *r, const ir_inst *inst);

/* Copies a region's instructions into the builder's present region, and returns its mapped yields. */
ir_value **ir_copy_region(ir_rewriter *r, const ir_region *region);

/* Copies a function's body in place of a call, with the same hook, and returns the results. */
ir_value **ir_copy_call(ir_rewriter *r, const ir_func *callee, ir_value *const *args);

/* Starts `func` again with the same parameters and then `extra` more. Sets `r`'s builder and map, and returns the old
 * body to copy from. */
const ir_region *ir_restart(ir_rewriter *r, ir_module *m, ir_func *func, const ir_type *extra, uint32_t extra_count);

/* Replaces a function's body by its copy. */
void ir_rewrite(ir_module *m, ir_func *func, ir_hook *hook, void *data);

/* Rewrites those of the functions that the kernels reach in which `test` passes. Says whether there were any. */
bool ir_rewrite_where(ir_module *m, ir_test *test, ir_hook *hook);

#endif
