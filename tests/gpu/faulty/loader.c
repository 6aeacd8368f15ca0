/* Stands in for libvulkan.so.1, and passes calls on to the real one, REAL_LOADER, until the fault that a variable
 * names:
 *
 *   GPU_LOST=N     The Nth submission is never run, and from its wait on, the device is reported lost.
 *   GPU_SILENT=N   The same, but every call succeeds, as Vulkan allows of a lost device.
 *   GPU_MEMORY=N   The Nth call that needs memory has none. It leaves rubbish in its result, or its work running. */
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

static PFN_vkGetInstanceProcAddr find;
static VkInstance current;
static atomic_long submissions, requests;

#define REAL(name) ((PFN_vk##name)find(current, "vk" #name))

static long setting(const char *name) {
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

static bool has_come(const char *fault) { return setting(fault) && submissions >= setting(fault); }
static bool lacks_memory(void) { return ++requests == setting("GPU_MEMORY"); }

static VkResult spoil(void *handle) {
    memset(handle, 0x55, sizeof(uint64_t));
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

/* clang-format off */
#define MAKERS(X) \
    X(AllocateMemory, VkMemoryAllocateInfo, VkDeviceMemory) \
    X(CreateBuffer, VkBufferCreateInfo, VkBuffer) \
    X(CreateCommandPool, VkCommandPoolCreateInfo, VkCommandPool) \
    X(CreateDescriptorPool, VkDescriptorPoolCreateInfo, VkDescriptorPool) \
    X(CreateDescriptorSetLayout, VkDescriptorSetLayoutCreateInfo, VkDescriptorSetLayout) \
    X(CreateFence, VkFenceCreateInfo, VkFence) \
    X(CreatePipelineLayout, VkPipelineLayoutCreateInfo, VkPipelineLayout) \
    X(CreateShaderModule, VkShaderModuleCreateInfo, VkShaderModule)
/* clang-format on */

#define MAKER(name, info_type, type)                                                                                   \
    static VkResult name(VkDevice device, const info_type *info, const VkAllocationCallbacks *host, type made[]) {     \
        return lacks_memory() ? spoil((void *)made) : REAL(name)(device, info, host, made);                            \
    }
MAKERS(MAKER)

static VkResult QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *work, VkFence fence) {
    if (has_come("GPU_LOST")) return VK_ERROR_DEVICE_LOST;
    if (lacks_memory()) return VK_ERROR_OUT_OF_HOST_MEMORY;
    submissions++;
    return REAL(QueueSubmit)(queue, has_come("GPU_LOST") || has_come("GPU_SILENT") ? 0 : count, work, fence);
}

static VkResult WaitForFences(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all, uint64_t timeout) {
    if (lacks_memory()) return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkResult result = REAL(WaitForFences)(device, count, fences, all, timeout);
    return has_come("GPU_LOST") ? VK_ERROR_DEVICE_LOST : result;
}

static VkResult GetFenceStatus(VkDevice device, VkFence fence) {
    return WaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX);
}

/* Each new instance counts from the start. */
PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name) {
    if (!find) find = (PFN_vkGetInstanceProcAddr)dlsym(dlopen(REAL_LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
    if (!instance) submissions = requests = 0;
    current = instance;
#define REPLACE(function, ...)                                                                                         \
    if (strcmp(name, "vk" #function) == 0) return (PFN_vkVoidFunction)function;
    MAKERS(REPLACE)
    REPLACE(QueueSubmit)
    REPLACE(WaitForFences)
    REPLACE(GetFenceStatus)
    return find(instance, name);
}
