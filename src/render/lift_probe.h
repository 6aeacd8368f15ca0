/* Asks what depends on what in a shader. A probe is a kernel that loads numbered marks, passes them through the
 * shader's code and stores the value in question. The marks that survive the removal of dead code can affect it. */
#ifndef RENDER_LIFT_PROBE_H
#define RENDER_LIFT_PROBE_H

#include "render/lift.h"

/* An input of a distance function: its IR parameters are numbered first, and then the variables of the unit. */
typedef uint32_t field_input;

typedef struct mark_set {
    bool *has;
    uint32_t count;
} mark_set;

/* Whether the distance changes with the pixel, or with an argument that no call supplies. */
bool probe_distance_is_unknown(arena *a, const front_unit *unit, lift_plan plan);

/* The same for one input. */
bool probe_input_is_unknown(arena *a, const front_unit *unit, lift_plan plan, field_input input);

/* The inputs, other than the point, that the distance depends on. */
mark_set probe_inputs(arena *a, const front_unit *unit, lift_plan plan);

/* Whether the points at which the loop around the call evaluates the function change with the pixel. */
bool probe_march_follows_pixel(arena *a, const front_unit *unit, lift_plan plan);

/* The results that decide where the loop around the call evaluates the function next, and when it stops. */
mark_set probe_steering(arena *a, const front_unit *unit, lift_plan plan);

#endif
