/* Arithmetic on rendered pixels: motion blur, and packing them into the rows that a stamp describes. */
#ifndef IO_PIXELS_H
#define IO_PIXELS_H

#include "io/stamp.h"

typedef float rgba __attribute__((vector_size(16), aligned(4)));

/* A row of the stamp's region, from each of the renderer's formats. `y` is from the top of the whole picture, and the
 * same row of each layer lies `plane` pixels after the one before. */
void pixels_pack_bytes(const uint8_t *from, const stamp *s, uint8_t *row);
void pixels_quantize(const rgba *from, int y, const stamp *s, uint8_t *row);
void pixels_interleave(const rgba *from, size_t plane, const stamp *s, float *row);

/* Light adds up where it is linear and weighted by its alpha. Displayed values pass through the sRGB curve for that,
 * and linear ones take NULL for it. */
typedef struct shutter_curve shutter_curve;
shutter_curve *shutter_curve_new(arena *a);
void pixels_accumulate(rgba *sum, const rgba *from, size_t count, const shutter_curve *curve, bool first);
void pixels_average(rgba *sum, size_t count, const shutter_curve *curve, int instants);

#endif
