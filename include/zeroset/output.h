/* Rendering to stills, numbered frames and films, and assembling parts that were rendered apart.
 *
 * Memory does not grow with a picture's height or a film's length. Each file appears whole or not at all. */
#ifndef ZEROSET_OUTPUT_H
#define ZEROSET_OUTPUT_H

#include "render.h"

/* The frames first, first + step, and so on. */
typedef struct zs_range {
    int first;
    int count; /* 0 for the default */
    int step;  /* Default: 1. */
} zs_range;

typedef struct zs_output {
    /* A still (.png, .jpg, .exr), numbered stills ("frames/%04d.png"), a film made by the ffmpeg program (.mp4,
     * .webm, .gif), or "-" for raw 8-bit RGB frames on standard output. */
    const char *path;
    zs_range frames;
    int quality; /* of JPEG, MP4 and WebM, from 1 to 100. Default: 90. */

    /* Both are called from the calling thread. `progress` gets the share done of the work that this call has to do,
     * and cancels by returning false. `notice` gets things that the user should know. */
    bool (*progress)(void *user, double done);
    void (*notice)(void *user, const char *message);
    void *user;
} zs_output;

typedef enum zs_layer { ZS_LAYER_DEPTH = 1, ZS_LAYER_NORMAL = 2, ZS_LAYER_POSITION = 4 } zs_layer;

typedef struct zs_job {
    zs_output output;            /* by default the frames of `duration`, or else frame 0 */
    zs_renderer_params renderer; /* its format is chosen to suit the output */
    zs_frame frame;              /* frame 0; frame n is n / fps later. Its own `progress` is not used. */
    double duration;             /* of the whole film in seconds, whichever frames this job renders */
    bool turntable;              /* time stands still, and the camera circles once in `duration`. Default: 6 s. */
    double shutter;              /* motion blur, in degrees: 360 is a whole frame's time, centred on the frame */
    int shutter_samples;         /* instants in that time. Default: 16. */
    int bits;                    /* a channel. PNG: 8 (default) or 16. EXR: 16 (default for colour) or 32. */
    unsigned layers;             /* EXR only: zs_layer flags, for the channels Z, N.X... and P.X... */

    /* Keep the numbered frames that exist, and fail if they, or the saved work of a film or poster, were made from
     * another scene or with other settings. */
    bool resume;
} zs_job;

/* Renders a job. An unfinished film or poster leaves its work in the folder PATH.resume, where the same job finds it
 * again. Settings that cannot apply are ZS_ERROR_USAGE. Both they and an output that cannot be written are reported
 * before any rendering. */
ZS_API bool zs_render_job(const zs_scene *scene, zs_device *device, const zs_job *job, zs_error *error);

/* Assembles stills that zs_render_job() wrote, in any order: regions into whole pictures, and frames into a film.
 * A folder stands for the stills in it. Fails if a pixel or a frame is missing, or if the parts differ in scene or
 * settings. The default frames are all those of the film; for a still, the parts' own frame. */
ZS_API bool zs_join(const char *const *parts, size_t count, const zs_output *output, zs_error *error);

#endif
