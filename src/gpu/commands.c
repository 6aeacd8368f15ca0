/* Records and submits the device's one command buffer, and puts Vulkan's failures into words. */
#include <sched.h>

#include "base/clock.h"
#include "gpu/vulkan.h"

/* Waking from a wait on a fence can take a quarter as long as a whole fast frame, so short work is polled. */
static const double polling_seconds = 0.006;

bool gpu_check(VkResult result, const char *action, zs_error *error) {
    switch (result) {
    case VK_SUCCESS: return true;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return error_set(error, ZS_ERROR_MEMORY, "the GPU could not %s: out of memory", action);
    case VK_ERROR_DEVICE_LOST:
        return error_set(error, ZS_ERROR_DEVICE,
                         "the GPU stopped responding and its driver gave it up; pixels whose loops take seconds "
                         "can have this effect");
    default: return error_set(error, ZS_ERROR_DEVICE, "the GPU could not %s (Vulkan error %d)", action, result);
    }
}

bool gpu_begin(gpu_device *g, zs_error *error) {
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return gpu_check(g->vk.ResetCommandPool(g->device, g->command_pool, 0), "record commands", error) &&
           gpu_check(g->vk.BeginCommandBuffer(g->commands, &info), "record commands", error);
}

void gpu_barrier(gpu_device *g) {
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    VkAccessFlags reads = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_HOST_READ_BIT;
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = writes, .dstAccessMask = writes | reads};
    g->vk.CmdPipelineBarrier(g->commands, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0,
                             NULL);
}

static VkResult wait_for_fence(gpu_device *g) {
    double end = clock_seconds() + polling_seconds;
    while (!gpu_is_software(g) && clock_seconds() < end) {
        VkResult status = g->vk.GetFenceStatus(g->device, g->fence);
        if (status != VK_NOT_READY) return status;
        sched_yield();
    }
    return g->vk.WaitForFences(g->device, 1, &g->fence, VK_TRUE, UINT64_MAX);
}

bool gpu_submit(gpu_device *g, zs_error *error) {
    gpu_barrier(g);
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &g->commands};
    if (!gpu_check(g->vk.EndCommandBuffer(g->commands), "record commands", error) ||
        !gpu_check(g->vk.ResetFences(g->device, 1, &g->fence), "run", error) ||
        !gpu_check(g->vk.QueueSubmit(g->queue, 1, &info, g->fence), "run", error))
        return false;
    VkResult result = wait_for_fence(g);
    /* A wait that ran out of memory leaves the work running, in buffers that the caller is about to free. */
    if (result != VK_SUCCESS) g->vk.QueueWaitIdle(g->queue);
    return gpu_check(result, "run", error);
}
