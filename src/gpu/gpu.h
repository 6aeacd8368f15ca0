/* The GPU back end: headless Vulkan compute. */
#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "ir/device.h"

/* Opens the fastest Vulkan device. Fails with ZS_ERROR_DEVICE if there is no loader, no driver, or only a driver that
 * runs on the CPU and `allow_software` is false. */
zs_device *gpu_open(bool allow_software, zs_error *error);

#endif
