/* What a program needs to present the library to people: its version, its examples, and help with mistyped names. */
#ifndef ZEROSET_CATALOG_H
#define ZEROSET_CATALOG_H

#include <stdbool.h>
#include <stddef.h>

#include "error.h"

/* "MAJOR.MINOR.PATCH" */
ZS_API const char *zs_version(void);

typedef struct zs_gallery_file {
    const char *name;  /* a scene, which ends in ".glsl", or data that a scene reads */
    const char *bytes; /* followed by a zero byte */
    size_t size;
} zs_gallery_file;

/* The gallery is built into the library, and sorted by name. Returns false when `index` is past its end. */
ZS_API bool zs_gallery_get(size_t index, zs_gallery_file *file);

/* The name that `typed` was probably meant to be, or NULL if none is close. */
ZS_API const char *zs_nearest_name(const char *typed, const char *const *names, size_t count);

#endif
