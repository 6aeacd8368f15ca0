/* The sRGB transfer function of IEC 61966-2-1. */
#ifndef BASE_SRGB_H
#define BASE_SRGB_H

#include <math.h>

static inline double srgb_to_linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

#endif
