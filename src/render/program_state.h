/* A program's insides, for program.c and queue.c. */
#ifndef RENDER_PROGRAM_STATE_H
#define RENDER_PROGRAM_STATE_H

#include "emit/emit.h"
#include "render/program.h"

struct program {
    arena *arena;
    ir_module *module;
    const front_unit *user_unit;
    front_symbols own, user;

    zs_device *device;
    device_code *code;
    ir_word *uniforms; /* the words of `block` */
    device_buffer *block;
    struct {
        zs_device *interpreter;
        device_code *code;
        uint8_t *readers; /* by uniform word: the prologues from the first that reads it to the last, counted */
        uint8_t stale;    /* how many, at the end, must run again */
    } prologues;
    emit_usage *usage;           /* by kernel */
    LIST(device_buffer *) bound; /* by resource */
    device_buffer *nothing;      /* for the resources never supplied */
};

/* Brings the uniforms that prologues compute up to date. */
bool program_run_prologues(program *p, zs_error *error);

#endif
