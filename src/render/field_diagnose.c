/* zs_diagnose(): the device searches for flaws, and the interpreter then replays the worst to find their lines. */
#include "zeroset/diagnose.h"

#include <stdio.h>

#include "base/given.h"
#include "render/field.h"
#include "render/field_blame.h"
#include "render/scene.h"

enum { LINES = 4 * FIELD_PROBES };

static const float SEARCHED = 1.6F;    /* the radius searched, over the shape's */
static const float STEEP = 1.05F;      /* a slope that rounding cannot explain */
static const float LEAST_JUMP = 1e-3F; /* over the shape's radius */

/* What zsSearch() reports of one line. */
typedef struct suspect {
    struct {
        point at;
        float value;
    } ends[2];
    float jumps;
} suspect;

typedef struct diagnosing {
    arena *arena;
    const zs_scene *scene;
    zs_device *device;
    zs_frame frame;
    zs_diagnosis *diagnosis;
    suspect worst[ZS_FLAW_KINDS];
    zs_error error;
} diagnosing;

static void require(diagnosing *d, bool ok) {
    if (!ok) arena_fail_with(d->arena, &d->error);
}

/* A program of glsl/render/diagnose.glsl on one device, with one kernel to run. */
typedef struct examiner {
    zs_device *device;
    channels *channels;
    program *program;
    uint32_t kernel;
    queue *queue;
    scratch *results;
} examiner;

static examiner examiner_new(diagnosing *d, zs_device *device, const char *kernel) {
    arena *a = d->arena;
    examiner e = {.device = device, .channels = channels_new(a, d->scene, device)};
    e.program = program_new(a, "glsl/render/diagnose.glsl", d->scene->unit);
    field_program_link(a, e.program, d->scene, e.channels, &(zs_renderer_params){0});
    e.kernel = program_add_kernel(e.program, kernel);
    e.queue = queue_new(a, device);
    e.results = scratch_new(a, device);
    return e;
}

static void examiner_compile(diagnosing *d, const examiner *e) {
    program_compile(e->program, e->device);
    /* Replaying whole passes would take the interpreter too long, so there they read as zeros. */
    require(d, channels_draw(e->channels,
                             e->device == d->device ? &d->frame : &(zs_frame){.width = 2, .height = 2, .fps = 30},
                             e->queue, &d->error));
    channels_bind(e->channels, e->program);
}

static void examiner_run(diagnosing *d, const examiner *e, zs_rect range, size_t size, void *results) {
    size_t words = size / sizeof(float);
    device_buffer *buffer = program_bind_scratch(e->program, "zsSuspects", e->results, words, &d->error);
    require(d, buffer != NULL);
    painter_set_frame(e->program, d->scene, &d->frame, NULL);
    require(d, queue_add(e->queue, e->program, e->kernel, range, &d->error) &&
                   queue_run(e->queue, (device_progress){d->frame.progress, d->frame.user}, &d->error) &&
                   e->device->ops->read(e->device, buffer, 0, words, results, &d->error));
}

static float width_of(const suspect *s) { return point_distance(s->ends[0].at, s->ends[1].at); }

static void consider(diagnosing *d, const suspect *s, const field_framing *framing) {
    float change = fabsf(s->ends[0].value - s->ends[1].value);
    bool undefined = isnan(s->ends[0].value);
    zs_flaw_kind kind = undefined ? ZS_FLAW_NAN : s->jumps != 0 ? ZS_FLAW_JUMP : ZS_FLAW_STEEP;
    float size = undefined ? 0 : kind == ZS_FLAW_JUMP ? change : change / width_of(s);
    if (!undefined && !(size > (kind == ZS_FLAW_JUMP ? LEAST_JUMP * framing->radius : STEEP))) return;

    zs_flaw *flaw = &d->diagnosis->flaws[kind];
    if (flaw->found && size <= flaw->size) return;
    const float *at = s->ends[0].at.at;
    *flaw = (zs_flaw){.found = true, .position = {at[0], at[1], at[2]}, .size = size};
    d->worst[kind] = *s;
}

static void search(diagnosing *d) {
    examiner e = examiner_new(d, d->device, "zsSearch");
    d->diagnosis->has_field = field_is_marched(e.program);
    if (!d->diagnosis->has_field) return;
    field_survey *survey = field_survey_new(d->arena, d->scene, d->device, e.program);
    examiner_compile(d, &e);
    field_framing framing;
    require(d, field_find_framing(survey, &d->frame, false, &framing, &d->error));

    const float *centre = framing.target.at;
    program_set(e.program, "zsSearched", (const float[]){centre[0], centre[1], centre[2], SEARCHED * framing.radius},
                4);
    suspect *suspects = NEW_ARRAY(d->arena, suspect, LINES);
    examiner_run(d, &e, (zs_rect){0, 0, FIELD_PROBE_COLUMNS, LINES / FIELD_PROBE_COLUMNS}, LINES * sizeof *suspects,
                 suspects);
    for (int i = 0; i < LINES; i++) consider(d, &suspects[i], &framing);
}

static blame_trace replay(diagnosing *d, const examiner *e, point at) {
    blame_trace trace = {.arena = d->arena};
    program_set(e->program, "zsExamined", &at, 3);
    interpreter_watch(e->device, blame_record, &trace);
    examiner_run(d, e, (zs_rect){0, 0, 1, 1}, sizeof trace.value, &trace.value);
    interpreter_watch(e->device, NULL, NULL);
    return trace;
}

static ir_loc find_cause(diagnosing *d, const examiner *e, zs_flaw_kind kind) {
    const suspect *s = &d->worst[kind];
    blame_trace first = replay(d, e, s->ends[0].at);
    if (kind == ZS_FLAW_NAN) return blame_nan(&first);
    blame_trace second = replay(d, e, s->ends[1].at);
    /* A jump is told from an ordinary large factor by a limit between the two. */
    float width = width_of(s), size = d->diagnosis->flaws[kind].size;
    return blame_change(&first, &second, kind == ZS_FLAW_JUMP ? sqrtf(size * width) : (0.5F + 0.5F * STEEP) * width);
}

static const char *explain(arena *a, zs_flaw_kind kind, const zs_flaw *flaw) {
    const char *where =
        arena_printf(a, "at (%.4g, %.4g, %.4g)", flaw->position[0], flaw->position[1], flaw->position[2]);
    if (kind == ZS_FLAW_NAN) return arena_printf(a, "the field is NaN %s, so nothing is drawn there", where);
    if (kind == ZS_FLAW_JUMP)
        return arena_printf(a, "the field is discontinuous %s, where it jumps by %.3g", where, flaw->size);
    return arena_printf(a, "the field is %.3g times as steep as a distance %s, so rays take shorter steps", flaw->size,
                        where);
}

static void forget_place(ir_inst *inst, void *data) {
    (void)data;
    inst->loc = (ir_loc){0};
}

static void close_interpreter(void *device) { ((zs_device *)device)->ops->close(device); }

static void describe_flaws(diagnosing *d) {
    zs_device *interpreter = interpreter_open(&d->error);
    require(d, interpreter != NULL);
    arena_defer(d->arena, close_interpreter, interpreter);
    examiner e = examiner_new(d, interpreter, "zsExamine");

    /* Inlined with no place of its own, the library's code takes that of the scene's call. */
    const front_symbols *symbols = program_user_symbols(e.program);
    for (size_t i = 0; i < symbols->functions.count; i++)
        if (symbols->functions.items[i].from_library)
            ir_walk(symbols->functions.items[i].func->body, forget_place, NULL);
    examiner_compile(d, &e);

    for (zs_flaw_kind kind = 0; kind < ZS_FLAW_KINDS; kind++) {
        zs_flaw *flaw = &d->diagnosis->flaws[kind];
        if (!flaw->found) continue;
        ir_loc loc = find_cause(d, &e, kind);
        flaw->line = (int)loc.line;
        snprintf(flaw->message, sizeof flaw->message, "%s",
                 front_describe(d->arena, d->scene->unit, program_module(e.program), loc, "warning",
                                explain(d->arena, kind, flaw)));
    }
}

static void diagnose(void *data) {
    diagnosing *d = data;
    search(d);
    const zs_flaw *flaws = d->diagnosis->flaws;
    if (flaws[ZS_FLAW_STEEP].found || flaws[ZS_FLAW_JUMP].found || flaws[ZS_FLAW_NAN].found) describe_flaws(d);
}

bool zs_diagnose(const zs_scene *scene, zs_device *device, const zs_frame *frame, zs_diagnosis *diagnosis,
                 zs_error *error) {
    if (!GIVEN(scene, error) || !GIVEN(device, error) || !GIVEN(diagnosis, error)) return false;
    *diagnosis = (zs_diagnosis){0};
    if (scene->kind != ZS_SCENE_FIELD)
        return error_set(error, ZS_ERROR_USAGE, "only a distance field can be diagnosed");
    const zs_frame usual = {0};
    if (!frame) frame = &usual;
    diagnosing d = {.scene = scene, .device = device, .frame = field_time_zero(frame), .diagnosis = diagnosis};
    d.frame.time = frame->time;
    if (!painter_complete_frame(scene, &d.frame, error)) return false;
    d.arena = arena_create(error);
    bool ok = d.arena && arena_try(d.arena, diagnose, &d, error);
    arena_destroy(d.arena);
    return ok;
}
