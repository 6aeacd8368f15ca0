/* Files that appear whole or not at all: written under a temporary name, then renamed. */
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/given.h"

struct zs_file {
    FILE *stream;
    bool committed;
    char target[PATH_MAX], temporary[PATH_MAX + 32];
};

bool cannot_write(const char *path, zs_error *error) {
    return error_set(error, ZS_ERROR_IO, "cannot write %s: %s", path, strerror(errno));
}

const char *file_extension(const char *path) {
    const char *dot = strrchr(basename(path), '.');
    return dot ? dot + 1 : "";
}

inputs scene_inputs(const zs_scene *scene) {
    inputs files = {0};
    if (scene) files.paths = zs_scene_get_files(scene, &files.count);
    return files;
}

bool file_check(const char *path, inputs keep, zs_error *error) {
    struct stat old, input;
    if (stat(path, &old) != 0) return errno == ENOENT || cannot_write(path, error);
    if (!S_ISREG(old.st_mode))
        return error_set(error, ZS_ERROR_IO, "cannot write %s: it is %s", path,
                         S_ISDIR(old.st_mode) ? "a folder" : "not a plain file");
    for (size_t i = 0; i < keep.count; i++)
        if (stat(keep.paths[i], &input) == 0 && input.st_dev == old.st_dev && input.st_ino == old.st_ino)
            return error_set(error, ZS_ERROR_USAGE, "the output %s would overwrite the input %s", path, keep.paths[i]);
    return access(path, W_OK) == 0 || cannot_write(path, error);
}

FILE *file_open_plain(const char *path) {
    struct stat found;
    if (stat(path, &found) != 0) return NULL;
    errno = S_ISDIR(found.st_mode) ? EISDIR : ESPIPE;
    return S_ISREG(found.st_mode) ? fopen(path, "rbe") : NULL;
}

bool file_resolve(const char *path, char target[PATH_MAX], zs_error *error) {
    struct stat link;
    if (lstat(path, &link) == 0 && S_ISLNK(link.st_mode)) return realpath(path, target) || cannot_write(path, error);
    errno = ENAMETOOLONG;
    return snprintf(target, PATH_MAX, "%s", path) < PATH_MAX || cannot_write(path, error);
}

bool file_replace(const char *from, const char *to, zs_error *error) {
    int fd = open(from, O_WRONLY | O_CLOEXEC);
    if (fd < 0) return cannot_write(to, error);
    struct stat old;
    if (stat(to, &old) == 0) fchmod(fd, old.st_mode & ACCESSPERMS); /* some file systems have no permissions */
    bool ok = (fsync(fd) == 0 && rename(from, to) == 0) || cannot_write(to, error);
    close(fd);
    return ok;
}

/* The name is random, since the machines of a farm share a folder but not their process numbers. mkstemp() would
 * ignore the user's umask. */
static bool open_temporary(zs_file *file) {
    unsigned long long random;
    if (getentropy(&random, sizeof random) != 0) return false;
    int folder = (int)(basename(file->target) - file->target);
    snprintf(file->temporary, sizeof file->temporary, "%.*s" FILE_TEMPORARY "%016llx", folder, file->target, random);
    file->stream = fopen(file->temporary, "wbxe");
    return file->stream;
}

zs_file *zs_file_create(const char *path, const zs_scene *scene, zs_error *error) {
    if (!GIVEN(path, error) || !file_check(path, scene_inputs(scene), error)) return NULL;
    zs_file *file = calloc(1, sizeof *file);
    if (!file) cannot_write(path, error);
    else if (file_resolve(path, file->target, error) && (open_temporary(file) || cannot_write(path, error)))
        return file;
    free(file);
    return NULL;
}

FILE *zs_file_get_stream(const zs_file *file) { return file->stream; }

bool file_check_open(const zs_file *file, zs_error *error) {
    return file->stream || error_set(error, ZS_ERROR_USAGE, "%s has been committed already", file->target);
}

bool zs_file_commit(zs_file *file, zs_error *error) {
    if (!GIVEN(file, error) || !file_check_open(file, error)) return false;
    bool failed_earlier = ferror(file->stream), closed = fclose(file->stream) == 0;
    file->stream = NULL;
    if (!closed) return cannot_write(file->target, error);
    if (failed_earlier) return error_set(error, ZS_ERROR_IO, "cannot write %s: is the disk full?", file->target);
    return file->committed = file_replace(file->temporary, file->target, error);
}

void zs_file_destroy(zs_file *file) {
    if (!file) return;
    if (file->stream) fclose(file->stream);
    if (!file->committed) unlink(file->temporary);
    free(file);
}
