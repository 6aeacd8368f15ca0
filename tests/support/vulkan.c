/* The GPU, under Vulkan's validation layer. */
#include "support/vulkan.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "gpu/gpu.h"
#include "support/test.h"

/* The layer leaks a little of its own memory. What we leak of Vulkan's, it reports. */
const char *__lsan_default_suppressions(void) { /* NOLINT: LeakSanitizer's name */
    return "leak:libVkLayer_khronos_validation.so";
}

zs_device *validated_gpu_open(void) {
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", 1);
    setenv("VK_LAYER_SETTINGS_PATH", SOURCE_DIR "/tests/support/vk_layer_settings.txt", 1);
    zs_device *device = MUST(gpu_open(true, &error));

    /* The loader passes over a layer that it cannot find. The handle stays open, for the suppression to match. */
    void *layer = dlopen("libVkLayer_khronos_validation.so", RTLD_LAZY | RTLD_NOLOAD);
    if (!layer) test_abort("Vulkan's validation layer is not installed", __FILE__, __LINE__);

    return device;
}
