/* The library's reference, made from the comments in glsl/lib. */
#ifndef LIBRARY_REFERENCE_H
#define LIBRARY_REFERENCE_H

#include "base/arena.h"

typedef LIST(const char *) names;

typedef struct reference {
    text page;
    names functions;    /* every public function */
    names undocumented; /* public declarations with no /// comment above them */
} reference;

/* Adds the section for one file of GLSL. */
void reference_add(reference *r, const char *heading, const char *glsl);

/* The reference of every file that zeroset.glsl lists. */
reference reference_of_library(arena *a);

/* The text of a file, by its path from the project's root. */
const char *read_project_file(arena *a, const char *path);

#endif
