/* Reads source files, and quotes their lines in messages. */
#include "front/source.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

enum {
    MAX_QUOTED = 400,
    SIGNATURE_BYTES = 16, /* in which pictures, archives and programs have a zero */
    LANDMARK_LINES = 64,
};

const char *skip_byte_order_mark(const char *chars) { return chars + (strncmp(chars, "\xEF\xBB\xBF", 3) ? 0 : 3); }

static const char *next_line(const char *c, const char *end) {
    while (c < end && *c != '\n' && *c != '\r') c++;
    return c == end ? c : c + 1 + (c[0] == '\r' && c[1] == '\n');
}

source *source_new(arena *a, const char *name, const char *chars, size_t length) {
    source *s = NEW(a, source);
    *s = (source){.name = name, .text = chars, .length = length};
    const char *c = skip_byte_order_mark(chars), *end = chars + length;
    for (size_t line = 0; c < end; c = next_line(c, end))
        if (line++ % LANDMARK_LINES == 0) PUSH(a, s->landmarks, c);
    return s;
}

source *source_read(arena *a, const char *path) {
    text content = {.arena = a};
    if (!file_read(&content, path, MAX_SOURCE_BYTES)) return NULL;
    source *s = source_new(a, arena_printf(a, "%s", path), content.chars, content.length);
    if (s->length > MAX_SOURCE_BYTES)
        fail_at(a, (place){s, 0}, "the file is longer than the limit of %d MB", MAX_SOURCE_BYTES >> 20);
    return s;
}

void source_check_encoding(arena *a, const source *s) {
    if (s->length < 4) return;
    const char *t = s->text;
    bool marked = !memcmp(t, "\xFF\xFE", 2) || !memcmp(t, "\xFE\xFF", 2);
    bool alternating = (t[0] && !t[1] && t[2] && !t[3]) || (!t[0] && t[1] && !t[2] && t[3]);
    if (marked || alternating) fail_at(a, (place){s, 0}, "the file is saved as UTF-16: save it as UTF-8");
    if (memchr(t, 0, MIN(s->length, SIGNATURE_BYTES))) fail_at(a, (place){s, 0}, "this is not a text file");
}

const char *source_line(arena *a, place at) {
    const source *s = at.source;
    if (!at.line || (at.line - 1) / LANDMARK_LINES >= s->landmarks.count) return "";
    const char *start = s->landmarks.items[(at.line - 1) / LANDMARK_LINES], *end = s->text + s->length;
    for (uint32_t left = (at.line - 1) % LANDMARK_LINES; left > 0; left--) start = next_line(start, end);
    return arena_printf(a, "%.*s", (int)strcspn(start, "\r\n"), start);
}

const char *source_message(arena *a, place at, const char *kind, const char *message) {
    const char *line = source_line(a, at);
    while (isspace((unsigned char)*line)) line++;
    text out = {.arena = a};
    text_printf(&out, "%s", at.source->name);
    if (at.line) text_printf(&out, ":%u", at.line);
    text_printf(&out, ": %s: %s", kind, message);
    if (*line) text_printf(&out, "\n    %.*s%s", MAX_QUOTED, line, strlen(line) > MAX_QUOTED ? "..." : "");
    /* A file must not be able to send commands to the terminal that shows the message. */
    for (char *c = out.chars; *c; c++)
        if (iscntrl((unsigned char)*c) && *c != '\n') *c = ' ';
    return out.chars;
}

void fail_at(arena *a, place at, const char *format, ...) {
    zs_error error;
    va_list args;
    va_start(args, format);
    error_setv(&error, ZS_ERROR_SCENE, format, args);
    va_end(args);
    arena_fail(a, ZS_ERROR_SCENE, "%s", source_message(a, at, "error", error.message));
}

double read_decimal(const char *chars, char **end) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    double value = strtod_l(chars, end, plain);
    freelocale(plain);
    return value;
}
