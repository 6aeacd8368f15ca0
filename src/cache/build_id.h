/* The linker's hash of the program or library that zeroset is part of. It covers LLVM and glslang too. */
#ifndef CACHE_BUILD_ID_H
#define CACHE_BUILD_ID_H

#include <stddef.h>

typedef struct build_id {
    const void *bytes;
    size_t size; /* 0 if it was linked without --build-id */
} build_id;

build_id build_id_find(void);

#endif
