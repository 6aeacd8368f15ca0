/* Chooses a device. */
#include "cpu/cpu.h"
#include "gpu/gpu.h"

zs_device *zs_device_open(const zs_device_params *params, zs_error *error) {
    const zs_device_params defaults = {0};
    if (!params) params = &defaults;
    if ((unsigned)params->kind > ZS_DEVICE_GPU) {
        error_set(error, ZS_ERROR_USAGE, "unknown kind of device");
        return NULL;
    }
    if (params->kind == ZS_DEVICE_GPU) return gpu_open(true, error);
    zs_device *gpu = params->kind == ZS_DEVICE_AUTO ? gpu_open(false, &(zs_error){0}) : NULL;
    return gpu ? gpu : cpu_open(params, 0, error);
}

void zs_device_close(zs_device *device) {
    if (device) device->ops->close(device);
}

zs_device_kind zs_device_get_kind(const zs_device *device) { return device->kind; }

const char *zs_device_get_name(const zs_device *device) { return device->name; }
