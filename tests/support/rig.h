/* Builds a kernel from inputs to outputs, and runs it on any back end. */
#ifndef SUPPORT_RIG_H
#define SUPPORT_RIG_H

#include "ir/build.h"
#include "ir/device.h"
#include "support/test.h"

/* Input or output n of invocation i is word n * count + i. */
typedef struct rig {
    ir_module *module;
    ir_builder *b;
    ir_value *index;
    uint32_t count, inputs, outputs;
} rig;

/* Starts a kernel that will run `count` times, a multiple of RIG_COLUMNS. */
enum { RIG_COLUMNS = 14 };
rig rig_begin(arena *a, uint32_t count);
ir_value *rig_input(rig *r, uint32_t number, ir_type type);
void rig_output(rig *r, ir_value *value);

/* Ends the kernel, optimises it if asked, runs it, and returns the outputs. The uniforms are the first inputs. */
const ir_word *rig_run(rig *r, zs_device *device, bool optimise, const ir_word *inputs);

/* Calls `check` with the interpreter, the CPU at each vector width that it has and several packet sizes, NEON, and
 * Vulkan. */
void on_every_back_end(arena *a, void (*check)(arena *a, zs_device *device));

#endif
