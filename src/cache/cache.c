/* The cache's folder. Each entry is a file: its bytes, and then a hash of them and of its key. */
#include "cache/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <llvm-c/blake3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "cache/build_id.h"

enum {
    NAME_LENGTH = 2 * CACHE_HASH_BYTES,
    LEAST_COUNTED_BYTES = 1 << 17, /* for an entry, which keeps the folder short enough to list at each write */
};

bool cache_is_on(void) {
    const char *off = getenv("ZEROSET_NO_CACHE");
    return !(off && *off) && build_id_find().size;
}

static cache_key hash_of(const struct iovec *parts, size_t count) {
    llvm_blake3_hasher hasher;
    llvm_blake3_hasher_init(&hasher);
    for (size_t i = 0; i < count; i++) llvm_blake3_hasher_update(&hasher, parts[i].iov_base, parts[i].iov_len);
    cache_key key;
    llvm_blake3_hasher_finalize(&hasher, key.hash, sizeof key.hash);
    return key;
}

cache_key cache_key_of(const char *step, const void *input, size_t size) {
    build_id id = build_id_find();
    return hash_of(
        (struct iovec[]){{(void *)id.bytes, id.size}, {(void *)step, strlen(step) + 1}, {(void *)input, size}}, 3);
}

static cache_key seal_of(cache_key key, const void *bytes, size_t size) {
    return hash_of((struct iovec[]){{&key, sizeof key}, {(void *)bytes, size}}, 2);
}

static void spell(char name[NAME_LENGTH + 1], cache_key key) {
    for (size_t i = 0; i < CACHE_HASH_BYTES; i++) (void)snprintf(name + 2 * i, 3, "%02x", key.hash[i]);
}

/* Entries hold machine code, so a folder that anyone else can enter is not used. Returns -1 if there is none. */
static int open_folder(void) {
    const char *base = secure_getenv("XDG_CACHE_HOME"), *home = secure_getenv("HOME");
    bool has_base = base && base[0] == '/';
    if (!cache_is_on() || !(has_base || (home && home[0] == '/'))) return -1;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, has_base ? "%s/zeroset" : "%s/.cache/zeroset", has_base ? base : home) >= PATH_MAX)
        return -1;
    char *slash = strrchr(path, '/');
    *slash = 0;
    mkdir(path, S_IRWXU);
    *slash = '/';
    mkdir(path, S_IRWXU);

    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct stat about;
    if (folder < 0) return -1;
    if (fstat(folder, &about) == 0 && about.st_uid == geteuid() && !(about.st_mode & (S_IRWXG | S_IRWXO)))
        return folder;
    close(folder);
    return -1;
}

typedef struct reading {
    arena *arena;
    int file;
    char *bytes;
    size_t size;
} reading;

static void read_entry(void *data) {
    reading *r = data;
    struct stat about;
    if (fstat(r->file, &about) != 0 || about.st_size < CACHE_HASH_BYTES || about.st_size > CACHE_MOST_BYTES) return;
    char *bytes = arena_alloc(r->arena, 1, (size_t)about.st_size);
    if (read(r->file, bytes, (size_t)about.st_size) != about.st_size) return;
    r->bytes = bytes;
    r->size = (size_t)about.st_size - CACHE_HASH_BYTES;
    futimens(r->file, NULL); /* what was used longest ago goes first */
}

const void *cache_get(arena *a, cache_key key, size_t *size) {
    int folder = open_folder();
    if (folder < 0) return NULL;
    char name[NAME_LENGTH + 1];
    spell(name, key);
    reading r = {.arena = a, .file = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    close(folder);
    if (r.file < 0) return NULL;
    arena_try(a, read_entry, &r, &(zs_error){0});
    close(r.file);
    if (!r.bytes) return NULL;
    cache_key seal = seal_of(key, r.bytes, r.size);
    *size = r.size;
    return memcmp(r.bytes + r.size, &seal, sizeof seal) == 0 ? r.bytes : NULL;
}

typedef struct listed {
    char name[NAME_LENGTH + 16];
    size_t bytes;
    double used;
} listed;

typedef struct trimming {
    arena *arena;
    int folder;
    DIR *listing;
} trimming;

static int latest_first(const void *left, const void *right) {
    const listed *a = left, *b = right;
    return (a->used < b->used) - (a->used > b->used);
}

/* Only entries are removed, and the files that a writer who was killed left behind. */
static void trim(void *data) {
    const trimming *t = data;
    LIST(listed) entries = {0};
    for (const struct dirent *d; (d = readdir(t->listing));) {
        struct stat about;
        listed entry = {0};
        if (strspn(d->d_name, "0123456789abcdef") != NAME_LENGTH || strlen(d->d_name) >= sizeof entry.name) continue;
        if (fstatat(t->folder, d->d_name, &about, AT_SYMLINK_NOFOLLOW) != 0) continue;
        memcpy(entry.name, d->d_name, strlen(d->d_name) + 1);
        entry.bytes = MAX((size_t)about.st_size, LEAST_COUNTED_BYTES);
        entry.used = (double)about.st_mtim.tv_sec + 1e-9 * (double)about.st_mtim.tv_nsec;
        PUSH(t->arena, entries, entry);
    }
    if (entries.count) qsort(entries.items, entries.count, sizeof(listed), latest_first);
    size_t total = 0;
    for (size_t i = 0; i < entries.count; i++) {
        total += entries.items[i].bytes;
        if (total > CACHE_MOST_BYTES) unlinkat(t->folder, entries.items[i].name, 0);
    }
}

/* An entry gets its name only when it is whole. */
static void write_entry(int folder, cache_key key, const void *bytes, size_t size) {
    char name[NAME_LENGTH + 1], draft[NAME_LENGTH + 16];
    spell(name, key);
    (void)snprintf(draft, sizeof draft, "%s.%d", name, gettid());
    int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) return;
    cache_key seal = seal_of(key, bytes, size);
    ssize_t written = writev(file, (struct iovec[]){{(void *)bytes, size}, {&seal, sizeof seal}}, 2);
    bool whole = close(file) == 0 && written == (ssize_t)(size + sizeof seal);
    if (!whole || renameat(folder, draft, folder, name) != 0) unlinkat(folder, draft, 0);
}

void cache_put(cache_key key, const void *bytes, size_t size) {
    int folder = size < CACHE_MOST_BYTES / 4 ? open_folder() : -1;
    if (folder < 0) return;
    write_entry(folder, key, bytes, size);
    zs_error ignored;
    trimming t = {arena_create(&ignored), folder, fdopendir(folder)};
    if (t.arena && t.listing) arena_try(t.arena, trim, &t, &ignored);
    arena_destroy(t.arena);
    if (t.listing) closedir(t.listing);
    else close(folder);
}
