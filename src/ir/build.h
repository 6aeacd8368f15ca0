/* Builds functions. Constants fold and repeated expressions merge as they are added, and neither changes a bit of
 * any finite result (but for a zero's sign, and for the rounding of a folded transcendental function). */
#ifndef IR_BUILD_H
#define IR_BUILD_H

#include "ir/ir.h"

typedef struct ir_builder {
    ir_module *module;
    ir_func *func;
    ir_region *region; /* where instructions go */
    ir_loc loc;        /* given to each new instruction */
    bool hoist;        /* place an expression outside the loops in which it does not change */
    uint32_t floor;    /* but at no lesser depth than this */
    struct {
        ir_inst **slots;
        uint32_t count, capacity;
    } known;
} ir_builder;

/* A function with no body yet. Calls to it can be built once ir_finish() has given it its results. */
ir_func *ir_func_new(ir_module *m, const char *name);

/* A function that shares the body of another until it is rewritten. */
ir_func *ir_func_alias(ir_module *m, const ir_func *func);

/* Consecutive values as a list. */
ir_value **ir_list(arena *a, ir_value *values, uint32_t count);

/* Starts a new body for `func`, and returns its parameters. */
ir_value *ir_begin(ir_builder *b, ir_module *m, ir_func *func, const ir_type *params, uint32_t count);
void ir_finish(ir_builder *b, ir_value *const *results, uint32_t count);

ir_value *ir_const(ir_builder *b, ir_type type, ir_word bits);
ir_value *ir_float(ir_builder *b, float value);
ir_value *ir_int(ir_builder *b, int32_t value);
ir_value *ir_bool(ir_builder *b, bool value);

/* An arithmetic opcode, DDX, DDY, GREATEST or SPAN: IR(b, FADD, x, y). */
ir_value *ir_apply(ir_builder *b, ir_op op, ir_value *const *args);
#define IR(b, op, ...) ir_apply((b), IR_##op, (ir_value *[IR_MAX_OPERANDS]){__VA_ARGS__})

/* Any instruction without regions. `like` gives the opcode and what it refers to; the operands are copied, and the
 * results are returned. The functions below are short for it. */
ir_value *ir_emit(ir_builder *b, const ir_inst *like, ir_value *const *args, uint32_t arg_count);

ir_value *ir_read_uniform(ir_builder *b, ir_type type, ir_value *word);
ir_value *ir_read_table(ir_builder *b, ir_table *table, ir_value *index);
ir_value *ir_get(ir_builder *b, ir_var *var, ir_value *index);
void ir_set(ir_builder *b, ir_var *var, ir_value *index, ir_value *value);
void ir_clear(ir_builder *b, ir_var *var);
ir_value *ir_load(ir_builder *b, ir_resource *resource, ir_value *index);
void ir_store(ir_builder *b, ir_resource *resource, ir_value *index, ir_value *word);
ir_value *ir_atomic_add(ir_builder *b, ir_resource *resource, ir_value *index, ir_value *amount);
ir_value *ir_call(ir_builder *b, ir_func *callee, ir_value *const *args);

/* ir_if(); the first arm; ir_else(its yields); the second arm; ir_end_if(its yields), which returns the results. */
void ir_if(ir_builder *b, ir_value *condition);
void ir_else(ir_builder *b, ir_value *const *yields, uint32_t count);
ir_value *ir_end_if(ir_builder *b, ir_value *const *yields, uint32_t count);

/* ir_loop() returns the carried values, and ir_end_loop() takes their next values and returns the results. The
 * first exit sets the results' types, so a loop with results needs one, if only on a constant false. */
ir_value *ir_loop(ir_builder *b, ir_value *const *initial, uint32_t count);
void ir_exit_if(ir_builder *b, ir_value *condition, ir_value *const *results, uint32_t count);
ir_value *ir_end_loop(ir_builder *b, ir_value *const *next);

/* fold.c: a simpler value equal to that arithmetic instruction, or NULL. */
ir_value *ir_fold(ir_builder *b, ir_op op, ir_value *const *args);

/* expand.c: FRACT, MOD, CLAMP, MIX, SMOOTHSTEP, LENGTH and POW in terms of simpler opcodes, and NULL for any
 * other. Passes keep these whole because their intervals are tighter; back ends need not know them. */
ir_value *ir_expand(ir_builder *b, ir_op op, ir_value *const *args);

#endif
