/* Keeps a scene's channels on the device, and plays the passes that draw them.
 *
 * A pass has two textures, and draws frame n into texture n % 2. It reads frame n of the passes before it, and frame
 * n - 1 of itself and those after it. So drawing a frame again, for another region or instant, changes nothing else. */
#include "render/channels.h"

#include "base/digest.h"
#include "render/painter.h"
#include "render/shader.h"
#include "render/texture.h"

enum { KEYS = 256, NO_FRAME = -1 };
enum { KEY_HELD, KEY_PRESSED, KEY_TOGGLED, KEY_ROWS };

typedef struct pass {
    program *program;
    bool needed; /* the scene reads something that depends on it */
    device_texture frames[2];
    device_texture before_start; /* the same layout over one zero word, which every texel then reads */
} pass;

struct channels {
    arena *arena;
    const zs_scene *scene;
    const toy_project *project;
    zs_device *device;
    program *mipmapper;
    LIST(device_texture *) pictures;
    pass *passes;
    bool has_passes;
    device_texture keyboard;
    float keys[KEY_ROWS][KEYS];
    int width, height;
    int held[2];     /* the frame that the passes' textures hold, or NO_FRAME */
    int latest;      /* the frame last drawn */
    uint64_t inputs; /* its digest */
};

static device_texture *find_picture(const channels *c, const texture *t) {
    for (size_t i = 0; i < c->pictures.count; i++)
        if (c->pictures.items[i]->layout.words == t->words) return c->pictures.items[i];
    return NULL;
}

static void need_inputs(channels *c, const toy_input *inputs);

static void need_pass(channels *c, size_t index, bool mipmapped) {
    pass *p = &c->passes[index];
    p->frames[0].mipmapped |= mipmapped;
    if (p->needed) return;
    p->needed = c->has_passes = true;
    need_inputs(c, c->project->passes.items[index].inputs);
}

static void need_picture(channels *c, const texture *t, bool mipmapped) {
    device_texture *picture = find_picture(c, t);
    if (!picture) {
        picture = NEW(c->arena, device_texture);
        *picture = (device_texture){.layout = *t, .storage = scratch_new(c->arena, c->device)};
        PUSH(c->arena, c->pictures, picture);
    }
    picture->mipmapped |= mipmapped;
}

static void need_keyboard(channels *c) {
    if (c->keyboard.storage) return;
    c->keyboard.layout = (texture){.format = TEXTURE_RED, .width = KEYS, .height = KEY_ROWS, .depth = 1};
    c->keyboard.storage = scratch_new(c->arena, c->device);
    zs_error error;
    if (!texture_reserve(&c->keyboard, &error)) arena_fail_with(c->arena, &error);
}

static void need_inputs(channels *c, const toy_input *inputs) {
    for (const toy_input *input = inputs; input < inputs + TOY_CHANNELS; input++) {
        bool mipmapped = input->filter == TOY_MIPMAP && input->source != TOY_NOTHING;
        if (mipmapped && !c->mipmapper) c->mipmapper = texture_mipmapper_new(c->arena, c->device);
        switch (input->source) {
        case TOY_NOTHING: break;
        case TOY_TEXTURE: need_picture(c, input->texture, mipmapped); break;
        case TOY_PASS: need_pass(c, input->pass, mipmapped); break;
        case TOY_KEYBOARD: need_keyboard(c); break;
        }
    }
}

static bool upload(const channels *c, device_texture *t, queue *q, zs_error *error) {
    size_t words = texture_texels(&t->layout) * texture_texel_words(&t->layout);
    if (!texture_reserve(t, error) || !c->device->ops->write(c->device, t->buffer, 0, words, t->layout.words, error))
        return false;
    return !t->mipmapped ||
           (texture_queue_mipmap(c->mipmapper, t, q, error) && queue_run(q, (device_progress){0}, error));
}

static const device_texture *frame_of(const pass *p, int number) {
    return number < 0 ? &p->before_start : &p->frames[number % 2];
}

/* What `inputs` read in frame `number`, when the passes before `reader` have drawn it. */
static void find_bindings(const channels *c, const toy_input *inputs, size_t reader, int number,
                          texture_binding bindings[TOY_CHANNELS]) {
    for (size_t i = 0; i < TOY_CHANNELS; i++) {
        const toy_input *input = &inputs[i];
        bindings[i] = (texture_binding){NULL, input->filter, input->repeats};
        switch (input->source) {
        case TOY_NOTHING: break;
        case TOY_TEXTURE: bindings[i].texture = find_picture(c, input->texture); break;
        case TOY_PASS: bindings[i].texture = frame_of(&c->passes[input->pass], number - (input->pass >= reader)); break;
        case TOY_KEYBOARD: bindings[i].texture = &c->keyboard; break;
        }
    }
}

static void prepare(const channels *c, program *p, const toy_input *inputs, bool derivatives) {
    texture_binding bindings[TOY_CHANNELS];
    find_bindings(c, inputs, 0, 0, bindings);
    bool follows_the_frame = false;
    for (size_t i = 0; i < TOY_CHANNELS; i++)
        follows_the_frame |= inputs[i].source == TOY_PASS && inputs[i].shape == TEXTURE_FLAT;
    texture_fix_channels(p, bindings, !follows_the_frame);
    program_fix_int(p, "zsHasDerivatives", derivatives);
}

void channels_prepare(const channels *c, program *p) { prepare(c, p, c->project->inputs, false); }
void channels_prepare_with_derivatives(const channels *c, program *p) { prepare(c, p, c->project->inputs, true); }

void channels_bind(const channels *c, program *p) {
    texture_binding bindings[TOY_CHANNELS];
    find_bindings(c, c->project->inputs, SIZE_MAX, c->latest, bindings);
    texture_bind_channels(p, bindings);
}

bool channels_have_passes(const channels *c) { return c->has_passes; }

unsigned channels_inputs(const channels *c) {
    unsigned inputs = c->keyboard.buffer ? ZS_INPUT_KEYS : 0;
    for (size_t i = 0; i < c->project->passes.count; i++)
        if (c->passes[i].needed) inputs |= ZS_INPUT_PAST | painter_inputs_read(c->passes[i].program);
    return inputs;
}

/* A flat pass takes its size from each frame. */
static void lay_out_pass(const channels *c, pass *p, texture_shape shape, device_buffer *zero) {
    int side = shape == TEXTURE_CUBE ? TOY_CUBE_SIDE : 0;
    p->frames[0].layout = (texture){shape, TEXTURE_FLOATS, side, side, shape == TEXTURE_CUBE ? CUBE_FACES : 1, NULL};
    p->frames[1] = p->before_start = p->frames[0];
    p->before_start.buffer = zero;
    for (size_t i = 0; i < 2; i++) p->frames[i].storage = scratch_new(c->arena, c->device);
}

static void compile_passes(channels *c) {
    zs_error error;
    device_buffer *zero = scratch_reserve(scratch_new(c->arena, c->device), 1, &error);
    if (!zero) arena_fail_with(c->arena, &error);
    const toy_pass *sources = c->project->passes.items;
    for (size_t i = 0; i < c->project->passes.count; i++) lay_out_pass(c, &c->passes[i], sources[i].shape, zero);
    for (size_t i = 0; i < c->project->passes.count; i++) {
        if (!c->passes[i].needed) continue;
        bool cube = sources[i].shape == TEXTURE_CUBE;
        program *p = c->passes[i].program = shader_program_new(c->arena, sources[i].unit, cube);
        prepare(c, p, sources[i].inputs, true);
        program_add_kernel(p, cube ? "zsDrawCube" : "zsDrawBuffer");
        program_compile(p, c->device);
    }
}

channels *channels_new(arena *a, const zs_scene *scene, zs_device *device) {
    channels *c = NEW(a, channels);
    *c = (channels){.arena = a, .scene = scene, .project = scene->project, .device = device};
    c->held[0] = c->held[1] = NO_FRAME;
    c->passes = NEW_ARRAY(a, pass, c->project->passes.count);
    need_inputs(c, c->project->inputs);
    queue *q = queue_new(a, device);
    zs_error error;
    for (size_t i = 0; i < c->pictures.count; i++)
        if (!upload(c, c->pictures.items[i], q, &error)) arena_fail_with(c->arena, &error);
    if (c->has_passes) compile_passes(c);
    return c;
}

static bool update_keyboard(channels *c, const bool *held, zs_error *error) {
    if (!c->keyboard.buffer) return true;
    for (size_t key = 0; key < KEYS; key++) {
        bool down = held && held[key], pressed = down && c->keys[KEY_HELD][key] == 0;
        c->keys[KEY_HELD][key] = down;
        c->keys[KEY_PRESSED][key] = pressed;
        if (pressed) c->keys[KEY_TOGGLED][key] = 1 - c->keys[KEY_TOGGLED][key];
    }
    return c->device->ops->write(c->device, c->keyboard.buffer, 0, sizeof c->keys / sizeof(float), c->keys, error);
}

static bool resize_passes(channels *c, const zs_frame *frame, zs_error *error) {
    if (c->width == frame->width && c->height == frame->height) return true;
    c->width = c->height = 0;
    c->held[0] = c->held[1] = NO_FRAME;
    for (pass *p = c->passes; p < c->passes + c->project->passes.count; p++) {
        if (!p->needed) continue;
        texture *layout = &p->before_start.layout;
        if (layout->shape == TEXTURE_FLAT) layout->width = frame->width, layout->height = frame->height;
        p->frames[0].layout = p->frames[1].layout = *layout;
        if (!texture_reserve(&p->frames[0], error) || !texture_reserve(&p->frames[1], error)) return false;
    }
    c->width = frame->width;
    c->height = frame->height;
    return true;
}

static bool queue_pass(const channels *c, size_t index, const zs_frame *frame, queue *q, zs_error *error) {
    const pass *p = &c->passes[index];
    const device_texture *target = frame_of(p, frame->number);
    const texture *layout = &target->layout;
    zs_frame sized = *frame;
    sized.width = layout->width;
    sized.height = layout->height;
    painter_set_frame(p->program, c->scene, &sized, NULL);

    texture_binding bindings[TOY_CHANNELS];
    find_bindings(c, c->project->passes.items[index].inputs, index, frame->number, bindings);
    texture_bind_channels(p->program, bindings);
    program_bind(p->program, "zsTarget", target->buffer);
    program_bind(p->program, "zsTargetBefore", frame_of(p, frame->number - 1)->buffer);
    program_set(p->program, "zsTargetSize", (const int32_t[]){layout->width, layout->height}, 2);
    zs_rect range = painter_whole_blocks((zs_rect){0, 0, layout->width, layout->height * layout->depth});
    return queue_add(q, p->program, 0, range, error) &&
           (!target->mipmapped || texture_queue_mipmap(c->mipmapper, target, q, error));
}

static bool play_frame(channels *c, const zs_frame *frame, queue *q, device_progress progress, zs_error *error) {
    /* Whatever came after this frame, or before a new start, no longer follows from it. */
    c->held[frame->number % 2] = NO_FRAME;
    if (frame->number == 0) c->held[1] = NO_FRAME;
    if (!update_keyboard(c, frame->keys, error)) return false;
    for (size_t i = 0; i < c->project->passes.count; i++)
        if (c->passes[i].needed && !queue_pass(c, i, frame, q, error)) return false;
    if (!queue_run(q, progress, error)) return false;
    c->held[frame->number % 2] = frame->number;
    return true;
}

/* Frames that the caller skipped have this frame's mouse and parameters, and their own times. */
static bool play_up_to(channels *c, const zs_frame *frame, queue *q, zs_error *error) {
    int first = 0;
    for (size_t i = 0; i < 2; i++)
        if (c->held[i] < frame->number) first = MAX(first, c->held[i] + 1);
    double start_time = frame->time - frame->number / frame->fps;
    double share = 1 / (2.0 + frame->number - first); /* the scene itself takes the last */
    for (int64_t number = first; number <= frame->number; number++) {
        zs_frame played = *frame;
        played.number = (int)number;
        if (number < frame->number) played.time = start_time + played.number / frame->fps;
        progress_part part = {frame, (double)(number - first) * share, share};
        if (!progress_report_part(&part, 0)) return error_set(error, ZS_ERROR_CANCELLED, "cancelled");
        if (!play_frame(c, &played, q, (device_progress){progress_report_part, &part}, error)) return false;
    }
    return true;
}

/* Of all that a pass can read of a frame. */
static uint64_t digest_inputs(const zs_frame *f) {
    const double numbers[] = {f->width, f->height, f->time, f->number, f->fps};
    uint64_t digest = digest_bytes(digest_bytes(DIGEST_START, numbers, sizeof numbers), f->mouse, sizeof f->mouse);
    if (f->date) digest = digest_bytes(digest, f->date, 4 * sizeof *f->date);
    if (f->keys) digest = digest_bytes(digest, f->keys, KEYS * sizeof *f->keys);
    for (const zs_setting *s = f->settings; s != NULL && s < f->settings + f->setting_count; s++)
        digest = digest_bytes(digest_string(digest, s->name), s->values, (size_t)s->count * sizeof *s->values);
    return digest;
}

bool channels_draw(channels *c, const zs_frame *frame, queue *q, zs_error *error) {
    uint64_t inputs = digest_inputs(frame);
    bool is_part = frame->region.width < frame->width || frame->region.height < frame->height;
    if (is_part && inputs == c->inputs) return true;
    c->inputs = 0;
    bool drawn = c->has_passes ? resize_passes(c, frame, error) && play_up_to(c, frame, q, error)
                               : update_keyboard(c, frame->keys, error);
    if (!drawn) {
        queue_clear(q);
        return false;
    }
    c->latest = frame->number;
    c->inputs = inputs;
    return true;
}
