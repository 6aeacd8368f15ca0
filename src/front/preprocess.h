/* The preprocessor. It is ours, not glslang's, because it keeps the scene's macros apart from the library's, takes
 * empty arguments as browsers do, and stops a macro that grows without bound. */
#ifndef FRONT_PREPROCESS_H
#define FRONT_PREPROCESS_H

#include "front/csv.h"
#include "front/token.h"
#include "zeroset/scene.h"

typedef struct preprocessor {
    arena *arena;
    lexer *lexer;
    const zs_scene_params *params;
    token_list ours, users; /* the output: our files come first, wherever the scene includes them */
    LIST(const source *) sources;
    LIST(const char *) files;     /* the paths read from disk */
    LIST(const char *) once_only; /* files with `#pragma once` */
    table_list tables;
    size_t table_cells;
    int nesting; /* of macro arguments */
    bool in_prelude, sealed;
} preprocessor;

static inline bool is_library_path(const char *path) { return !strncmp(path, "glsl/lib/", strlen("glsl/lib/")); }

/* Defines the standard macros and those of `params`, and reads the prelude. */
void preprocess_begin(preprocessor *pp);

void preprocess(preprocessor *pp, const source *s);

/* One of our files, unless it has been read already. Returns false if there is none. */
bool preprocess_embedded(preprocessor *pp, const char *path);

/* macro.c */

typedef struct token_stream {
    token (*next)(struct token_stream *self); /* TOKEN_END, again and again, at the end */
} token_stream;

/* `name` to `end` is what follows `#define`. A pinned macro, from the command line, outlasts the file's own. */
void macro_define(preprocessor *pp, const token *name, const token *end, bool pinned);
void macro_undefine(const token *name);
bool macro_is_defined(const token *name);
void macro_expand(preprocessor *pp, token_stream *in, token_list *out);
token_list macro_expand_range(preprocessor *pp, const token *first, const token *end);

/* condition.c: the value of the `#if` or `#elif` whose keyword is `directive`. */
bool condition_holds(preprocessor *pp, const token *directive, const token *end);

#endif
