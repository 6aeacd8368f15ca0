/* Traces a flaw in a field's value back to the arithmetic that causes it. */
#ifndef RENDER_FIELD_BLAME_H
#define RENDER_FIELD_BLAME_H

#include "ir/ir.h"

typedef struct blame_step {
    const ir_inst *inst;
    ir_word args[IR_MAX_OPERANDS], result;
} blame_step;

/* The arithmetic of one evaluation, in order, and its result. */
typedef struct blame_trace {
    arena *arena;
    LIST(blame_step) steps;
    ir_word value;
} blame_trace;

/* For interpreter_watch(), with a blame_trace as `user`. */
void blame_record(void *user, const ir_inst *inst, const ir_word *args, ir_word result);

/* Where the NaN that an evaluation gave arose. The place is unknown, here and below, if the trace does not show it. */
ir_loc blame_nan(const blame_trace *trace);

/* Of evaluations at two nearby points whose results differ by more than `limit`: where values that differed by less
 * first gave one that differs by more. */
ir_loc blame_change(const blame_trace *a, const blame_trace *b, float limit);

#endif
