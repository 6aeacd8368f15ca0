/* The GPU, under Vulkan's validation layer. */
#ifndef SUPPORT_VULKAN_H
#define SUPPORT_VULKAN_H

#include "zeroset/device.h"

/* Opens the GPU, a software driver included. From then on any warning or error of the layer is printed, and ends the
 * test program with SIGTRAP. Fails the test if the layer is not installed. */
zs_device *validated_gpu_open(void);

#endif
