/* Turning a scene into pixels. */
#ifndef ZEROSET_RENDER_H
#define ZEROSET_RENDER_H

#include <stdbool.h>
#include <stddef.h>

#include "device.h"
#include "scene.h"

typedef struct zs_renderer zs_renderer;

/* Four channels a pixel, alpha not premultiplied. */
typedef enum zs_format {
    ZS_FORMAT_RGBA8,    /* bytes, as displayed */
    ZS_FORMAT_DISPLAY,  /* floats from 0 to 1, as displayed: RGBA8 before rounding */
    ZS_FORMAT_LINEAR,   /* floats, linear light before tone mapping; or the raw depth, normal or position */
    ZS_FORMAT_DITHERED, /* RGBA8, but rounded up or down by a fine pattern, so that gradients show no bands */
} zs_format;

typedef enum zs_show {
    ZS_SHOW_COLOR,
    ZS_SHOW_DEPTH,
    ZS_SHOW_NORMAL,
    ZS_SHOW_POSITION,
    ZS_SHOW_STEPS,
    ZS_SHOW_SLICE,
} zs_show;

typedef enum zs_clip { ZS_CLIP_DEFAULT, ZS_CLIP_BALL, ZS_CLIP_BOX } zs_clip;

/* What is compiled into a renderer. A setting that cannot apply to the scene is ZS_ERROR_USAGE. */
typedef struct zs_renderer_params {
    zs_format format;
    zs_show show;
    int samples; /* rays a pixel. Default: anti-aliased scenes, and one for a `mainImage` shader. */
    bool z_up;
    bool orthographic;
    bool floor;
    bool axes;
    bool transparent;        /* the background, or a shader's own alpha, shows in the alpha channel */
    const float *background; /* three sRGB components from 0 to 1, in place of the sky */
    const char *tonemap;     /* a curve's name, or "none" */
    zs_clip clip;
    float clip_size;
    bool quick; /* compile as soon as can be, without acceleration: the same picture, drawn more slowly */
} zs_renderer_params;

/* Compiles `scene` for `device`. Both must outlive the renderer, which one thread may use at a time. */
ZS_API zs_renderer *zs_renderer_create(const zs_scene *scene, zs_device *device, const zs_renderer_params *params,
                                       zs_error *error);
ZS_API void zs_renderer_destroy(zs_renderer *renderer);

typedef enum zs_input {
    ZS_INPUT_TIME = 1, /* iTime, iFrame, iDate and the like */
    ZS_INPUT_MOUSE = 2,
    ZS_INPUT_KEYS = 4,
    ZS_INPUT_PAST =
        8, /* Buffer or Cube passes: a frame plays on from the last, or from 0 at a new size or an earlier number */
} zs_input;

/* What the renderer's pictures depend on, as zs_input flags. */
ZS_API unsigned zs_renderer_get_inputs(const zs_renderer *renderer);

/* Pixels, counted from the top left. */
typedef struct zs_rect {
    int x, y, width, height;
} zs_rect;

/* A value for one of the scene's parameters. One number serves for every component. */
typedef struct zs_setting {
    const char *name;
    int count;
    double values[4];
} zs_setting;

/* One picture. */
typedef struct zs_frame {
    int width, height;
    zs_rect region;    /* the part to render, identical to that part of the whole. Default: all. */
    double time;       /* iTime */
    int number;        /* iFrame */
    double fps;        /* Default: 30. */
    float mouse[4];    /* iMouse */
    const float *date; /* iDate: year, month from 0, day, seconds. Default: 1 January 2000, `time` past midnight. */
    const bool *keys;  /* 256 of them, by JavaScript's key codes: which are held down. Default: none. */
    const zs_setting *settings;
    size_t setting_count;

    /* Each overrides its own part of the scene's camera. */
    const float *eye, *target; /* three coordinates */
    float fov;                 /* the full vertical angle, in degrees */
    float orbit;               /* degrees by which the eye then turns around the target's vertical */

    /* Called now and then from the rendering thread, with the share done. Returning false cancels the frame. */
    bool (*progress)(void *user, double done);
    void *user;
} zs_frame;

/* Renders a frame's region into `pixels`: rows from the top, tightly packed, in the renderer's format. With NULL
 * for `pixels` the frame is rendered and left on the device, for timing. */
ZS_API bool zs_render(zs_renderer *renderer, const zs_frame *frame, void *pixels, zs_error *error);

/* Why all the pixels so far may not be what the author meant: no ray has met a surface, or only from inside. Otherwise
 * NULL. It lives as long as the renderer. */
ZS_API const char *zs_renderer_get_notice(const zs_renderer *renderer);

typedef struct zs_camera {
    float eye[3], target[3], up[3];
    float fov;      /* the full vertical angle, in degrees */
    bool automatic; /* neither the scene nor the frame placed it */
} zs_camera;

/* The camera that `frame` would be drawn with. A `mainImage` shader has none, which is ZS_ERROR_USAGE. */
ZS_API bool zs_renderer_get_camera(zs_renderer *renderer, const zs_frame *frame, zs_camera *camera, zs_error *error);

#endif
