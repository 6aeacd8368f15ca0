/* Rendering scenes for tests, through the public interface. A failure of the library fails the test. */
#ifndef SUPPORT_PICTURE_H
#define SUPPORT_PICTURE_H

#include "support/test.h"
#include "zeroset.h"

typedef struct picture_params {
    const char *source, *path; /* short for the same fields of `scene` */
    zs_scene_params scene;
    zs_device_kind device;       /* Default: the CPU. */
    zs_renderer_params renderer; /* ZS_FORMAT_RGBA8, the default, stands for ZS_FORMAT_DISPLAY. */
    bool raw;                    /* linear floats with no tone curve: a shader's `fragColor` as it is, alpha too */
    zs_frame frame;              /* Default size: 16x16. */
} picture_params;

typedef struct picture {
    int width, height;
    float *pixels; /* four channels, rows from the top */
} picture;

picture picture_render(const picture_params *params);
void picture_free(picture *p);

/* The error that loading, compiling or rendering gives. The test fails if there is none. */
zs_error picture_failure(const picture_params *params);

/* The four channels of column x and row y, counted from the top left. */
const float *picture_at(const picture *p, int x, int y);

/* The largest difference in any channel between two pictures of one size. */
float picture_difference(const picture *a, const picture *b);

/* Fails unless every pixel is opaque pure green, by which a shader says that its own checks passed. */
void picture_assert_green(const picture *p);

/* One compilation, for many frames. */
typedef struct studio {
    zs_scene *scene;
    zs_device *device;
    zs_renderer *renderer;
} studio;

studio studio_open(const picture_params *params);
picture studio_render(const studio *s, const zs_frame *frame);
void studio_close(studio *s);

/* A test whose body has a zs_device_kind, `device`. List it as ON_BOTH_DEVICES(name). */
#define DEVICE_TEST(name)                                                                                              \
    static void name(zs_device_kind device);                                                                           \
    TEST(name##_on_the_cpu) { name(ZS_DEVICE_CPU); }                                                                   \
    TEST(name##_on_the_gpu) { name(ZS_DEVICE_GPU); }                                                                   \
    static void name(zs_device_kind device)
#define ON_BOTH_DEVICES(name) cmocka_unit_test(name##_on_the_cpu), cmocka_unit_test(name##_on_the_gpu)

#endif
