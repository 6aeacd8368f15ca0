/* Source files, and messages that point into them. */
#ifndef FRONT_SOURCE_H
#define FRONT_SOURCE_H

#include "base/arena.h"

#include <stdint.h>

/* docs/glsl.md states these. */
enum {
    MAX_SOURCE_BYTES = 32 << 20,
    MAX_TOKENS = 2000000, /* read from files and made by macros, in all */
    MAX_INCLUDE_DEPTH = 64,
    MAX_NESTING = 200, /* of brackets, types, macro calls and function calls */
    MAX_CODE_TOKENS = 400000,
    MAX_NUMBERS = 12000, /* different ones, in the code */
    MAX_FUNCTIONS = 3000,
    MAX_PARAMETERS = 255, /* of one function, as in SPIR-V, or of one macro */
    MAX_UNIFORMS = 1024,  /* with a ported shader's inputs */
    MAX_NAME_LENGTH = 1024,
    MAX_OPERATORS = 5000,  /* in one statement */
    MAX_CHAIN = 1000,      /* of `else if` or `?:`, or of statements each inside the last */
    MAX_SCALARS = 1 << 16, /* in one variable */
    MAX_COLUMNS = 256,
    MAX_TABLE_CELLS = 2000000,
    MAX_SCENE_CELLS = 4 * MAX_TABLE_CELLS,
};

#define TOO_LARGE "a variable here holds more numbers than the limit of %d"

typedef struct source {
    const char *name;
    const char *text; /* followed by a zero byte */
    size_t length;
    bool ours;                    /* one of the project's files */
    bool library;                 /* only what something else names is compiled */
    LIST(const char *) landmarks; /* the starts of evenly spaced lines */
} source;

/* Lines count from 1, as an editor counts them. Line 0 is the file as a whole. */
typedef struct place {
    const source *source;
    uint32_t line;
} place;

/* Neither string is copied. */
source *source_new(arena *a, const char *name, const char *chars, size_t length);

/* Reads a user's file, or returns NULL with errno set. */
source *source_read(arena *a, const char *path);

/* Fails unless the file is text in UTF-8 or an encoding like it. */
void source_check_encoding(arena *a, const source *s);

/* Text from just after its byte-order mark, if it has one. */
const char *skip_byte_order_mark(const char *chars);

/* The text of a line without its ending, and empty where there is no such line. */
const char *source_line(arena *a, place at);

/* "file:line: kind: message", with the line beneath. */
const char *source_message(arena *a, place at, const char *kind, const char *message);

_Noreturn void fail_at(arena *a, place at, const char *format, ...) PRINTF_LIKE(3, 4);

/* strtod(), with a decimal point whatever the locale. */
double read_decimal(const char *chars, char **end);

#endif
