/* Checks many GLSL expressions in one compiled shader. */
#ifndef SHADERTOY_PROBE_H
#define SHADERTOY_PROBE_H

#include "support/picture.h"

#define CASES SOURCE_DIR "/tests/shadertoy/cases/"
#define MEDIA SOURCE_DIR "/tests/shadertoy/media/"

/* An expression of type vec4. It may use `p`, which is (0.5, 0.5) at the pixel that is checked and grows by 1 a pixel,
 * and `zero`, which the compiler cannot know. */
typedef struct probe {
    const char *expression;
    float expected[4];
} probe;

/* Renders with `params`, whose source, if any, comes before the probes. Fails unless each is within `tolerance` after
 * multiplying by `scale`. */
void probe_all(picture_params params, const probe *probes, size_t count, float scale, float tolerance);

void assert_contains(const char *message, const char *part);

#endif
