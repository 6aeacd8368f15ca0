/* Reading a whole file. */
#include "base/file.h"

#include <errno.h>
#include <stdio.h>

typedef struct reading {
    FILE *file;
    text *content;
    size_t limit;
} reading;

static void read_chunks(void *data) {
    const reading *r = data;
    char chunk[1 << 14];
    do text_append(r->content, chunk, fread(chunk, 1, sizeof chunk, r->file));
    while (!feof(r->file) && !ferror(r->file) && r->content->length <= r->limit);
}

bool file_read(text *content, const char *path, size_t limit) {
    reading r = {fopen(path, "rbe"), content, limit};
    if (!r.file) return false;
    zs_error error;
    int problem = !arena_try(content->arena, read_chunks, &r, &error) ? ENOMEM : ferror(r.file) ? errno : 0;
    (void)fclose(r.file);
    errno = problem;
    return !problem;
}
