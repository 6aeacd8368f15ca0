/* What the files of the GPU back end share. */
#ifndef GPU_VULKAN_H
#define GPU_VULKAN_H

#include <pthread.h>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include "gpu/gpu.h"
#include "pass/meter.h"

/* clang-format off */
#define VULKAN_FUNCTIONS(F) \
    F(AllocateCommandBuffers) F(AllocateDescriptorSets) F(AllocateMemory) F(BeginCommandBuffer) F(BindBufferMemory) \
    F(CmdBindDescriptorSets) F(CmdBindPipeline) F(CmdCopyBuffer) F(CmdDispatch) F(CmdFillBuffer) \
    F(CmdPipelineBarrier) F(CmdPushConstants) F(CreateBuffer) F(CreateCommandPool) F(CreateComputePipelines) \
    F(CreateDescriptorPool) F(CreateDescriptorSetLayout) F(CreateDevice) F(CreateFence) F(CreatePipelineLayout) \
    F(CreateShaderModule) F(DestroyBuffer) F(DestroyCommandPool) F(DestroyDescriptorPool) \
    F(DestroyDescriptorSetLayout) F(DestroyDevice) F(DestroyFence) F(DestroyInstance) F(DestroyPipeline) \
    F(DestroyPipelineLayout) F(DestroyShaderModule) F(EndCommandBuffer) F(EnumeratePhysicalDevices) F(FreeMemory) \
    F(GetBufferMemoryRequirements) F(GetDeviceQueue) F(GetFenceStatus) F(GetPhysicalDeviceMemoryProperties) \
    F(GetPhysicalDeviceProperties) F(GetPhysicalDeviceProperties2) F(GetPhysicalDeviceQueueFamilyProperties) \
    F(MapMemory) F(QueueSubmit) F(QueueWaitIdle) F(ResetCommandPool) F(ResetDescriptorPool) F(ResetFences) \
    F(UpdateDescriptorSets) F(WaitForFences)
/* clang-format on */

enum {
    BATCH_PIECES = 64,             /* in one submission */
    BATCH_UNIFORM_BYTES = 1 << 24, /* for all of them */
    MAX_KERNEL_BUFFERS = 32,
    STAGING_BYTES = 1 << 22,
};

/* A shader's bindings. Its resources follow in order, leaving out those that it does not use. */
enum { BINDING_UNIFORMS, BINDING_WORDS, BINDING_STATUS, BINDING_RESOURCES };

/* What shaders report. `culprit` is 0, or the stopped piece's place in its batch plus a multiple of BATCH_PIECES: 1 if
 * no loop of the scene is to blame, and from 2 for each meter. */
typedef struct gpu_status {
    int32_t cut_short, culprit;
    int32_t has_run; /* set after a copy to the host */
} gpu_status;

typedef struct gpu_buffer {
    device_buffer base;
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *mapped;          /* NULL unless the host can see it */
    size_t reported_words; /* those of its last read, if that was a short one from its start */
} gpu_buffer;

typedef struct gpu_device {
    zs_device base;
    struct {
#define MEMBER(name) PFN_vk##name name;
        VULKAN_FUNCTIONS(MEMBER)
#undef MEMBER
    } vk;
    void *loader;
    VkInstance instance;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    bool has_quads; /* subgroup operations on groups of four, for derivatives */
    VkDevice device;

    pthread_mutex_t lock; /* guards the rest, from gpu_begin() until what the submission wrote has been read */
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkDescriptorPool descriptor_pool;
    VkFence fence;
    gpu_buffer uniforms, staging, status;
    const gpu_buffer *staged; /* whose reported words `staging` holds, or NULL */
} gpu_device;

typedef struct gpu_kernel {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    uint32_t resources[MAX_KERNEL_BUFFERS], resource_count;
    meter_list meters;
    bool has_status;
    uint32_t uniform_vectors; /* that fit in a uniform buffer */
    double seconds_per_tile;  /* as last measured, or 0 */
} gpu_kernel;

static inline VkDescriptorType gpu_binding_type(uint32_t binding) {
    return binding == BINDING_UNIFORMS ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

struct device_code {
    const ir_module *module;
    uint32_t uniform_words, kernel_count;
    gpu_kernel kernels[];
};

static inline bool gpu_is_software(const gpu_device *g) {
    return g->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

/* The uniform block is an array of vectors, and never empty. */
static inline uint32_t gpu_uniform_vectors(uint32_t words) { return words / 4 + 1; }

/* commands.c */

/* Whether `result` is success. If not, `error` says that the GPU could not do `action`: "allocate memory". */
bool gpu_check(VkResult result, const char *action, zs_error *error);

/* Calls vkCreateTHING, and checks it. A failed call may leave anything in `*made`, which is then nulled. */
#define GPU_CREATE(g, thing, info, made, action, error)                                                                \
    (gpu_check((g)->vk.Create##thing((g)->device, info, NULL, made), action, error) ||                                 \
     (*(made) = VK_NULL_HANDLE, false))

/* With the lock held: starts recording into `commands`; makes all that was written so far visible to what follows;
 * and runs what was recorded, to its end. */
bool gpu_begin(gpu_device *g, zs_error *error);
void gpu_barrier(gpu_device *g);
bool gpu_submit(gpu_device *g, zs_error *error);

/* buffer.c */

typedef enum gpu_memory { GPU_MEMORY_DEVICE, GPU_MEMORY_UPLOAD, GPU_MEMORY_DOWNLOAD } gpu_memory;

/* Release a buffer with gpu_free() even if this fails. */
bool gpu_allocate(gpu_device *g, gpu_buffer *b, size_t bytes, gpu_memory kind, zs_error *error);
void gpu_free(gpu_device *g, gpu_buffer *b);

/* Like gpu_submit(), after recording launches. The host reads a short report after each of several a frame, and a
 * submission takes as long as a small launch. So if the last one has a buffer that was so read before, it comes along.
 */
bool gpu_submit_with_report(gpu_device *g, const device_launch *last, zs_error *error);

device_buffer *gpu_create_buffer(zs_device *device, size_t words, zs_error *error);
void gpu_destroy_buffer(zs_device *device, device_buffer *buffer);
bool gpu_write(zs_device *device, device_buffer *buffer, size_t offset, size_t words, const void *from,
               zs_error *error);
bool gpu_read(zs_device *device, device_buffer *buffer, size_t offset, size_t words, void *to, zs_error *error);

/* compile.c */
device_code *gpu_compile(zs_device *device, ir_module *module, zs_error *error);
void gpu_destroy_code(zs_device *device, device_code *code);

/* run.c */
bool gpu_run(zs_device *device, const device_launch *launches, size_t count, device_progress progress, zs_error *error);

#endif
