/* The library's version, its gallery, and help with mistyped names. */
#include "zeroset/catalog.h"

#include <string.h>

#include "base/embedded.h"
#include "base/nearest.h"

const char *zs_version(void) { return ZEROSET_VERSION; }

bool zs_gallery_get(size_t index, zs_gallery_file *file) {
    static const char folder[] = "gallery/";
    for (const embedded_file *f = embedded_files; f->path; f++) {
        if (strncmp(f->path, folder, strlen(folder)) != 0 || index-- > 0) continue;
        *file = (zs_gallery_file){f->path + strlen(folder), f->bytes, (size_t)(f->end - f->bytes)};
        return true;
    }
    return false;
}

const char *zs_nearest_name(const char *typed, const char *const *names, size_t count) {
    nearest n = {.typed = typed};
    for (size_t i = 0; i < count; i++) nearest_offer(&n, names[i]);
    return n.best;
}
