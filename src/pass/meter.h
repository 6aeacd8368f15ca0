/* Finds the loops that might never end, so that a back end can count their work and stop them.
 *
 * A metered loop adds its charge to a count at the top of each trip, and an outermost one starts that count afresh.
 * Past the back end's limit the launch fails, naming the innermost loop that did half of the work. */
#ifndef PASS_METER_H
#define PASS_METER_H

#include "ir/ir.h"

typedef struct meter {
    const ir_inst *loop;
    uint32_t charge; /* the cost of a trip, without the metered loops in it */
    bool outermost;
    bool is_ours; /* the renderer's, and not the scene's or the library's */
} meter;

typedef LIST(meter) meter_list;

/* For all that `kernels` reach. Fails through the arena if calls multiply beyond what could ever be run. */
meter_list meter_plan(const ir_module *m, ir_func *const *kernels, size_t kernel_count);

/* NULL if the loop is not metered. */
const meter *meter_find(const meter_list *meters, const ir_inst *loop);

#endif
