/* Still pictures on disk, written and read a few rows at a time. */
#ifndef IO_STILL_H
#define IO_STILL_H

#include "base/pool.h"
#include "io/stamp.h"
#include "zeroset/file.h"

typedef struct still still;

/* A file format. Its functions fail through the picture's arena, to which they also hand their library's objects. */
typedef struct still_codec {
    void (*start_writing)(still *p);
    void (*write_rows)(still *p, const uint8_t *rows, int count);
    void (*finish_writing)(still *p);
    void (*start_reading)(still *p); /* calls still_take_stamp(), and sets `whole` */
    void (*read_row)(still *p, uint8_t *row);
} still_codec;

extern const still_codec png_codec, jpeg_codec, exr_codec;

/* The format of a still by its name, or NULL. */
const still_codec *codec_for(const char *path);

/* One thread uses a picture at a time. */
struct still {
    arena *arena;
    const still_codec *codec;
    const char *path;
    zs_file *output; /* NULL while reading */
    FILE *stream;
    stamp stamp;
    int quality;
    pool *threads; /* for compressing */
    bool whole;    /* the file that is being read has its end */
    int row;       /* rows done */
    void *state;   /* the codec's */
};

enum { STILL_ROWS_TOGETHER = 16 };

/* The file appears when its last row has been written. Every write but the last has one number of rows, which is a
 * multiple of STILL_ROWS_TOGETHER. */
still *still_create(const still_codec *codec, const char *path, const stamp *s, int quality, pool *threads,
                    zs_error *error);
bool still_write(still *p, const uint8_t *rows, int count, zs_error *error);

/* Opens a picture that still_create() made, by a name that codec_for() knows. Its rows are read to places `stride`
 * bytes apart. */
still *still_open(const char *path, zs_error *error);
bool still_read(still *p, uint8_t *rows, size_t stride, int count, zs_error *error);

void still_destroy(still *p);

/* For codecs. `line` is NULL if the file has no stamp, and the size is the file's own. */
void still_take_stamp(still *p, const char *line, long width, long height);
bool still_ends_with(still *p, const char *bytes, size_t size);
void still_require_unaltered(still *p, bool unaltered);
_Noreturn void still_fail(still *p, const char *reason);

#endif
