/* The folder where a film or a poster keeps its work until it is whole. */
#include "io/journal.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#include "io/file.h"

struct journal {
    const char *folder, *job_path, *description;
    int job; /* the open, locked file */
    bool locked, ours, finished;
};

static bool is_work(const char *name) { return strncmp(name, "band-", 5) == 0 || strncmp(name, "segment-", 8) == 0; }

static bool is_scratch(const char *name) {
    return strncmp(name, "draft-", 6) == 0 || strcmp(name, "segments") == 0 ||
           strncmp(name, FILE_TEMPORARY, strlen(FILE_TEMPORARY)) == 0;
}

/* Counts the files that `matches` picks, and removes them if asked. Whatever else is in the folder is left alone. */
static int sweep(const journal *j, bool (*matches)(const char *), bool remove) {
    DIR *folder = opendir(j->folder);
    if (!folder) return 0;
    int count = 0, descriptor = dirfd(folder);
    for (const struct dirent *entry; descriptor >= 0 && (entry = readdir(folder));) {
        if (!matches(entry->d_name)) continue;
        if (remove) unlinkat(descriptor, entry->d_name, 0);
        count++;
    }
    closedir(folder);
    return count;
}

static void release(void *data) {
    const journal *j = data;
    bool empty = j->locked && (sweep(j, is_work, j->finished) == 0 || j->finished);
    if (j->locked) sweep(j, is_scratch, true);
    if (empty) unlink(j->job_path);
    if (j->job >= 0) close(j->job);
    if (empty) rmdir(j->folder);
}

static void take_lock(arena *a, journal *j, const char *output) {
    bool made = mkdir(j->folder, ACCESSPERMS) == 0;
    if (!made && errno != EEXIST) arena_fail(a, ZS_ERROR_IO, "cannot write %s: %s", j->folder, strerror(errno));
    j->job = open(j->job_path, O_RDWR | O_CLOEXEC | (made ? O_CREAT : 0), DEFFILEMODE);
    if (j->job < 0)
        arena_fail(a, ZS_ERROR_IO, "%s is in the way: zeroset keeps unfinished work under that name", j->folder);
    /* Some network file systems have no locks, which is no reason not to render. */
    if (flock(j->job, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        arena_fail(a, ZS_ERROR_IO, "another zeroset is writing %s", output);
    j->locked = true;
    sweep(j, is_scratch, true); /* the encoder of a run that was killed may still be writing to its draft */
}

journal *journal_open(arena *a, const char *output, stamp *s, zs_range frames, bool strict) {
    journal *j = NEW(a, journal);
    j->job = -1;
    j->folder = arena_printf(a, "%s.resume", output);
    j->job_path = arena_printf(a, "%s/job", j->folder);
    arena_defer(a, release, j);
    take_lock(a, j, output);

    char found[512] = "";
    stamp old;
    bool known = read(j->job, found, sizeof found - 1) > 0 && stamp_parse(found, &old);
    bool resumes = strict && sweep(j, is_work, false);
    if (resumes && known) stamp_inherit(s, &old);
    j->description =
        arena_printf(a, "%s first=%d count=%d step=%d\n", stamp_print(a, s), frames.first, frames.count, frames.step);
    j->ours = strcmp(found, j->description) == 0;
    if (resumes && !j->ours) {
        const char *conflict = known ? stamp_conflict(&old, s) : "by a later version of zeroset";
        arena_fail(a, ZS_ERROR_IO, "cannot resume: the work in %s was made %s. Leave out --resume to start afresh.",
                   j->folder, conflict ? conflict : "for other frames or another region");
    }
    return j;
}

bool journal_claim(journal *j, zs_error *error) {
    if (j->ours) return true;
    sweep(j, is_work, true);
    if (ftruncate(j->job, 0) != 0 || lseek(j->job, 0, SEEK_SET) != 0 || dprintf(j->job, "%s", j->description) < 0 ||
        fsync(j->job) != 0)
        return cannot_write(j->job_path, error);
    return j->ours = true;
}

void journal_close(journal *j) { j->finished = true; }

const char *journal_folder(const journal *j) { return j->folder; }

void journal_path(const journal *j, const char *kind, long number, char path[JOURNAL_PATH_MAX]) {
    snprintf(path, JOURNAL_PATH_MAX, "%s/%s-%ld", j->folder, kind, number);
}

bool journal_has(const journal *j, const char *kind, long number) {
    char path[JOURNAL_PATH_MAX];
    journal_path(j, kind, number, path);
    return j->ours && access(path, R_OK) == 0;
}

/* A band carries a checksum, so one that a crash cut short is only rendered again, and needs no fsync. */
static size_t compress_band(void *to, size_t room, const void *bytes, size_t size) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context) return 0;
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t length = ZSTD_compress2(context, to, room, bytes, size);
    ZSTD_freeCCtx(context);
    return ZSTD_isError(length) ? 0 : length;
}

bool journal_save_band(const journal *j, long number, const void *bytes, size_t size, zs_error *error) {
    char path[JOURNAL_PATH_MAX];
    journal_path(j, "band", number, path);
    void *packed = malloc(ZSTD_compressBound(size));
    size_t length = packed ? compress_band(packed, ZSTD_compressBound(size), bytes, size) : 0;
    FILE *file = length ? fopen(path, "wbe") : NULL;
    bool ok = file && fwrite(packed, 1, length, file) == length;
    if (file && fclose(file) != 0) ok = false;
    if (!ok) {
        cannot_write(path, error);
        unlink(path);
    }
    free(packed);
    return ok;
}

bool journal_load_band(const journal *j, long number, void *bytes, size_t size) {
    char path[JOURNAL_PATH_MAX];
    journal_path(j, "band", number, path);
    FILE *file = j->ours ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    void *packed = malloc(ZSTD_compressBound(size));
    bool ok = packed && ZSTD_decompress(bytes, size, packed, fread(packed, 1, ZSTD_compressBound(size), file)) == size;
    free(packed);
    fclose(file);
    return ok;
}

void journal_drop_bands(const journal *j, long first, long count) {
    char path[JOURNAL_PATH_MAX];
    for (long number = first; number < first + count; number++) {
        journal_path(j, "band", number, path);
        unlink(path);
    }
}
