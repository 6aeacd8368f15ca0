/* Which values depend on which: one forward analysis for derivatives, intervals and vector lanes. */
#ifndef PASS_SPREAD_H
#define PASS_SPREAD_H

#include "ir/ir.h"

/* Each bit of a mark is a property that results inherit from operands. */
typedef struct spread {
    uint8_t *values; /* by id; the caller marks the sources */
    uint8_t *vars;   /* by id */
    /* With `control`, the results of an IF or LOOP also inherit from its conditions, as does a variable that is set
     * under them. Without, only floats inherit anything. */
    bool control;
    /* May be NULL. Gives the marks of the results of an instruction without regions, from what they would inherit. */
    uint8_t (*rule)(const ir_inst *inst, uint8_t inherited);
} spread;

void spread_marks(spread *s, const ir_func *func);

/* All the marks on an instruction's operands and results, and on what is nested in it. */
uint8_t spread_within(const spread *s, const ir_inst *inst);

/* Allocates and spreads marks, after inlining every call that a mark would enter. `sources` visits each instruction
 * and marks its results if it is a source. */
void spread_through_calls(spread *s, ir_module *m, ir_func *func, void (*sources)(ir_inst *inst, void *data),
                          void *data);

#endif
