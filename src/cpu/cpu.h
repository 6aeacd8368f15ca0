/* The CPU back end: LLVM compiles each kernel to run a packet of invocations in the lanes of a few vectors. */
#ifndef CPU_CPU_H
#define CPU_CPU_H

#include "ir/device.h"

/* `vectors` is how many vectors a packet has: 1, 2, 4 or 8, or 0 to choose by each program's size. */
zs_device *cpu_open(const zs_device_params *params, int vectors, zs_error *error);

#endif
