/* Arithmetic on rendered pixels: motion blur, and packing them into the rows that a stamp describes. */
#ifndef IO_PIXELS_H
#define IO_PIXELS_H

#include "io/stamp.h"

typedef float rgba __attribute__((vector_size(16), aligned(4)));

/* From each of the renderer's formats. */
void pixels_pack_bytes(const uint8_t *from, size_t count, const stamp *s, uint8_t *rows);
void pixels_quantize(const rgba *from, zs_rect rect, const stamp *s, uint8_t *rows);
void pixels_interleave(const rgba *planes, size_t count, const stamp *s, float *rows);

/* Light adds up where it is linear and weighted by its alpha. Displayed values pass through the sRGB curve for that,
 * and linear ones take NULL for it. */
typedef struct shutter_curve shutter_curve;
shutter_curve *shutter_curve_new(arena *a);
void pixels_accumulate(rgba *sum, const rgba *from, size_t count, const shutter_curve *curve, bool first);
void pixels_average(rgba *sum, size_t count, const shutter_curve *curve, int instants);

#endif
