/* Deflating a picture in strips of rows, on several threads. No strip refers to the one before it. */
#ifndef IO_STRIPS_H
#define IO_STRIPS_H

#include "io/still.h"

typedef struct strip {
    const uint8_t *rows;
    int first, count; /* rows of the picture */
    uint8_t *bytes;   /* with room for the rows as they are before deflating */
    size_t size;
    uint32_t checksum; /* Adler-32 of those */
} strip;

typedef struct strip_format {
    int rows;
    size_t row_bytes; /* before deflating */
    bool one_stream;  /* the strips make one zlib stream together, and not one each */
    /* Makes the bytes to deflate, on any thread. It may use the strip's own `bytes` meanwhile. */
    void (*prepare)(const still *p, const strip *s, uint8_t *to);
    /* Takes each strip in order, and fails through the picture's arena. */
    void (*write)(still *p, const strip *s);
} strip_format;

/* It lives in the picture's arena. */
typedef struct strips strips;
strips *strips_new(still *p, strip_format format);

/* Strips begin anew with each call, and the first call has the most rows. */
void strips_write(strips *all, const uint8_t *rows, int count);

#endif
