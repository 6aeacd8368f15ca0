/* Still pictures on disk, written and read a row at a time. */
#ifndef IO_STILL_H
#define IO_STILL_H

#include "io/stamp.h"
#include "zeroset/file.h"

typedef struct still still;

/* A file format. Its functions fail through the picture's arena, to which they also hand their library's objects. */
typedef struct still_codec {
    void (*start_writing)(still *p);
    void (*write_row)(still *p, const uint8_t *row);
    void (*finish_writing)(still *p);
    void (*start_reading)(still *p); /* calls still_take_stamp() */
    void (*read_row)(still *p, uint8_t *row);
} still_codec;

extern const still_codec png_codec, jpeg_codec, exr_codec;

/* One thread uses a picture at a time. */
struct still {
    arena *arena;
    const still_codec *codec;
    const char *path;
    zs_file *output; /* NULL while reading */
    FILE *stream;
    stamp stamp;
    int quality;
    int row;     /* rows done */
    void *state; /* the codec's */
};

/* The file appears when its last row has been written. */
still *still_create(const still_codec *codec, const char *path, const stamp *s, int quality, zs_error *error);
bool still_write(still *p, const uint8_t *rows, int count, zs_error *error);

/* Opens a picture that still_create() made. Its rows are read to places `stride` bytes apart. */
still *still_open(const still_codec *codec, const char *path, zs_error *error);
bool still_read(still *p, uint8_t *rows, size_t stride, int count, zs_error *error);

void still_destroy(still *p);

/* For codecs. `line` is NULL if the file has no stamp, and the size is the file's own. */
void still_take_stamp(still *p, const char *line, long width, long height);
void still_require_unaltered(still *p, bool unaltered);
_Noreturn void still_fail(still *p, const char *reason);

#endif
