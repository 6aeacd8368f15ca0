/* Buffers in the GPU's own memory, and copies to and from them through a staging buffer. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/vulkan.h"

enum { HOST = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT };
enum { MOST_REPORTED_WORDS = 1 << 16 };

static const struct {
    VkMemoryPropertyFlags required, preferred;
} memory_kinds[] = {
    [GPU_MEMORY_DEVICE] = {0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [GPU_MEMORY_UPLOAD] = {HOST, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [GPU_MEMORY_DOWNLOAD] = {HOST, VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
};

/* Takes the first of the allowed types that has `flags`: Vulkan lists the faster ones first. */
static VkResult allocate_memory(gpu_device *g, gpu_buffer *b, VkMemoryPropertyFlags flags) {
    VkMemoryRequirements needs;
    g->vk.GetBufferMemoryRequirements(g->device, b->buffer, &needs);
    for (uint32_t i = 0; i < g->memory.memoryTypeCount; i++) {
        if (!(needs.memoryTypeBits >> i & 1) || (g->memory.memoryTypes[i].propertyFlags & flags) != flags) continue;
        VkMemoryAllocateInfo info = {
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = i};
        VkDeviceMemory memory;
        VkResult result = g->vk.AllocateMemory(g->device, &info, NULL, &memory);
        if (result == VK_SUCCESS) b->memory = memory;
        return result;
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

bool gpu_allocate(gpu_device *g, gpu_buffer *b, size_t bytes, gpu_memory kind, zs_error *error) {
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = bytes,
                               .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    *b = (gpu_buffer){.base.words = bytes / sizeof(ir_word)};
    if (!GPU_CREATE(g, Buffer, &info, &b->buffer, "make a buffer", error)) return false;

    VkMemoryPropertyFlags required = memory_kinds[kind].required;
    VkResult result = allocate_memory(g, b, required | memory_kinds[kind].preferred);
    if (result != VK_SUCCESS) result = allocate_memory(g, b, required);
    if (result == VK_SUCCESS) result = g->vk.BindBufferMemory(g->device, b->buffer, b->memory, 0);
    if (result == VK_SUCCESS && required)
        result = g->vk.MapMemory(g->device, b->memory, 0, VK_WHOLE_SIZE, 0, &b->mapped);
    return gpu_check(result, "make a buffer", error);
}

void gpu_free(gpu_device *g, gpu_buffer *b) {
    g->vk.DestroyBuffer(g->device, b->buffer, NULL);
    g->vk.FreeMemory(g->device, b->memory, NULL);
}

static bool zero(gpu_device *g, gpu_buffer *b, zs_error *error) {
    pthread_mutex_lock(&g->lock);
    bool ok = gpu_begin(g, error);
    if (ok) g->vk.CmdFillBuffer(g->commands, b->buffer, 0, VK_WHOLE_SIZE, 0);
    ok = ok && gpu_submit(g, error);
    pthread_mutex_unlock(&g->lock);
    return ok;
}

device_buffer *gpu_create_buffer(zs_device *device, size_t words, zs_error *error) {
    gpu_device *g = (gpu_device *)device;
    size_t limit = g->properties.limits.maxStorageBufferRange / sizeof(ir_word), words_per_mib = 1 << 18;
    if (words > limit) {
        error_set(error, ZS_ERROR_MEMORY, "this needs a buffer of %zu MiB, and the GPU's largest is %zu MiB",
                  (words - 1) / words_per_mib + 1, limit / words_per_mib);
        return NULL;
    }
    gpu_buffer *b = calloc(1, sizeof *b);
    if (!b) {
        error_set(error, ZS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (gpu_allocate(g, b, MAX(words, 1) * sizeof(ir_word), GPU_MEMORY_DEVICE, error) && zero(g, b, error))
        return &b->base;
    gpu_destroy_buffer(device, &b->base);
    return NULL;
}

void gpu_destroy_buffer(zs_device *device, device_buffer *buffer) {
    if (buffer) gpu_free((gpu_device *)device, (gpu_buffer *)buffer);
    free(buffer);
}

static bool upload(gpu_device *g, const gpu_buffer *to, VkBufferCopy range, zs_error *error) {
    if (!gpu_begin(g, error)) return false;
    g->vk.CmdCopyBuffer(g->commands, g->staging.buffer, to->buffer, 1, &range);
    return gpu_submit(g, error);
}

/* A lost device may report success for work that it never did. So whatever comes back is followed by a proof. */
static bool download(gpu_device *g, const gpu_buffer *from, VkBufferCopy range, zs_error *error) {
    volatile gpu_status *status = g->status.mapped;
    status->has_run = 0;
    g->vk.CmdCopyBuffer(g->commands, from->buffer, g->staging.buffer, 1, &range);
    gpu_barrier(g);
    g->vk.CmdFillBuffer(g->commands, g->status.buffer, offsetof(gpu_status, has_run), sizeof status->has_run, 1);
    return gpu_submit(g, error) && gpu_check(status->has_run ? VK_SUCCESS : VK_ERROR_DEVICE_LOST, "run", error);
}

bool gpu_submit_with_report(gpu_device *g, const device_launch *last, zs_error *error) {
    const gpu_kernel *k = &last->code->kernels[last->kernel];
    const gpu_buffer *shortest = NULL;
    for (uint32_t i = 0; i < k->resource_count; i++) {
        const gpu_buffer *b = (const gpu_buffer *)last->resources[k->resources[i]];
        if (b->reported_words && (!shortest || b->reported_words < shortest->reported_words)) shortest = b;
    }
    g->staged = NULL;
    if (!shortest) return gpu_submit(g, error);
    gpu_barrier(g);
    if (!download(g, shortest, (VkBufferCopy){.size = shortest->reported_words * sizeof(ir_word)}, error)) return false;
    g->staged = shortest;
    return true;
}

/* Copies `from` into the buffer, or if that is NULL, the buffer into `to`. */
static bool transfer(gpu_device *g, gpu_buffer *b, size_t offset, size_t words, const char *from, char *to,
                     zs_error *error) {
    assert(offset + words <= b->base.words);
    size_t start = offset * sizeof(ir_word), bytes = words * sizeof(ir_word);
    bool ok = true;
    pthread_mutex_lock(&g->lock);
    bool is_staged = to && g->staged == b && offset == 0 && words <= b->reported_words;
    if (to) b->reported_words = offset == 0 && words <= MOST_REPORTED_WORDS ? words : 0;
    g->staged = NULL;
    for (size_t done = 0; ok && done < bytes; done += STAGING_BYTES) {
        size_t size = MIN(bytes - done, STAGING_BYTES);
        if (from) {
            memcpy(g->staging.mapped, from + done, size);
            ok = upload(g, b, (VkBufferCopy){.dstOffset = start + done, .size = size}, error);
        } else if (to) {
            ok = is_staged || (gpu_begin(g, error) &&
                               download(g, b, (VkBufferCopy){.srcOffset = start + done, .size = size}, error));
            if (ok) memcpy(to + done, g->staging.mapped, size);
        }
    }
    pthread_mutex_unlock(&g->lock);
    return ok;
}

bool gpu_write(zs_device *device, device_buffer *buffer, size_t offset, size_t words, const void *from,
               zs_error *error) {
    return transfer((gpu_device *)device, (gpu_buffer *)buffer, offset, words, from, NULL, error);
}

bool gpu_read(zs_device *device, device_buffer *buffer, size_t offset, size_t words, void *to, zs_error *error) {
    return transfer((gpu_device *)device, (gpu_buffer *)buffer, offset, words, NULL, to, error);
}
