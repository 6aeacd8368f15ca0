/* zs_export(): gets the frame from a painter as one kernel, and settles which of its uniforms stay live. */
#include <stdlib.h>
#include <string.h>

#include "base/given.h"
#include "export/portable.h"
#include "pass/pass.h"
#include "render/field.h"
#include "render/painter.h"
#include "shadertoy/project.h"

/* Each parameter follows these, in 16 bytes of its own. */
static const portable_input common_inputs[] = {
    {"iResolution", "resolution", IR_F32, .count = 3, .offset = 0},
    {"iTime", "time", IR_F32, .count = 1, .offset = 12},
    {"iMouse", "mouse", IR_F32, .count = 4, .offset = 16},
    {"iDate", "date", IR_F32, .count = 4, .offset = 32},
    {"iTimeDelta", "time_delta", IR_F32, .count = 1, .offset = 48},
    {"iFrameRate", "frame_rate", IR_F32, .count = 1, .offset = 52},
    {"iFrame", "frame", IR_I32, .count = 1, .offset = 56},
    {"zsPortableSamples", "samples", IR_I32, .count = 1, .offset = 60},
    {"zsOrbit", "orbit", IR_F32, .count = 3, .offset = 64},
    {"zsPan", "pan", IR_F32, .count = 2, .offset = 80},
};
enum { COMMON_INPUT_BYTES = 96 };

typedef struct export_job {
    const zs_scene *scene;
    zs_device *device;
    const zs_export_params *params;
    portable portable;
    const char *result;
} export_job;

/* The number keeps the name from being a word of either language. WebGL refuses two underscores in a row, and more
 * than 1,024 characters. */
static const char *member_name(arena *a, size_t number, const char *name) {
    text out = {.arena = a};
    text_printf(&out, "p%zu_", number);
    for (; *name && out.length < 1000; name++)
        if (*name != '_' || out.chars[out.length - 1] != '_') text_append(&out, name, 1);
    return out.chars;
}

static void list_inputs(portable *p, const zs_scene *scene, const zs_frame *frame) {
    for (size_t i = 0; i < COUNT_OF(common_inputs); i++) PUSH(p->arena, p->inputs, common_inputs[i]);
    p->input_bytes = COMMON_INPUT_BYTES;
    for (size_t i = 0; i < scene->parameters.count; i++, p->input_bytes += 16) {
        const zs_parameter *parameter = &scene->parameters.items[i];
        portable_input input = {.uniform = parameter->name,
                                .member = member_name(p->arena, i, parameter->name),
                                .type = parameter->type == ZS_PARAMETER_FLOAT ? IR_F32 : IR_I32,
                                .count = (uint32_t)parameter->count,
                                .offset = p->input_bytes,
                                .parameter = parameter};
        painter_parameter_words(parameter, frame, input.initial);
        PUSH(p->arena, p->inputs, input);
    }
}

static portable_input *find_input(const portable *p, const char *uniform) {
    for (size_t i = 0; i < p->inputs.count; i++)
        if (strcmp(p->inputs.items[i].uniform, uniform) == 0) return &p->inputs.items[i];
    return NULL;
}

bool portable_uses(const portable *p, const char *uniform) { return find_input(p, uniform)->used; }

static void fix_other_uniforms(const portable *p) {
    for (size_t i = 0; i < p->module->uniforms.count; i++) {
        ir_uniform *uniform = p->module->uniforms.items[i];
        if (uniform->fixed || find_input(p, uniform->name)) continue;
        uniform->fixed = uniform->initial ? uniform->initial : NEW_ARRAY(p->arena, ir_word, uniform->length);
    }
}

static void mark_used_inputs(portable *p) {
    for (size_t i = 0; i < p->inputs.count; i++) {
        const ir_uniform *uniform = ir_find_uniform(p->module, p->inputs.items[i].uniform);
        for (uint32_t word = 0; uniform && word < uniform->length; word++)
            p->inputs.items[i].used |= p->usage.uniform_words[uniform->offset + word] || uniform->indexed;
    }
}

static void gather_fixed_words(portable *p) {
    ir_word *words = NEW_ARRAY(p->arena, ir_word, p->module->uniform_words);
    for (size_t i = 0; i < p->module->uniforms.count; i++) {
        const ir_uniform *uniform = p->module->uniforms.items[i];
        if (uniform->fixed) memcpy(words + uniform->offset, uniform->fixed, uniform->length * sizeof *words);
    }
    p->fixed_words = (portable_data){(uint32_t)p->module->resources.count, words, p->module->uniform_words, false};
}

static void refuse_long_array(ir_inst *inst, void *data) {
    enum { LONGEST = 16384 }; /* in Chromium, with either API */
    const portable *p = data;
    if (!ir_uses_var(inst) || inst->op == IR_CLEAR || inst->var->length <= LONGEST) return;
    ir_fail_at(p->module, inst->loc,
               arena_printf(p->arena,
                            "this array holds %u numbers, and a browser allows %d in one that is not constant",
                            inst->var->length, LONGEST));
}

static bool is_keyboard(const portable *p, const zs_scene *scene, uint32_t resource) {
    for (int i = 0; i < TOY_CHANNELS; i++) {
        if (strcmp(p->module->resources.items[resource]->name, arena_printf(p->arena, "zsTexels%d", i)) == 0)
            return scene->project->inputs[i].source == TOY_KEYBOARD;
    }
    return false;
}

static void read_data(portable *p, const zs_scene *scene, const program *program, zs_device *device) {
    for (uint32_t id = 0; id < p->module->resources.count; id++) {
        if (!p->usage.loads[id]) continue;
        device_buffer *buffer = program_bound(program, id);
        size_t count = buffer ? buffer->words : 1;
        ir_word *words = NEW_ARRAY(p->arena, ir_word, count);
        zs_error error;
        if (buffer && !device->ops->read(device, buffer, 0, count, words, &error)) arena_fail_with(p->arena, &error);
        PUSH(p->arena, p->data, (portable_data){id, words, count, is_keyboard(p, scene, id)});
    }
}

static program *link_program(const export_job *job) {
    zs_renderer_params renderer = job->params->renderer;
    renderer.format = ZS_FORMAT_DISPLAY;
    zs_frame frame = job->params->frame;
    frame.width = 1280; /* the shape for which the automatic camera frames the scene */
    frame.height = 720;
    frame.region = (zs_rect){0};
    zs_error error;
    if (!painter_check_params(&renderer, &error) || !painter_complete_frame(job->scene, &frame, &error))
        arena_fail_with(job->portable.arena, &error);
    bool is_shader = job->scene->kind == ZS_SCENE_SHADER;
    return (is_shader ? shader_portable_program : field_portable_program)(job->portable.arena, job->scene, job->device,
                                                                          &renderer, &frame);
}

static void run_export(void *data) {
    export_job *job = data;
    portable *p = &job->portable;
    program *program = link_program(job);
    p->module = program_module(program);
    list_inputs(p, job->scene, &job->params->frame);
    program_fix(program, "iSampleRate", &(float){44100}, 1);
    fix_other_uniforms(p);
    program_optimise(program);
    pass_move_tables(p->module, LONGEST_CONSTANT);
    fix_other_uniforms(p);
    gather_fixed_words(p);
    ir_func_list funcs = pass_functions(p->module);
    for (size_t i = 0; i < funcs.count; i++) ir_walk(funcs.items[i]->body, refuse_long_array, p);

    p->kernel = p->module->kernels.items[0];
    p->usage = emit_survey(p->module, p->kernel);
    p->color_resource = ir_find_resource(p->module, "zsPortableColor")->id;
    mark_used_inputs(p);
    read_data(p, job->scene, program, job->device);

    zs_export_format format = job->params->format;
    if (p->data.count && format != ZS_EXPORT_HTML)
        arena_fail(p->arena, ZS_ERROR_USAGE, "the scene reads a channel, which only a web page (.html) can carry");
    if (format == ZS_EXPORT_HTML && p->usage.indexed_uniforms) PUSH(p->arena, p->data, p->fixed_words);
    if (format == ZS_EXPORT_HTML) job->result = portable_page(p, job->params);
    else if (format == ZS_EXPORT_SHADERTOY) job->result = portable_shadertoy(p);
    else if (format == ZS_EXPORT_WGSL) job->result = portable_wgsl(p);
    else arena_fail(p->arena, ZS_ERROR_USAGE, "there is no export format %d", format);
}

char *zs_export(const zs_scene *scene, zs_device *device, const zs_export_params *params, zs_error *error) {
    if (!GIVEN(scene, error) || !GIVEN(device, error)) return NULL;
    export_job job = {.scene = scene, .device = device, .params = params ? params : &(zs_export_params){0}};
    job.portable.arena = arena_create(error);
    if (!job.portable.arena) return NULL;
    char *result = NULL;
    if (arena_try(job.portable.arena, run_export, &job, error) && !(result = strdup(job.result)))
        error_set(error, ZS_ERROR_MEMORY, "out of memory");
    arena_destroy(job.portable.arena);
    return result;
}
