/* A device that generates NEON code, and runs it under qemu-user. */
#ifndef SUPPORT_NEON_H
#define SUPPORT_NEON_H

#include "ir/device.h"

zs_device *emulated_neon_open(void);

#endif
