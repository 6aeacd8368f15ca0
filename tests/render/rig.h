/* A scene that is compiled once for each device, and then serves many tests through its parameters. */
#ifndef RENDER_RIG_H
#define RENDER_RIG_H

#include <math.h>

#include "support/picture.h"

typedef struct rig {
    picture_params params;
    studio studios[2];
} rig;

#define RIG_SCENE(name) (SOURCE_DIR "/tests/render/" name)

/* The settings read like "radius=2 centre=0,1,0", after formatting. */
picture rig_render(rig *r, zs_device_kind device, zs_frame frame, const char *format, ...) PRINTF_LIKE(4, 5);

typedef struct rgb {
    double r, g, b;
} rgb;

/* The colour of a picture of one pixel. */
rgb rig_pixel(rig *r, zs_device_kind device, const char *format, ...) PRINTF_LIKE(3, 4);

void rig_close(rig *r);

#define assert_near(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        double actual_ = (actual), expected_ = (expected);                                                             \
        if (!(fabs(actual_ - expected_) <= (tolerance))) fail_msg("%s is %g, not %g", #actual, actual_, expected_);    \
    } while (0)

#define assert_rgb(actual, red, green, blue, tolerance)                                                                \
    do {                                                                                                               \
        rgb color_ = (actual);                                                                                         \
        assert_near(color_.r, red, tolerance);                                                                         \
        assert_near(color_.g, green, tolerance);                                                                       \
        assert_near(color_.b, blue, tolerance);                                                                        \
    } while (0)

#endif
