/* `--field`: lifts a distance function out of a shader, with the values that `mainImage` gives to its other parameters
 * and to the globals that it reads. */
#ifndef RENDER_LIFT_H
#define RENDER_LIFT_H

#include "front/front.h"
#include "render/rehearsal.h"

typedef struct lift_plan {
    size_t function;   /* its place among the unit's functions */
    uint32_t position; /* the first of the three IR parameters that are the point */
    uint32_t distance; /* which IR result */
    size_t call;       /* the one to rehearse, as route_to() counts */
} lift_plan;

/* lift_plan.c: examines "NAME", or "NAME.PART" for one part of its result. Fails, naming them, if the distance needs
 * values that cannot be known. */
lift_plan lift_plan_for(arena *a, const front_unit *unit, const char *name);

/* lift_plan.c: the functions that the shader marches through and that can be lifted, without those that they call. */
typedef LIST(const char *) name_list;
name_list lift_candidates(arena *a, const front_unit *unit);

/* lift.c: a function from three floats to the distance. Adds the rehearsal to the unit's initialiser. */
ir_func *lift_field(ir_module *m, const front_symbols *symbols, lift_plan plan);

/* lift.c: the way from `mainImage` to the plan's call. */
route lift_route(const ir_module *m, const front_symbols *symbols, lift_plan plan);

#endif
