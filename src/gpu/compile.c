/* Makes each kernel a compute shader, and that a pipeline. */
#include <stdlib.h>

#include "cache/cache.h"
#include "emit/emit.h"
#include "front/compute.h"
#include "gpu/piece.h"
#include "gpu/vulkan.h"

/* `zs_piece` is a piece_layout. The uniform block is bound twice. A uniform buffer is the quicker at a constant place,
 * but it is short, and slow at places that differ among invocations. */
static const char interface[] =
    "layout(local_size_x = %d) in;\n"
    "layout(push_constant) uniform Piece { ivec2 start, step, end; int is_row, place; } zs_piece;\n"
    "layout(std140, binding = %d) uniform Uniforms { ivec4 zs_uniforms[%u]; };\n"
    "layout(std430, binding = %d) readonly buffer Words { int zs_uniform_words[]; };\n"
    "#define zs_uniform(word) zs_uniform_words[word]\n";

/* A gpu_status. */
static const char status[] = "layout(std430, binding = %d) coherent buffer Status { int zs_cut_short, zs_culprit; };\n";

/* The limit is a few seconds' work for an invocation on a busy GPU. Past it every metered loop ends at once. Inner
 * loops end first, so an outer one is the suspect only if they did less than half of its work. */
static const char metering[] = "const uint zs_most_work = 1u << 28;\n"
                               "uint zs_work = 0u, zs_suspect_work = 0u;\n"
                               "int zs_suspect = 0;\n"
                               "uint zs_loop_start(bool outermost) {\n"
                               "  if (outermost) zs_work = zs_work > zs_most_work ? zs_most_work : 0u;\n"
                               "  return zs_work;\n"
                               "}\n"
                               "bool zs_loop_stops(uint charge) { return (zs_work += charge) > zs_most_work; }\n"
                               "void zs_loop_end(int meter, uint start) {\n"
                               "  bool worse = zs_work - start > 2u * zs_suspect_work;\n"
                               "  zs_suspect = worse ? meter : zs_suspect;\n"
                               "  zs_suspect_work = worse ? zs_work - start : zs_suspect_work;\n"
                               "}\n";

/* Once one invocation has been stopped, those that have not begun are left out: each could take as long. */
static const char before_meters[] = "  if (zs_culprit != 0) return;\n";
static const char after_meters[] = "  if (zs_suspect_work < (cut_short ? 65535u : zs_most_work / 4u)) zs_suspect = 0;\n"
                                   "  if (zs_work > zs_most_work || cut_short && zs_suspect > 0)\n"
                                   "    zs_culprit = (zs_suspect + 1) * %d + zs_piece.place;\n";

static const char derivatives[] = "#extension GL_KHR_shader_subgroup_quad : require\n"
                                  "float zs_ddx(float v) {\n"
                                  "  float other = subgroupQuadSwapHorizontal(v);\n"
                                  "  return (gl_SubgroupInvocationID & 1u) == 0u ? other - v : v - other;\n"
                                  "}\n"
                                  "float zs_ddy(float v) {\n"
                                  "  float other = subgroupQuadSwapVertical(v);\n"
                                  "  return (gl_SubgroupInvocationID & 2u) == 0u ? other - v : v - other;\n"
                                  "}\n";

/* Four invocations in a row are a 2x2 block, as derivatives need, and 32 are 8x4, so that their rays keep together. */
static const char entry[] = "void main() {\n"
                            "%s"
                            "  int i = int(gl_LocalInvocationIndex);\n"
                            "  ivec2 square = ivec2(i & 1 | i >> 1 & 6, i >> 1 & 1 | i >> 3 & 6);\n"
                            "  ivec2 at = zs_piece.start + ivec2(gl_WorkGroupID.xy) * zs_piece.step;\n"
                            "  at += zs_piece.is_row != 0 ? ivec2(i, 0) : square;\n"
                            "  if (all(lessThan(at, zs_piece.end))) zs_kernel(at.x, at.y);\n"
                            "  bool cut_short = false;\n";

/* Some versions of Mesa's software driver allow a shader 65,535 loop trips in all, and then silently leave each loop
 * after one. This loop notices: no compiler can count its trips beforehand, nor would one peel off so many. */
static const char canary[] = "  int trips = 0;\n"
                             "  do trips++; while (trips < zs_piece.is_row + 8);\n"
                             "  cut_short = trips < 8;\n"
                             "  if (cut_short) zs_cut_short = 1;\n";

/* Those versions also let a lane that has left a loop go on computing, and can give it a later trip's result. They do
 * keep the results of a loop that has a second way out. */
static const char hidden_bit[] = "zs_piece.is_row";

static void write_resource(text *out, const emit_usage *usage, uint32_t id, uint32_t binding) {
    const char *access = usage->stores[id] || usage->atomics[id] ? "" : "readonly ";
    const char *words = arena_printf(out->arena, "zs_words%u", id);
    const char *in_range = arena_printf(out->arena, "uint(i) < uint(%s.length())", words);
    text_printf(out, "layout(std430, binding = %u) %sbuffer Resource%u { int %s[]; };\n", binding, access, id, words);
    if (usage->loads[id])
        text_printf(out, "int zs_load%u(int i) { return %s[min(uint(i), uint(%s.length()) - 1u)]; }\n", id, words,
                    words);
    if (usage->stores[id])
        text_printf(out, "void zs_store%u(int i, int word) { if (%s) %s[i] = word; }\n", id, in_range, words);
    if (usage->atomics[id])
        text_printf(out, "int zs_add%u(int i, int n) { return %s ? atomicAdd(%s[i], n) : 0; }\n", id, in_range, words);
}

typedef struct compile_job {
    gpu_device *gpu;
    ir_module *module;
    ir_func *func;
    gpu_kernel *kernel;
    compute_spirv spirv;
} compile_job;

static void check_limits(const gpu_device *g, const gpu_kernel *k, const ir_module *m, const emit_usage *usage) {
    const VkPhysicalDeviceLimits *limits = &g->properties.limits;
    uint32_t buffers = k->has_status + 1;
    uint32_t max_buffers = MIN(limits->maxPerStageDescriptorStorageBuffers, MAX_KERNEL_BUFFERS);
    max_buffers = MIN(max_buffers, limits->maxDescriptorSetStorageBuffers);
    for (size_t id = 0; id < m->resources.count; id++) buffers += emit_uses_resource(usage, id);
    if (buffers > max_buffers)
        arena_fail(m->arena, ZS_ERROR_DEVICE, "the scene needs %u buffers at once, and this GPU allows %u", buffers,
                   max_buffers);
    uint32_t max_vectors = BATCH_UNIFORM_BYTES / 16;
    if (gpu_uniform_vectors(m->uniform_words) > max_vectors)
        arena_fail(m->arena, ZS_ERROR_DEVICE, "the scene's uniforms hold %u numbers, and this GPU allows %u",
                   m->uniform_words, 4 * max_vectors - 1);
    if (usage->derivatives && !g->has_quads)
        arena_fail(m->arena, ZS_ERROR_DEVICE,
                   "the scene takes derivatives, and this GPU lacks the subgroup quad operations for them");
}

static emit_params spelling_for(const gpu_device *g, const gpu_kernel *k) {
    enum { VENDOR_NVIDIA = 0x10DE };
    return (emit_params){.language = EMIT_VULKAN_GLSL,
                         .hidden_bit = gpu_is_software(g) ? hidden_bit : NULL,
                         .saturates = g->properties.vendorID == VENDOR_NVIDIA,
                         .uniform_vectors = k->uniform_vectors,
                         .meters = k->meters};
}

static compute_spirv to_spirv(arena *a, const text *source) {
    cache_key key = cache_key_of("compute shader", source->chars, source->length);
    size_t size;
    const uint32_t *words = cache_get(a, key, &size);
    if (words) return (compute_spirv){words, size / sizeof *words};
    compute_spirv spirv = front_compile_compute(a, source->chars);
    cache_put(key, spirv.words, spirv.count * sizeof *spirv.words);
    return spirv;
}

static void translate(void *data) {
    compile_job *job = data;
    ir_module *m = job->module;
    gpu_kernel *k = job->kernel;
    bool software = gpu_is_software(job->gpu);
    emit_usage usage = emit_survey(m, job->func);
    k->uniform_vectors =
        MIN(gpu_uniform_vectors(m->uniform_words), job->gpu->properties.limits.maxUniformBufferRange / 16);
    k->meters = meter_plan(m, &job->func, 1);
    k->has_status = software || k->meters.count;
    check_limits(job->gpu, k, m, &usage);

    text out = {.arena = m->arena};
    text_printf(&out, "#version 450\n%s", usage.derivatives ? derivatives : "");
    text_printf(&out, interface, TILE_INVOCATIONS, BINDING_UNIFORMS, k->uniform_vectors, BINDING_WORDS);
    if (k->has_status) text_printf(&out, status, BINDING_STATUS);
    if (k->meters.count) text_printf(&out, metering);
    for (uint32_t id = 0; id < m->resources.count; id++) {
        if (!emit_uses_resource(&usage, id)) continue;
        write_resource(&out, &usage, id, BINDING_RESOURCES + k->resource_count);
        k->resources[k->resource_count++] = id;
    }
    emit_kernel(&out, m, job->func, spelling_for(job->gpu, k));
    text_printf(&out, entry, k->meters.count ? before_meters : "");
    if (software) text_printf(&out, canary);
    if (k->meters.count) text_printf(&out, after_meters, BATCH_PIECES);
    text_printf(&out, "}\n");
    job->spirv = to_spirv(m->arena, &out);
    /* A scene that asks `map(p) == sphere(p)` needs one expression to give the same bits wherever it stands. Forbidding
     * the driver to rearrange arithmetic ensures that, but slows a kernel by up to a tenth, so others are spared it. */
    if (usage.tests_ties) job->spirv = front_forbid_contraction(m->arena, job->spirv);
}

static bool create_layouts(gpu_device *g, gpu_kernel *k, zs_error *error) {
    VkDescriptorSetLayoutBinding bindings[BINDING_RESOURCES + MAX_KERNEL_BUFFERS];
    uint32_t count = BINDING_RESOURCES + k->resource_count;
    for (uint32_t i = 0; i < count; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){.binding = i,
                                                     .descriptorType = gpu_binding_type(i),
                                                     .descriptorCount = i != BINDING_STATUS || k->has_status,
                                                     .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT};
    }
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count, .pBindings = bindings};
    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &k->set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(piece_layout)}};
    return GPU_CREATE(g, DescriptorSetLayout, &set, &k->set_layout, "compile the scene", error) &&
           GPU_CREATE(g, PipelineLayout, &layout, &k->layout, "compile the scene", error);
}

static bool create_pipeline(gpu_device *g, gpu_kernel *k, compute_spirv spirv, zs_error *error) {
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = spirv.count * sizeof *spirv.words,
                                     .pCode = spirv.words};
    VkShaderModule shader;
    if (!GPU_CREATE(g, ShaderModule, &code, &shader, "compile the scene", error)) return false;
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                  .module = shader,
                                                  .pName = "main"},
                                        .layout = k->layout};
    VkResult result = g->vk.CreateComputePipelines(g->device, VK_NULL_HANDLE, 1, &info, NULL, &k->pipeline);
    g->vk.DestroyShaderModule(g->device, shader, NULL);
    return gpu_check(result, "compile the scene", error);
}

device_code *gpu_compile(zs_device *device, ir_module *module, zs_error *error) {
    gpu_device *g = (gpu_device *)device;
    device_code *code = calloc(1, sizeof *code + module->kernels.count * sizeof(gpu_kernel));
    if (!code) {
        error_set(error, ZS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    code->module = module;
    code->uniform_words = module->uniform_words;
    code->kernel_count = (uint32_t)module->kernels.count;
    for (uint32_t i = 0; i < code->kernel_count; i++) {
        compile_job job = {.gpu = g, .module = module, .func = module->kernels.items[i], .kernel = &code->kernels[i]};
        if (arena_try(module->arena, translate, &job, error) && create_layouts(g, job.kernel, error) &&
            create_pipeline(g, job.kernel, job.spirv, error))
            continue;
        gpu_destroy_code(device, code);
        return NULL;
    }
    return code;
}

void gpu_destroy_code(zs_device *device, device_code *code) {
    gpu_device *g = (gpu_device *)device;
    for (uint32_t i = 0; code && i < code->kernel_count; i++) {
        g->vk.DestroyPipeline(g->device, code->kernels[i].pipeline, NULL);
        g->vk.DestroyPipelineLayout(g->device, code->kernels[i].layout, NULL);
        g->vk.DestroyDescriptorSetLayout(g->device, code->kernels[i].set_layout, NULL);
    }
    free(code);
}
