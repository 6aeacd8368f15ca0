/* Runs launches in batches, each one submission that is expected to take a fraction of a second.
 *
 * The expectation comes from each kernel's last measured time. A kernel's first piece is small and goes alone; after
 * that, a frame of any number of short launches is a single batch. */
#include <assert.h>
#include <string.h>

#include "base/clock.h"
#include "gpu/piece.h"
#include "gpu/vulkan.h"

/* The strictest watchdog in common use, that of Intel's Linux driver, allows 0.64 s. */
static const double batch_seconds = 0.25;

typedef struct batch {
    struct {
        const device_launch *launch;
        piece piece;
        size_t uniform_offset;
    } entries[BATCH_PIECES];
    size_t count, uniform_bytes;
    double expected_seconds;
} batch;

static gpu_kernel *kernel_of(const device_launch *launch) { return &launch->code->kernels[launch->kernel]; }

static size_t uniform_bytes(const device_launch *launch) {
    return (size_t)16 * gpu_uniform_vectors(launch->code->uniform_words);
}

/* About as many tiles as the device runs side by side. A smaller piece would take no less time. */
static double fewest_tiles(const gpu_device *g) {
    if (gpu_is_software(g)) return 64;
    return g->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 4096 : 512;
}

static bool bind_buffers(gpu_device *g, const device_launch *launch, size_t uniform_offset, zs_error *error) {
    const gpu_kernel *k = kernel_of(launch);
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = g->descriptor_pool,
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &k->set_layout};
    VkDescriptorSet set;
    if (!gpu_check(g->vk.AllocateDescriptorSets(g->device, &info, &set), "record commands", error)) return false;

    VkDescriptorBufferInfo buffers[BINDING_RESOURCES + MAX_KERNEL_BUFFERS] = {
        [BINDING_UNIFORMS] = {g->uniforms.buffer, uniform_offset, (size_t)16 * k->uniform_vectors},
        [BINDING_WORDS] = {g->uniforms.buffer, uniform_offset, uniform_bytes(launch)},
        [BINDING_STATUS] = {g->status.buffer, 0, VK_WHOLE_SIZE}};
    for (uint32_t i = 0; i < k->resource_count; i++) {
        const gpu_buffer *b = (const gpu_buffer *)launch->resources[k->resources[i]];
        buffers[BINDING_RESOURCES + i] = (VkDescriptorBufferInfo){b->buffer, 0, VK_WHOLE_SIZE};
    }
    VkWriteDescriptorSet writes[COUNT_OF(buffers)];
    uint32_t count = 0;
    for (uint32_t i = 0; i < BINDING_RESOURCES + k->resource_count; i++) {
        if (i == BINDING_STATUS && !k->has_status) continue;
        writes[count++] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                 .dstSet = set,
                                                 .dstBinding = i,
                                                 .descriptorCount = 1,
                                                 .descriptorType = gpu_binding_type(i),
                                                 .pBufferInfo = &buffers[i]};
    }
    g->vk.UpdateDescriptorSets(g->device, count, writes, 0, NULL);
    g->vk.CmdBindDescriptorSets(g->commands, VK_PIPELINE_BIND_POINT_COMPUTE, k->layout, 0, 1, &set, 0, NULL);
    return true;
}

static bool record(gpu_device *g, const batch *b, zs_error *error) {
    if (!gpu_begin(g, error)) return false;
    g->vk.ResetDescriptorPool(g->device, g->descriptor_pool, 0);
    for (size_t i = 0; i < b->count; i++) {
        const device_launch *launch = b->entries[i].launch;
        const piece *p = &b->entries[i].piece;
        const gpu_kernel *k = kernel_of(launch);
        size_t offset = b->entries[i].uniform_offset, words = launch->code->uniform_words;
        bool shares = i && offset == b->entries[i - 1].uniform_offset;
        if (words && !shares) memcpy((char *)g->uniforms.mapped + offset, launch->uniforms, words * sizeof(ir_word));
        if (i) gpu_barrier(g);
        g->vk.CmdBindPipeline(g->commands, VK_PIPELINE_BIND_POINT_COMPUTE, k->pipeline);
        if (!bind_buffers(g, launch, offset, error)) return false;
        g->vk.CmdPushConstants(g->commands, k->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof p->layout, &p->layout);
        g->vk.CmdDispatch(g->commands, p->groups[0], p->groups[1], 1);
    }
    return true;
}

/* Shares the time that a batch took among its kernels, in the proportions that were expected. */
static void learn(const batch *b, double seconds) {
    double rates[BATCH_PIECES];
    for (size_t i = 0; i < b->count; i++) {
        double before = kernel_of(b->entries[i].launch)->seconds_per_tile;
        rates[i] = before > 0 ? before * seconds / b->expected_seconds : seconds / piece_tiles(&b->entries[i].piece);
    }
    for (size_t i = 0; i < b->count; i++) kernel_of(b->entries[i].launch)->seconds_per_tile = rates[i];
}

static bool check_status(const gpu_device *g, const batch *b, zs_error *error) {
    gpu_status status = *(volatile gpu_status *)g->status.mapped;
    if (!status.cut_short && !status.culprit) return true;
    const device_launch *launch = b->entries[status.culprit % BATCH_PIECES].launch;
    assert(launch);
    int meter = MAX(status.culprit / BATCH_PIECES - 1, 0);
    ir_loc loc = meter ? kernel_of(launch)->meters.items[meter - 1].loop->loc : (ir_loc){0};
    if (!status.cut_short) return ir_error_at(launch->code->module, loc, ZS_ERROR_SCENE, DEVICE_ENDLESS_LOOP, error);
    zs_error why;
    error_set(&why, ZS_ERROR_DEVICE,
              "%sthe software Vulkan driver, %s, ends a pixel's loops after 65,535 trips in all, and this scene needs "
              "more: render it on the CPU, or with a newer Mesa",
              meter ? "a loop does not end, or else " : "", g->properties.deviceName);
    return ir_error_at(launch->code->module, loc, why.code, why.message, error);
}

/* Runs the batch and empties it. */
static bool flush(gpu_device *g, batch *b, zs_error *error) {
    if (!b->count) return true;
    pthread_mutex_lock(&g->lock);
    *(volatile gpu_status *)g->status.mapped = (gpu_status){0};
    double start = clock_seconds();
    bool ok = record(g, b, error) && gpu_submit_with_report(g, b->entries[b->count - 1].launch, error) &&
              check_status(g, b, error);
    if (ok) learn(b, clock_seconds() - start);
    pthread_mutex_unlock(&g->lock);
    b->count = b->uniform_bytes = 0;
    b->expected_seconds = 0;
    return ok;
}

typedef struct run {
    gpu_device *gpu;
    batch batch;
    device_progress progress;
    double indices_done, indices;
} run;

static bool flush_and_report(run *r, zs_error *error) {
    if (!flush(r->gpu, &r->batch, error)) return false;
    if (!r->progress.report || r->progress.report(r->progress.user, r->indices_done / r->indices)) return true;
    return error_set(error, ZS_ERROR_CANCELLED, "cancelled");
}

static bool add_piece(run *r, const device_launch *launch, const piece *p, zs_error *error) {
    batch *b = &r->batch;
    const gpu_kernel *k = kernel_of(launch);
    bool fits = k->seconds_per_tile > 0 &&
                b->expected_seconds + k->seconds_per_tile * piece_tiles(p) <= batch_seconds &&
                b->count < BATCH_PIECES && b->uniform_bytes + uniform_bytes(launch) <= BATCH_UNIFORM_BYTES;
    if (b->count && !fits && !flush_and_report(r, error)) return false;

    const VkPhysicalDeviceLimits *limits = &r->gpu->properties.limits;
    size_t alignment = MAX(limits->minUniformBufferOffsetAlignment, limits->minStorageBufferOffsetAlignment);
    bool shares = b->count && b->entries[b->count - 1].launch == launch;
    b->entries[b->count].launch = launch;
    b->entries[b->count].piece = *p;
    b->entries[b->count].piece.layout.place = (int32_t)b->count;
    b->entries[b->count].uniform_offset = shares ? b->entries[b->count - 1].uniform_offset : b->uniform_bytes;
    b->count++;
    if (!shares) b->uniform_bytes += (uniform_bytes(launch) + alignment - 1) / alignment * alignment;
    b->expected_seconds += k->seconds_per_tile * piece_tiles(p);
    return true;
}

static bool add_launch(run *r, const device_launch *launch, zs_error *error) {
    const gpu_kernel *k = kernel_of(launch);
    double before = r->indices_done, indices = (double)launch->width * launch->height;
    for (cutter c = cutter_start(launch); c.done < c.total;) {
        bool measured = k->seconds_per_tile > 0;
        piece p = cutter_next(&c, MAX(fewest_tiles(r->gpu), measured ? batch_seconds / k->seconds_per_tile : 0));
        if (piece_tiles(&p) == 0) continue;
        if (!add_piece(r, launch, &p, error)) return false;
        r->indices_done = before + indices * (double)c.done / (double)c.total;
        if (!measured && !flush_and_report(r, error)) return false;
    }
    r->indices_done = before + indices;
    return true;
}

bool gpu_run(zs_device *device, const device_launch *launches, size_t count, device_progress progress,
             zs_error *error) {
    run r = {.gpu = (gpu_device *)device, .progress = progress};
    for (size_t i = 0; i < count; i++) r.indices += (double)launches[i].width * launches[i].height;
    if (r.indices == 0) return true;
    if (!flush_and_report(&r, error)) return false;
    for (size_t i = 0; i < count; i++)
        if (!add_launch(&r, &launches[i], error)) return false;
    return flush(r.gpu, &r.batch, error);
}
