/* A program's insides, for program.c and queue.c. */
#ifndef RENDER_PROGRAM_STATE_H
#define RENDER_PROGRAM_STATE_H

#include "render/program.h"

struct program {
    arena *arena;
    ir_module *module;
    const front_unit *user_unit;
    front_symbols own, user;

    zs_device *device;
    device_code *code;
    ir_word *uniforms;
    device_buffer **bound;  /* by resource */
    device_buffer *nothing; /* for the resources never supplied */
};

#endif
