/* The project's own files (glsl/, gallery/, web/), built into the library. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stddef.h>

typedef struct embedded_file {
    const char *path;  /* from the project's root: "glsl/lib/zeroset.glsl" */
    const char *bytes; /* followed by a zero byte */
    const char *end;
} embedded_file;

/* Sorted by path. An entry with no path ends the list. */
extern const embedded_file embedded_files[];

/* NULL if there is no such file. */
const embedded_file *embedded_find(const char *path);

#endif
