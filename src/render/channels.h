/* What a scene reads through iChannel0 to iChannel3, on one device: pictures, the keyboard, and the buffers that
 * other passes draw. Any painter may use it. */
#ifndef RENDER_CHANNELS_H
#define RENDER_CHANNELS_H

#include "render/program.h"

typedef struct channels channels;

/* Uploads the pictures and compiles the passes. Fails through the arena, which owns the result. */
channels *channels_new(arena *a, const zs_scene *scene, zs_device *device);

/* Before compiling each program that holds the scene's unit. Its lookups take no derivatives. */
void channels_prepare(const channels *c, program *p);

/* The same for a program whose launches are whole 2x2 blocks of pixels, so that lookups choose their own level. */
void channels_prepare_with_derivatives(const channels *c, program *p);

/* Once for each draw, with an empty queue: plays the passes up to this frame. */
bool channels_draw(channels *c, const zs_frame *frame, queue *q, zs_error *error);

/* After that, for each prepared program. */
void channels_bind(const channels *c, program *p);

/* Whether a pass draws any of the channels. */
bool channels_have_passes(const channels *c);

/* What the channels depend on, as zs_input flags. */
unsigned channels_inputs(const channels *c);

#endif
