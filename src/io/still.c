/* Still pictures on disk: what all the formats share. */
#include "io/still.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/file.h"

const still_codec *codec_for(const char *path) {
    static const struct {
        const char *extension;
        const still_codec *codec;
    } codecs[] = {{"png", &png_codec}, {"jpg", &jpeg_codec}, {"jpeg", &jpeg_codec}, {"exr", &exr_codec}};
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        if (strcasecmp(file_extension(path), codecs[i].extension) == 0) return codecs[i].codec;
    return NULL;
}

void still_fail(still *p, const char *reason) {
    if (p->stream && ferror(p->stream)) reason = strerror(errno);
    arena_fail(p->arena, ZS_ERROR_IO, "cannot %s %s: %s", p->output ? "write" : "read", p->path, reason);
}

void still_require_unaltered(still *p, bool unaltered) {
    if (!unaltered) arena_fail(p->arena, ZS_ERROR_IO, "%s has been altered since zeroset wrote it", p->path);
}

void still_take_stamp(still *p, const char *line, long width, long height) {
    if (!line || !stamp_parse(line, &p->stamp))
        arena_fail(p->arena, ZS_ERROR_IO, "%s was not written by this or an earlier version of zeroset", p->path);
    still_require_unaltered(p, width == p->stamp.region.width && height == p->stamp.region.height &&
                                   p->stamp.linear == (p->codec == &exr_codec));
}

bool still_ends_with(still *p, const char *bytes, size_t size) {
    struct stat file;
    char *end = arena_alloc(p->arena, size, 1);
    return fstat(fileno(p->stream), &file) == 0 &&
           pread(fileno(p->stream), end, size, file.st_size - (off_t)size) == (ssize_t)size &&
           !memcmp(end, bytes, size);
}

void still_destroy(still *p) {
    if (!p) return;
    arena_destroy(p->arena);
    if (p->output) zs_file_destroy(p->output);
    else if (p->stream) fclose(p->stream);
    free(p);
}

static void start(void *data) {
    still *p = data;
    p->path = arena_printf(p->arena, "%s", p->path);
    p->stream = p->output ? zs_file_get_stream(p->output) : file_open_plain(p->path);
    if (!p->stream) still_fail(p, errno == ESPIPE ? "it is not a plain file" : strerror(errno));
    (p->output ? p->codec->start_writing : p->codec->start_reading)(p);
}

static still *still_new(still model, zs_error *error) {
    still *p = malloc(sizeof *p);
    if (!p) {
        zs_file_destroy(model.output);
        error_set(error, ZS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *p = model;
    p->arena = arena_create(error);
    if (p->arena && arena_try(p->arena, start, p, error)) return p;
    still_destroy(p);
    return NULL;
}

still *still_create(const still_codec *codec, const char *path, const stamp *s, int quality, pool *threads,
                    zs_error *error) {
    zs_file *file = zs_file_create(path, NULL, error);
    if (!file) return NULL;
    return still_new(
        (still){.codec = codec, .path = path, .output = file, .stamp = *s, .quality = quality, .threads = threads},
        error);
}

still *still_open(const char *path, zs_error *error) {
    return still_new((still){.codec = codec_for(path), .path = path}, error);
}

typedef struct transfer {
    still *still;
    const uint8_t *from;
    uint8_t *to;
    size_t stride;
    int count;
} transfer;

static void write_rows(void *data) {
    const transfer *t = data;
    still *p = t->still;
    p->codec->write_rows(p, t->from, t->count);
    p->row += t->count;
    if (p->row == p->stamp.region.height) p->codec->finish_writing(p);
}

bool still_write(still *p, const uint8_t *rows, int count, zs_error *error) {
    if (!arena_try(p->arena, write_rows, &(transfer){p, .from = rows, .count = count}, error)) return false;
    return p->row < p->stamp.region.height || zs_file_commit(p->output, error);
}

static void read_rows(void *data) {
    const transfer *t = data;
    still *p = t->still;
    for (int i = 0; i < t->count; i++, p->row++) p->codec->read_row(p, t->to + (size_t)i * t->stride);
}

bool still_read(still *p, uint8_t *rows, size_t stride, int count, zs_error *error) {
    return arena_try(p->arena, read_rows, &(transfer){p, .to = rows, .stride = stride, .count = count}, error);
}
