/* What can be told of a loop without running it. */
#ifndef PASS_LOOPS_H
#define PASS_LOOPS_H

#include "ir/ir.h"

typedef struct trip_count {
    bool known;     /* an exit is certain within the limit */
    bool may_leave; /* some exit could be taken sooner */
    uint32_t trips; /* whole trips before the one that ends at the certain exit */
} trip_count;

/* `map` gives, by id, what is known of values from outside the loop: a constant counts. It may be NULL. */
trip_count loop_count_trips(arena *a, const ir_inst *loop, ir_value *const *map, uint32_t limit);

/* Whether nothing that decides its exits ever changes, so that a loop which goes round once never ends. */
bool loop_is_stuck(const ir_inst *loop);

/* Whether a carried value only ever chooses or blends between itself and its initial value, and so keeps that. */
bool loop_keeps(const ir_inst *loop, uint32_t index);

#endif
