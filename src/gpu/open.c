/* Finds a Vulkan device, and makes the few objects that all work on it shares. */
#include <dlfcn.h>
#include <glob.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "gpu/vulkan.h"

/* Mesa's drivers keep a few bytes from when they start, which count as leaked once the loader has unloaded them. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define IGNORE_LEAKS(ignore) ((ignore) ? __lsan_disable() : __lsan_enable())
#else
#define IGNORE_LEAKS(ignore)
#endif

enum { MAX_DEVICES = 64, MAX_QUEUE_FAMILIES = 32 };

/* Starting Vulkan loads every installed driver, and Mesa's bring LLVM with them. A hardware driver works through one
 * of these device files, so without any there is nothing to look for. */
static bool may_have_hardware(void) {
    glob_t found;
    int status = glob("/dev/{dri/renderD,nvidia,dxg,mali,kgsl}*", GLOB_BRACE | GLOB_NOSORT, NULL, &found);
    globfree(&found);
    return status == 0;
}

static bool create_instance(gpu_device *g, zs_error *error) {
    g->loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!g->loader)
        return error_set(error, ZS_ERROR_DEVICE, "there is no GPU: Vulkan (libvulkan.so.1) is not installed");
    PFN_vkGetInstanceProcAddr find = (PFN_vkGetInstanceProcAddr)dlsym(g->loader, "vkGetInstanceProcAddr");
    PFN_vkCreateInstance create = (PFN_vkCreateInstance)find(NULL, "vkCreateInstance");
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "zeroset", .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance;
    VkResult result = create(&info, NULL, &instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return error_set(error, ZS_ERROR_DEVICE, "there is no GPU: no Vulkan driver is installed");
    if (!gpu_check(result, "start Vulkan", error)) return false;
    g->instance = instance;
#define FIND(name) g->vk.name = (PFN_vk##name)find(instance, "vk" #name);
    VULKAN_FUNCTIONS(FIND)
#undef FIND
    return true;
}

/* The first family that can compute, or -1. */
static int compute_family(gpu_device *g, VkPhysicalDevice physical) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    g->vk.GetPhysicalDeviceQueueFamilyProperties(physical, &count, NULL);
    count = MIN(count, MAX_QUEUE_FAMILIES);
    g->vk.GetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++)
        if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) return (int)i;
    return -1;
}

/* Higher is faster, and 0 is of no use. */
static int rank(gpu_device *g, VkPhysicalDevice physical, bool allow_software) {
    VkPhysicalDeviceProperties properties;
    g->vk.GetPhysicalDeviceProperties(physical, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_1 || compute_family(g, physical) < 0) return 0;
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) return allow_software;
    return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 3 : 2;
}

static VkPhysicalDevice choose_device(gpu_device *g, bool allow_software, zs_error *error) {
    VkPhysicalDevice devices[MAX_DEVICES], best = NULL;
    uint32_t count = MAX_DEVICES;
    if (g->vk.EnumeratePhysicalDevices(g->instance, &count, devices) < 0) count = 0;
    int best_rank = 0;
    for (uint32_t i = 0; i < count; i++) {
        int this_rank = rank(g, devices[i], allow_software);
        if (this_rank <= best_rank) continue;
        best = devices[i];
        best_rank = this_rank;
    }
    if (!best) error_set(error, ZS_ERROR_DEVICE, "there is no GPU: no driver offers a device with Vulkan 1.1");
    return best;
}

static void describe_device(gpu_device *g, VkPhysicalDevice physical) {
    VkPhysicalDeviceSubgroupProperties subgroups = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroups};
    g->vk.GetPhysicalDeviceProperties2(physical, &all);
    g->vk.GetPhysicalDeviceMemoryProperties(physical, &g->memory);
    g->properties = all.properties;
    g->has_quads = subgroups.supportedOperations & VK_SUBGROUP_FEATURE_QUAD_BIT;
    (void)snprintf(g->base.name, sizeof g->base.name, "%s (Vulkan)", g->properties.deviceName);
}

static bool create_device(gpu_device *g, VkPhysicalDevice physical, uint32_t family, zs_error *error) {
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){0.5F}};
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
    VkDevice device;
    if (!gpu_check(g->vk.CreateDevice(physical, &info, NULL, &device), "start", error)) return false;
    g->device = device;
    g->vk.GetDeviceQueue(device, family, 0, &g->queue);
    return true;
}

static bool create_commands(gpu_device *g, uint32_t family, zs_error *error) {
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family};
    if (!GPU_CREATE(g, CommandPool, &pool, &g->command_pool, "start", error)) return false;
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = g->command_pool,
                                            .commandBufferCount = 1};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, BATCH_PIECES},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BATCH_PIECES * (BINDING_RESOURCES + MAX_KERNEL_BUFFERS)}};
    VkDescriptorPoolCreateInfo descriptors = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = BATCH_PIECES,
                                              .poolSizeCount = COUNT_OF(sizes),
                                              .pPoolSizes = sizes};
    return gpu_check(g->vk.AllocateCommandBuffers(g->device, &commands, &g->commands), "start", error) &&
           GPU_CREATE(g, Fence, &fence, &g->fence, "start", error) &&
           GPU_CREATE(g, DescriptorPool, &descriptors, &g->descriptor_pool, "start", error);
}

static bool start(gpu_device *g, bool allow_software, zs_error *error) {
    IGNORE_LEAKS(true);
    create_instance(g, error);
    VkPhysicalDevice physical = g->instance ? choose_device(g, allow_software, error) : NULL;
    IGNORE_LEAKS(false);
    if (!physical) return false;
    describe_device(g, physical);
    uint32_t family = (uint32_t)compute_family(g, physical);
    return create_device(g, physical, family, error) && create_commands(g, family, error) &&
           gpu_allocate(g, &g->uniforms, BATCH_UNIFORM_BYTES, GPU_MEMORY_UPLOAD, error) &&
           gpu_allocate(g, &g->staging, STAGING_BYTES, GPU_MEMORY_DOWNLOAD, error) &&
           gpu_allocate(g, &g->status, sizeof(gpu_status), GPU_MEMORY_UPLOAD, error);
}

/* The loader unloads a driver with its last instance, and NVIDIA's can be loaded only a few dozen times in a process.
 * So the first instance that had hardware stays. */
static bool keeps_its_instance(const gpu_device *g) {
    static atomic_flag one_is_kept = ATOMIC_FLAG_INIT;
    return g->device && !gpu_is_software(g) && !atomic_flag_test_and_set(&one_is_kept);
}

static void close_device(zs_device *device) {
    gpu_device *g = (gpu_device *)device;
    if (g->device) {
        gpu_free(g, &g->status);
        gpu_free(g, &g->staging);
        gpu_free(g, &g->uniforms);
        g->vk.DestroyDescriptorPool(g->device, g->descriptor_pool, NULL);
        g->vk.DestroyFence(g->device, g->fence, NULL);
        g->vk.DestroyCommandPool(g->device, g->command_pool, NULL);
        g->vk.DestroyDevice(g->device, NULL);
    }
    if (!keeps_its_instance(g)) {
        if (g->instance) g->vk.DestroyInstance(g->instance, NULL);
        if (g->loader) dlclose(g->loader);
    }
    pthread_mutex_destroy(&g->lock);
    free(g);
}

static const device_ops operations = {.compile = gpu_compile,
                                      .destroy_code = gpu_destroy_code,
                                      .create_buffer = gpu_create_buffer,
                                      .destroy_buffer = gpu_destroy_buffer,
                                      .write = gpu_write,
                                      .read = gpu_read,
                                      .run = gpu_run,
                                      .close = close_device};

zs_device *gpu_open(bool allow_software, zs_error *error) {
    if (!allow_software && !may_have_hardware()) {
        error_set(error, ZS_ERROR_DEVICE, "there is no GPU");
        return NULL;
    }
    gpu_device *g = malloc(sizeof *g);
    if (!g) {
        error_set(error, ZS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *g = (gpu_device){.base = {.ops = &operations, .kind = ZS_DEVICE_GPU}, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (start(g, allow_software, error)) return &g->base;
    close_device(&g->base);
    return NULL;
}
