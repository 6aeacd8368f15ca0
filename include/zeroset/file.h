/* Files that appear whole or not at all. */
#ifndef ZEROSET_FILE_H
#define ZEROSET_FILE_H

#include <stdbool.h>
#include <stdio.h>

#include "scene.h"

/* One thread uses a file at a time. */
typedef struct zs_file zs_file;

/* Starts a file under a temporary name beside `path`. Fails at once if `path` cannot be written, or is one of the
 * files that `scene` (which may be NULL) was loaded from. Release it with zs_file_destroy(). */
ZS_API zs_file *zs_file_create(const char *path, const zs_scene *scene, zs_error *error);

/* Where to write. It belongs to the file. Writes need no checks of their own: committing reports their failure. */
ZS_API FILE *zs_file_get_stream(const zs_file *file);

/* Gives the file its name, in place of any older one. Only zs_file_destroy() may follow. */
ZS_API bool zs_file_commit(zs_file *file, zs_error *error);

/* Unless the file was committed, this leaves the disk as it was. */
ZS_API void zs_file_destroy(zs_file *file);

#endif
