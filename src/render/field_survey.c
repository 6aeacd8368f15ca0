/* Runs probes, and reads from their reports how far a field's values can be trusted as steps. */
#include "render/field_survey.h"

#include <stdlib.h>
#include <string.h>

#include "render/field.h"

enum {
    SLOPE_DESCENTS = 7,
    SLOPE_LEAPS = 5,
    WITNESSES = 4, /* fewer probes than this may have met one of a fractal's tiny jumps by chance */
};

/* Rounding alone gives a true distance a slope of up to this. */
static const float TRUE_SLOPE = 1.03F;

/* The probes seldom find the very steepest place, so allow this share more of the excess. */
static const float MARGIN = 0.15F;

/* A field that is this much steeper between two points than anywhere on the way has a jump. */
static const float JUMP = 6;

field_survey *field_survey_new(arena *a, const zs_scene *scene, zs_device *device, program *p) {
    field_survey *s = NEW(a, field_survey);
    s->scene = scene;
    s->device = device;
    s->program = p;
    s->kernel = program_add_rare_kernel(p, "zsProbe");
    s->queue = queue_new(a, device);
    s->start_buffer = scratch_new(a, device);
    s->probe_buffer = scratch_new(a, device);
    return s;
}

void field_survey_aim(field_survey *s, const zs_frame *frame, const field_framing *framing, const field_slope *slope) {
    painter_set_frame(s->program, s->scene, frame, NULL);
    field_set_view(s->program, program_set, frame, framing, slope);
    field_set_orbit(s->program, frame);
}

bool field_survey_run(field_survey *s, const zs_frame *frame, uint32_t kernel, zs_rect range, zs_error *error) {
    progress_part part = {.frame = frame};
    return queue_add(s->queue, s->program, kernel, range, error) &&
           queue_run(s->queue, (device_progress){progress_report_part, &part}, error);
}

typedef struct probe_run {
    int count, descents, leaps;
    bool in_view;
} probe_run;

static bool run_probes(field_survey *s, const zs_frame *frame, const field_framing *framing, probe_run run,
                       zs_error *error) {
    const size_t start_words = sizeof(point) / sizeof(float), probe_words = sizeof(field_probe) / sizeof(float);
    program *p = s->program;
    device_buffer *starts =
        program_bind_scratch(p, "zsProbeStarts", s->start_buffer, FIELD_PROBES * start_words, error);
    device_buffer *probes =
        starts ? program_bind_scratch(p, "zsProbes", s->probe_buffer, FIELD_PROBES * probe_words, error) : NULL;
    if (!probes) return false;
    const device_ops *ops = s->device->ops;
    if (!run.in_view && !ops->write(s->device, starts, 0, run.count * start_words, s->starts, error)) return false;

    /* Our own floor must not hide the scene from the probes. */
    field_framing floorless = *framing;
    floorless.floor = FIELD_FAR_BELOW;
    field_survey_aim(s, frame, &floorless, &FIELD_TRUE_SLOPE);
    program_set_int(p, "zsProbeCount", run.count);
    program_set_int(p, "zsProbeDescents", run.descents);
    program_set_int(p, "zsProbeLeaps", run.leaps);
    program_set_int(p, "zsProbesView", run.in_view);

    zs_rect range = {0, 0, FIELD_PROBE_COLUMNS, (run.count + FIELD_PROBE_COLUMNS - 1) / FIELD_PROBE_COLUMNS};
    return field_survey_run(s, frame, s->kernel, range, error) &&
           ops->read(s->device, probes, 0, run.count * probe_words, s->probes, error);
}

bool field_survey_from(field_survey *s, const zs_frame *frame, int count, int descents, zs_error *error) {
    const field_framing any = {.eye = {{0, 0, 1}}, .slope = 1};
    return run_probes(s, frame, &any, (probe_run){.count = count, .descents = descents}, error);
}

bool field_find_camera(field_survey *s, const zs_frame *frame, const field_framing *framing, zs_camera *camera,
                       zs_error *error) {
    if (!run_probes(s, frame, framing, (probe_run){.count = 1, .descents = -1, .in_view = true}, error)) return false;
    float n[11];
    memcpy(n, s->probes, sizeof n);
    *camera = (zs_camera){{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, {n[6], n[7], n[8]}, n[9], n[10] != 0};
    return true;
}

static int ascending(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

float field_median(float *values, int count, float otherwise) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return count ? values[count / 2] : otherwise;
}

/* Of the whole field. Slopes near 1 count as 1, and the rest follow without a jump, so that shadows do not flicker in a
 * film. */
static float typical_slope(const field_probe *probes) {
    double logs = 0;
    int count = 0;
    for (int i = 0; i < FIELD_PROBES / 2; i++) {
        if (!isnormal(probes[i].typical)) continue;
        logs += log2f(probes[i].typical);
        count++;
    }
    double mean = count ? logs / count : 0;
    return (float)exp2(mean * fmin(fmax(4 * fabs(mean) - 1, 0), 1));
}

/* The greatest slope that enough leaps reached. */
static float witnessed_leap(const field_probe *probes) {
    float greatest[WITNESSES] = {0};
    for (int i = 0; i < FIELD_PROBES; i++) {
        if (!(probes[i].leap_slope > greatest[0])) continue;
        greatest[0] = probes[i].leap_slope;
        qsort(greatest, WITNESSES, sizeof *greatest, ascending);
    }
    return greatest[0];
}

/* Probes gather at creases, so those alone can turn the gradient for half of them. */
static float roughness(const field_probe *probes) {
    float rough = 0, arrived = WITNESSES;
    for (int i = 0; i < FIELD_PROBES / 2; i++) {
        rough += probes[i].rough > 0 ? 1 : 0;
        arrived += fabsf(probes[i].rough);
    }
    return fminf(fmaxf(5 * (rough / arrived - 0.55F), 0), 1);
}

static field_slope judge(const field_probe *probes) {
    float typical = typical_slope(probes), descent = 0;
    int guards = 0, limiters = 0, sheets = 0;
    for (int i = 0; i < FIELD_PROBES; i++) {
        if (isfinite(probes[i].steepest)) descent = fmaxf(descent, probes[i].steepest);
        guards += probes[i].guard != 0;
        limiters += probes[i].guard == 2;
        sheets += probes[i].sheet != 0;
    }

    float leap = witnessed_leap(probes), jump = JUMP * fmaxf(descent, typical);
    float steepest = fmaxf(descent, fminf(leap, jump));

    /* Past a great jump, as into an empty cell of a repetition, no factor helps. Only a limit on every step does. */
    field_slope slope = FIELD_TRUE_SLOPE;
    for (int i = 0; leap > 2 * jump && i < FIELD_PROBES; i++)
        if (probes[i].leap_slope > 2 * jump) slope.longest_step = fminf(slope.longest_step, probes[i].leap_length);

    /* What the probes did not meet may be a true distance, so longer steps need a field that is far too shallow. */
    if (steepest > TRUE_SLOPE) slope.safe_factor = 1 / (steepest + MARGIN * (steepest - 1));
    else if (steepest > 0 && steepest < 0.25F) slope.safe_factor = 0.25F / steepest;
    slope.typical_factor = fmaxf(1 / typical, slope.safe_factor);
    slope.roughness = roughness(probes);
    slope.guarded = guards >= WITNESSES;
    slope.has_limiters = limiters >= WITNESSES;
    slope.has_sheets = sheets >= WITNESSES;
    return slope;
}

bool field_find_slope(field_survey *s, const zs_frame *frame, const field_framing *framing, field_slope *slope,
                      zs_error *error) {
    *slope = FIELD_TRUE_SLOPE;
    if (!field_is_marched(s->program)) return true;
    probe_run run = {.count = FIELD_PROBES, .descents = SLOPE_DESCENTS, .leaps = SLOPE_LEAPS, .in_view = true};
    if (!run_probes(s, frame, framing, run, error)) return false;
    *slope = judge(s->probes);
    return true;
}
