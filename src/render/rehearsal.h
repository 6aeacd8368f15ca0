/* Rehearses a shader: runs `mainImage` as far as one call of its distance function, to learn what it has set by then.
 */
#ifndef RENDER_REHEARSAL_H
#define RENDER_REHEARSAL_H

#include "ir/build.h"

/* An instruction on the way to a call, and the region that the way goes on in. */
typedef struct waypoint {
    const ir_inst *inst;
    const ir_region *inside; /* NULL at the call itself */
} waypoint;

typedef struct route {
    const ir_func *entry; /* may be NULL */
    LIST(waypoint) steps; /* empty if there is no such call */
    const ir_inst *loop;  /* the innermost one on the way, or NULL */
} route;

/* The way from `entry` to call number `index` of `target`, in the order of the source. Only calls inside a loop count,
 * unless there are none. */
route route_to(const ir_module *m, const ir_func *entry, const ir_func *target, size_t index);

/* Emits all that the entry does before the call, taking each branch that leads there and the first trip of each loop.
 * Gives the call's arguments. On an empty route, emits all of the entry and gives NULL; `through_loop` emits the
 * route's loop whole and stops there. */
ir_value **rehearse(ir_builder *b, const route *way, ir_value *const *entry_args, bool through_loop);

#endif
