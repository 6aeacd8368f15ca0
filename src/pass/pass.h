/* Passes from IR to IR. Each works on all that the module's kernels reach, and fails through the module's arena. */
#ifndef PASS_PASS_H
#define PASS_PASS_H

#include "ir/rewrite.h"

/* pipeline.c: every pass, in order. What it leaves is ready for a back end. */
void pass_pipeline(ir_module *m);

/* For a function that is studied apart from the kernels. Both keep its parameters and results, and give a new one.
 * The first inlines within `budget`, and the second moves the tables of its loops to a prologue. */
ir_func *pass_optimise_alone(ir_module *m, ir_func *func, uint64_t budget);
ir_func *pass_tabulate_alone(ir_module *m, const ir_func *func);

/* drafts.c: each pass leaves a copy of the code behind. Between these two calls pass_remove_dead() frees all that was
 * allocated since the first, but for its result and new variables. The functions from before keep their old bodies. */
typedef struct drafts drafts;
drafts *pass_begin_drafts(ir_module *m);
void pass_end_drafts(ir_module *m, const drafts *d);

/* promote.c: turns variables into SSA values, and globals into parameters and results. A variable stays if one of its
 * indices can take more than a few values. */
void pass_promote(ir_module *m);

/* inline.c: which functions to inline, by id. Small ones and those called once always are; others are while the
 * module's size stays within `budget`. */
bool *pass_plan_inlining(const ir_module *m, uint64_t budget);

/* simplify.c: inlines as planned, specialises other calls on their constants, unrolls short loops, and removes the
 * control flow that is decided or trivial. */
void pass_simplify(ir_module *m, const bool *inlined);

/* dead.c: removes what cannot reach a store, parameters and results of calls included. */
void pass_remove_dead(ir_module *m);

/* series.c: replaces SERIES and its SEED, and says whether there were any. */
bool pass_series(ir_module *m);

/* gradient.c and interval.c: replace SEED and GRADIENT, and SPAN and BOUNDS. Each says whether there were any. */
bool pass_gradients(ir_module *m);
bool pass_intervals(ir_module *m);

/* angles.c: replaces sines and cosines of multiples of inverse functions, and says whether there were any. */
bool pass_angles(ir_module *m);

/* finale.c: moves costly code that only a loop's last trip runs to after the loop, and says whether there was any. */
bool pass_move_finales(ir_module *m);

/* copies.c: makes loops of the copies of long arrays, and says whether there may have been any. */
bool pass_roll_copies(ir_module *m);

/* tables.c: reads the tables of more than `longest` entries from new uniforms. */
void pass_move_tables(ir_module *m, uint32_t longest);

/* hoist.c: adds a prologue for the tables of counted loops and, with `scalars`, for all else that depends on uniforms
 * alone. */
void pass_hoist(ir_module *m, bool scalars);

static inline ir_func_list pass_functions(const ir_module *m) {
    return ir_reachable(m, m->kernels.items, m->kernels.count);
}

static inline void pass_walk(const ir_module *m, void (*visit)(ir_inst *inst, void *data), void *data) {
    ir_func_list funcs = pass_functions(m);
    for (size_t i = 0; i < funcs.count; i++) ir_walk(funcs.items[i]->body, visit, data);
}

#endif
