/* The rules for replacing a user's file. */
#ifndef IO_FILE_H
#define IO_FILE_H

#include <limits.h>

#include "base/error.h"
#include "zeroset/file.h"

/* How the name of a file begins until it is whole. */
#define FILE_TEMPORARY ".zeroset-"

/* What follows the last dot of a file's own name, or "". */
const char *file_extension(const char *path);

/* Files that an output must not replace. */
typedef struct inputs {
    const char *const *paths;
    size_t count;
} inputs;

inputs scene_inputs(const zs_scene *scene);

/* Fails if something is at `path` that may not be replaced. */
bool file_check(const char *path, inputs keep, zs_error *error);

/* Opens a file to read. Gives NULL with errno set for anything but a plain file, since a pipe could wait for ever. */
FILE *file_open_plain(const char *path);

/* Fails once the file has been committed. */
bool file_check_open(const zs_file *file, zs_error *error);

/* The name that replacing `path` changes: what it leads to, if it is a link. */
bool file_resolve(const char *path, char target[PATH_MAX], zs_error *error);

/* Waits until `from` is on the disk, then moves it to `to`, whose permissions it takes. */
bool file_replace(const char *from, const char *to, zs_error *error);

/* Reports errno, and returns false. */
bool cannot_write(const char *path, zs_error *error);

#endif
