/* The uniforms that every painter's programs share: Shadertoy's inputs, the scene's parameters and the output. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/nearest.h"
#include "emit/emit.h"
#include "render/painter.h"
#include "render/scene.h"

static const zs_parameter *find_parameter(const zs_scene *scene, const char *name, zs_error *error) {
    nearest meant = {.typed = name};
    for (size_t i = 0; i < scene->parameters.count; i++) {
        if (strcmp(scene->parameters.items[i].name, name) == 0) return &scene->parameters.items[i];
        nearest_offer(&meant, scene->parameters.items[i].name);
    }
    if (meant.best)
        error_set(error, ZS_ERROR_USAGE, "the scene has no parameter '%s'; did you mean '%s'?", name, meant.best);
    else error_set(error, ZS_ERROR_USAGE, "the scene has no parameter '%s' (a uniform with an initial value)", name);
    return NULL;
}

/* NULL if a parameter of that type can hold the value, else what it can hold. */
static const char *unmet_need(zs_parameter_type type, double value) {
    switch (type) {
    case ZS_PARAMETER_FLOAT: return fabs(value) <= FLT_MAX ? NULL : "finite numbers";
    case ZS_PARAMETER_INT:
        return value == trunc(value) && value >= INT32_MIN && value <= UINT32_MAX ? NULL : "whole numbers of 32 bits";
    case ZS_PARAMETER_BOOL: return value == 0 || value == 1 ? NULL : "true (1) or false (0)";
    }
    return NULL;
}

static bool check_setting(const zs_scene *scene, const zs_setting *setting, zs_error *error) {
    if (!setting || !setting->name) return error_set(error, ZS_ERROR_USAGE, "a setting has no name");
    const zs_parameter *parameter = find_parameter(scene, setting->name, error);
    if (!parameter) return false;
    if (setting->count != 1 && setting->count != parameter->count)
        return error_set(error, ZS_ERROR_USAGE, "parameter '%s' takes %d value%s, not %d", setting->name,
                         parameter->count, parameter->count == 1 ? "" : "s", setting->count);
    for (int i = 0; i < setting->count; i++) {
        const char *need = unmet_need(parameter->type, setting->values[i]);
        if (need)
            return error_set(error, ZS_ERROR_USAGE, "parameter '%s' takes %s, not %g", setting->name, need,
                             setting->values[i]);
    }
    return true;
}

bool painter_check_settings(const zs_scene *scene, const zs_frame *frame, zs_error *error) {
    for (size_t i = 0; i < frame->setting_count; i++)
        if (!check_setting(scene, frame->settings ? &frame->settings[i] : NULL, error)) return false;
    return true;
}

/* The last setting of a name wins. */
static double parameter_value(const zs_parameter *parameter, const zs_frame *frame, int component) {
    for (size_t i = frame->setting_count; i-- > 0;) {
        const zs_setting *setting = &frame->settings[i];
        if (strcmp(setting->name, parameter->name) == 0) return setting->values[setting->count == 1 ? 0 : component];
    }
    return parameter->initial[component];
}

void painter_parameter_words(const zs_parameter *parameter, const zs_frame *frame, ir_word words[4]) {
    for (int i = 0; i < parameter->count; i++) {
        double value = parameter_value(parameter, frame, i);
        if (parameter->type == ZS_PARAMETER_FLOAT) words[i].f = (float)value;
        else words[i].u = (uint32_t)(int64_t)value;
    }
}

static void set_parameter(program *p, const zs_parameter *parameter, const zs_frame *frame) {
    ir_word words[4];
    painter_parameter_words(parameter, frame, words);
    program_set(p, parameter->name, words, (uint32_t)parameter->count);
}

static void set_shadertoy_inputs(program *p, const zs_frame *frame) {
    float time = (float)frame->time;
    const float resolution[] = {(float)frame->width, (float)frame->height, 1};
    const float fixed_date[] = {2000, 0, 1, time}; /* months count from 0 */
    program_set(p, "iResolution", resolution, 3);
    program_set_float(p, "iTime", time);
    program_set_float(p, "zsTimeRest", (float)(frame->time - time));
    program_set_float(p, "iTimeDelta", (float)(1 / frame->fps));
    program_set_float(p, "iFrameRate", (float)frame->fps);
    program_set_int(p, "iFrame", frame->number);
    program_set(p, "iMouse", frame->mouse, 4);
    program_set(p, "iDate", frame->date ? frame->date : fixed_date, 4);
    program_set_float(p, "iSampleRate", 44100);
}

void painter_prepare(program *p, const zs_renderer_params *params) {
    program_fix_int(p, "zsFormat", (int32_t)params->format);
    if (params->quick) program_hurry(p);
}

void painter_set_frame(program *p, const zs_scene *scene, const zs_frame *frame, device_buffer *pixels) {
    set_shadertoy_inputs(p, frame);
    for (size_t i = 0; i < scene->parameters.count; i++) set_parameter(p, &scene->parameters.items[i], frame);
    if (!pixels) return;
    zs_rect range = painter_range(frame);
    program_set(p, "zsRegion", (const int32_t[]){range.x, range.y, range.width, range.height}, 4);
    program_bind(p, "zsPixels", pixels);
}

static bool reads_uniform(const ir_module *m, const emit_usage *usage, const char *name) {
    const ir_uniform *uniform = ir_find_uniform(m, name);
    for (uint32_t word = 0; uniform && word < uniform->length; word++)
        if (usage->uniform_words[uniform->offset + word]) return true;
    return uniform && uniform->indexed && usage->indexed_uniforms;
}

static unsigned inputs_read_by(const ir_module *m, ir_func_list kernels) {
    static const char *const clocks[] = {"iTime", "iFrame", "iDate", "iTimeDelta", "iFrameRate"};
    unsigned inputs = 0;
    for (size_t k = 0; k < kernels.count; k++) {
        emit_usage usage = emit_survey(m, kernels.items[k]);
        for (size_t i = 0; i < COUNT_OF(clocks); i++)
            if (reads_uniform(m, &usage, clocks[i])) inputs |= ZS_INPUT_TIME;
        if (reads_uniform(m, &usage, "iMouse")) inputs |= ZS_INPUT_MOUSE;
    }
    return inputs;
}

unsigned painter_inputs_read(const program *p) {
    const ir_module *m = program_module(p);
    return inputs_read_by(m, m->kernels) | inputs_read_by(m, m->prologues);
}

zs_rect painter_range(const zs_frame *frame) {
    zs_rect range = frame->region;
    range.y = frame->height - range.y - range.height;
    return range;
}

zs_rect painter_whole_blocks(zs_rect range) {
    int left = range.x & ~1, bottom = range.y & ~1;
    return (zs_rect){left, bottom, (range.x + range.width - left + 1) & ~1, (range.y + range.height - bottom + 1) & ~1};
}
