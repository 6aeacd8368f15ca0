/* The processor that scenes run on. */
#ifndef ZEROSET_DEVICE_H
#define ZEROSET_DEVICE_H

#include "error.h"

typedef struct zs_device zs_device;

typedef enum zs_device_kind {
    ZS_DEVICE_AUTO, /* a hardware GPU if there is one, otherwise the CPU */
    ZS_DEVICE_CPU,
    ZS_DEVICE_GPU, /* any Vulkan device, a software driver included */
} zs_device_kind;

typedef struct zs_device_params {
    zs_device_kind kind;
    int threads;     /* CPU only. Default: every core that the process may use. */
    int vector_bits; /* CPU only: 128, 256 or 512. Default: the widest that the processor has. */
} zs_device_params;

/* Opens a device. Close it with zs_device_close(), after everything made on it is destroyed. Several threads may
 * share a device: their work on it takes turns. */
ZS_API zs_device *zs_device_open(const zs_device_params *params, zs_error *error);
ZS_API void zs_device_close(zs_device *device);

/* ZS_DEVICE_CPU or ZS_DEVICE_GPU. */
ZS_API zs_device_kind zs_device_get_kind(const zs_device *device);

/* A description for people. It lives as long as the device. */
ZS_API const char *zs_device_get_name(const zs_device *device);

#endif
