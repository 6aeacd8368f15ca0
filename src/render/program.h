/* Links units into a program for one device, and runs its kernels. Functions without a zs_error fail through the
 * arena, which owns the program and releases its code and buffers. */
#ifndef RENDER_PROGRAM_H
#define RENDER_PROGRAM_H

#include "front/front.h"
#include "ir/device.h"
#include "zeroset/render.h"

typedef struct program program;

/* Starts a program from one of our files ("glsl/render/shader.glsl") and, unless it is NULL, a user's unit. */
program *program_new(arena *a, const char *builtin_path, const front_unit *user);

ir_module *program_module(const program *p);
const front_symbols *program_own_symbols(const program *p);
const front_symbols *program_user_symbols(const program *p);

/* The user's own function of that name and signature, or NULL. A NULL signature matches any. */
const front_function *program_find(const program *p, const char *name, const char *signature);

/* Replaces the body of our function `stub` by a call to `target`, which takes the same scalars. Results that the
 * stub lacks are dropped. */
void program_link(program *p, const char *stub, ir_func *target);

/* Links the user's function `name`, if there is one, to our `stub`. Any other signature than the stub's is an error
 * at the user's line. Returns whether there was one. */
bool program_link_hook(program *p, const char *stub, const char *name);

/* Compiles a uniform's value in, so that what it switches off costs nothing. */
void program_fix(program *p, const char *uniform, const void *words, uint32_t count);
void program_fix_int(program *p, const char *uniform, int32_t value);

/* Whether a Boolean that has been compiled in is true. */
bool program_has(const program *p, const char *flag);

/* Makes our `void name(ivec2)` a kernel, which first initialises the globals of both units. Returns its number. */
uint32_t program_add_kernel(program *p, const char *name);

/* The same, for a kernel that does little of a frame's work: it gets less code. */
uint32_t program_add_rare_kernel(program *p, const char *name);

/* For a kernel that takes longer to compile than it will ever run. Returns its number again. */
uint32_t program_hurry_kernel(program *p, uint32_t kernel);

/* Asks for code that is ready soon rather than fast, with no acceleration. */
void program_hurry(program *p);

/* Optimises for text that runs elsewhere, with no kernel or resource added. The program can then be given uniforms
 * and resources, to be read back, but not launched. */
void program_optimise(program *p);

/* Optimises and compiles. All of the above comes before it, and all of the below after. */
void program_compile(program *p, zs_device *device);

/* Whether any DDX or DDY is left. */
bool program_uses_derivatives(const program *p);

/* Sets a uniform for launches queued from now on. A name that the program lacks is ignored. */
void program_set(program *p, const char *uniform, const void *words, uint32_t count);
void program_set_int(program *p, const char *uniform, int32_t value);
void program_set_float(program *p, const char *uniform, float value);

/* Supplies a resource for launches queued from now on. One never supplied is a single word. */
void program_bind(program *p, const char *resource, device_buffer *buffer);

/* What has been set and supplied: the module's uniform block, and a resource's buffer or NULL. */
const ir_word *program_uniforms(const program *p);
device_buffer *program_bound(const program *p, uint32_t resource_id);

/* A buffer that is replaced by a zeroed one whenever it is asked for a new size. */
typedef struct scratch scratch;
scratch *scratch_new(arena *a, zs_device *device);
device_buffer *scratch_reserve(scratch *s, size_t words, zs_error *error);

/* Reserves and binds it. */
device_buffer *program_bind_scratch(program *p, const char *resource, scratch *s, size_t words, zs_error *error);

/* Launches of any programs of one device, gathered to be run together. */
typedef struct queue queue;
queue *queue_new(arena *a, zs_device *device);
bool queue_add(queue *q, program *p, uint32_t kernel, zs_rect range, zs_error *error);
void queue_clear(queue *q);

/* Runs the launches in order, and empties the queue whatever happens. */
bool queue_run(queue *q, device_progress progress, zs_error *error);

#endif
