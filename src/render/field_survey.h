/* What the host finds out about a field before drawing it, by sending out the probes of glsl/render/probe.glsl. */
#ifndef RENDER_FIELD_SURVEY_H
#define RENDER_FIELD_SURVEY_H

#include "render/field_point.h"
#include "render/painter.h"

enum {
    FIELD_PROBES = 2048,      /* the most in one run */
    FIELD_PROBE_COLUMNS = 64, /* ZS_PROBE_COLUMNS */
};

/* One probe's report, word for word as the kernel writes it. */
typedef struct field_probe {
    point end, gradient; /* where its descents left it, and the field's gradient there */
    float value, first;  /* the field there, and at its start */
    float steepest;      /* the greatest of field / distance, before a descent that went most of the way, or 0 */
    float typical;       /* the same for the last such descent */
    float leap_slope;    /* the greatest of field / distance, at a few points around the surface that it reached */
    float leap_length;   /* that distance */
    float guard;         /* 1 if the field fell steadily toward zero and then jumped up; 2 if it levelled off */
    float sheet;         /* 1 if the surface has no inside */
    float rough;         /* 1 if the gradient turned within the last pixel, -1 if not, and 0 if it never came so near */
} field_probe;

/* About how far a probe ended from the surface, negative inside. */
static inline float field_probe_gap(const field_probe *probe) {
    return probe->value == 0 ? 0 : probe->value / point_length(probe->gradient);
}

/* The second half of the probes in view each meet one part alone: the one of this number, modulo their count. */
static inline uint32_t field_probe_block(int index) {
    uint32_t at = (uint32_t)(index - FIELD_PROBES / 2);
    return at / (8 * FIELD_PROBE_COLUMNS) * 8 + at % FIELD_PROBE_COLUMNS / 8;
}

struct field_framing;
struct field_slope;

typedef struct field_survey {
    const zs_scene *scene;
    zs_device *device;
    program *program;
    uint32_t kernel;
    queue *queue;
    scratch *start_buffer, *probe_buffer;
    struct field_cells *cells; /* each may be NULL: see field_shortcuts.h */
    struct field_boxes *boxes;
    point starts[FIELD_PROBES];
    field_probe probes[FIELD_PROBES];
} field_survey;

/* Adds the probes' kernel to a program from field_program_new(), which the caller then compiles. */
field_survey *field_survey_new(arena *a, const zs_scene *scene, zs_device *device, program *p);

/* Gives the survey's program a frame, and runs one of its kernels. */
void field_survey_aim(field_survey *s, const zs_frame *frame, const struct field_framing *framing,
                      const struct field_slope *slope);
bool field_survey_run(field_survey *s, const zs_frame *frame, uint32_t kernel, zs_rect range, zs_error *error);

/* Sends probes from the first `count` starts, at the frame's time, and fills as many reports. With no descents, they
 * report the field at their starts. */
bool field_survey_from(field_survey *s, const zs_frame *frame, int count, int descents, zs_error *error);

#define FIELD_FAR_BELOW (-1e30F)

/* Where the shape is, and how to look at it. */
typedef struct field_framing {
    point eye, target;
    float slope;   /* the tangent of half the camera's angle */
    float radius;  /* of a ball around the target that holds all but the endless parts */
    float floor;   /* the height of their lowest point */
    float haze;    /* the distance at which the features of an endless scene shrink to noise, or 0 */
    float ground;  /* the height of the scene's own level ground, or FIELD_FAR_BELOW */
    bool enclosed; /* in a lattice that fills space, or in a room */
} field_framing;

/* field_framing.c: the moment at which the camera is chosen, with the settings of `frame`. */
zs_frame field_time_zero(const zs_frame *frame);

/* The automatic camera, for the scene at time 0 with the settings of `frame`. */
bool field_find_framing(field_survey *s, const zs_frame *frame, bool z_up, field_framing *framing, zs_error *error);

/* Whether the framing's eye is outside every solid, at time 0 with the settings of `frame`. */
bool field_check_framing(field_survey *s, const zs_frame *frame, const field_framing *framing, bool *outside,
                         zs_error *error);

/* The box around all but the endless parts, at the frame's own time. `found` is false if there is nothing else. */
typedef struct field_extent {
    point low, high;
    bool found, endless;
} field_extent;
bool field_find_extent(field_survey *s, const zs_frame *frame, field_extent *extent, zs_error *error);

/* How the field compares with a true distance. See the uniforms of glsl/render/scene.glsl. */
typedef struct field_slope {
    float safe_factor, typical_factor, longest_step, roughness;
    bool guarded, has_limiters, has_sheets;
} field_slope;

#define FIELD_TRUE_SLOPE ((field_slope){.safe_factor = 1, .typical_factor = 1, .longest_step = 1e30F})

/* field_survey.c: the slope of what a frame shows. It depends on the whole frame, and not on the region. */
bool field_find_slope(field_survey *s, const zs_frame *frame, const field_framing *framing, field_slope *slope,
                      zs_error *error);

/* The camera that results from the framing, the scene and the frame. */
bool field_find_camera(field_survey *s, const zs_frame *frame, const field_framing *framing, zs_camera *camera,
                       zs_error *error);

/* The median of `count` values, which it sorts, or `otherwise` if there are none. */
float field_median(float *values, int count, float otherwise);

#endif
