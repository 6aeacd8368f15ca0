/* What every back end offers: it compiles a module's kernels, keeps buffers, and runs launches.
 *
 * A back end's own structs begin with the ones here. Any thread may call any operation, and a buffer or program is
 * used by one thread at a time. */
#ifndef IR_DEVICE_H
#define IR_DEVICE_H

#include "ir/ir.h"
#include "zeroset/device.h"

typedef struct device_code device_code;

typedef struct device_buffer {
    size_t words;
} device_buffer;

/* One kernel over the indices x to x + width - 1 and y to y + height - 1. For DDX and DDY all four are even. */
typedef struct device_launch {
    device_code *code;
    uint32_t kernel; /* its place in the module's `kernels` */
    int32_t x, y, width, height;
    const ir_word *uniforms;         /* the module's uniform_words */
    device_buffer *const *resources; /* one for each of the module's resources, never NULL */
} device_launch;

/* Asked now and then, on the calling thread. Returning false ends the run with ZS_ERROR_CANCELLED. */
typedef struct device_progress {
    bool (*report)(void *user, double done); /* may be NULL */
    void *user;
} device_progress;

/* What a run fails with, at a loop's line, once that loop has taken a few seconds in one invocation. */
#define DEVICE_ENDLESS_LOOP "a loop does not end, or takes more work than one pixel or point is allowed"

typedef struct device_ops {
    /* Takes a module that pass_pipeline() has finished, and may rewrite it. The module must outlive the code. */
    device_code *(*compile)(zs_device *device, ir_module *module, zs_error *error);
    void (*destroy_code)(zs_device *device, device_code *code);

    /* At least one word, zeroed. */
    device_buffer *(*create_buffer)(zs_device *device, size_t words, zs_error *error);
    void (*destroy_buffer)(zs_device *device, device_buffer *buffer);
    bool (*write)(zs_device *device, device_buffer *buffer, size_t offset, size_t words, const void *from,
                  zs_error *error);
    bool (*read)(zs_device *device, device_buffer *buffer, size_t offset, size_t words, void *to, zs_error *error);

    /* Runs the launches in order, each seeing all that earlier ones wrote, and returns when they are done. */
    bool (*run)(zs_device *device, const device_launch *launches, size_t count, device_progress progress,
                zs_error *error);
    void (*close)(zs_device *device);
} device_ops;

struct zs_device {
    const device_ops *ops;
    zs_device_kind kind;
    char name[320];
};

/* interpret.c: the reference that the other back ends are tested against. It runs each invocation alone, so its DDX
 * and DDY are zero. It also takes modules that no pass has touched, if they have no GRADIENT or BOUNDS. */
zs_device *interpreter_open(zs_error *error);

/* Runs a kernel of `m` once, with the uniforms as they start, and returns the `words` words of its one resource, whose
 * id is 0. Gives NULL if the run fails. */
const ir_word *interpreter_run_once(ir_module *m, ir_func *kernel, size_t words);

/* Has an interpreter call `watcher`, unless it is NULL, after each arithmetic instruction. */
typedef void interpreter_watcher(void *user, const ir_inst *inst, const ir_word *args, ir_word result);
void interpreter_watch(zs_device *device, interpreter_watcher *watcher, void *user);

#endif
