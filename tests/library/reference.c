/* A file's opening comment introduces its section. A /// comment makes an entry of the declarations that follow it,
 * up to the next blank line. */
#include "reference.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "support/test.h"

static const char *const PREFACE =
    "# Library reference\n\n"
    "<!-- Made from the comments in glsl/lib. Edit those, then run the test program `library_reference --write`. "
    "-->\n\n"
    "`#include <zeroset.glsl>` brings in every name on this page, for scenes and for `mainImage` shaders alike.\n"
    "What a scene does not use costs nothing. A name that the scene declares itself hides the library's, with all its\n"
    "overloads. The [tutorial](tutorial.md) shows the parts at work.\n\n";

typedef struct entry {
    text title, comment, declarations;
} entry;

static bool starts_with(const char *line, const char *prefix) { return strncmp(line, prefix, strlen(prefix)) == 0; }
static size_t line_length(const char *line) { return strcspn(line, "\n"); }
static const char *next_line(const char *line) { return line + line_length(line) + (line[line_length(line)] != 0); }

static void append_comment(text *t, const char *line) {
    line += strspn(line, "/");
    line += *line == ' ';
    text_printf(t, "%.*s\n", (int)line_length(line), line);
}

/* The word before the first bracket, brace or equals sign. */
static const char *declared_name(arena *a, const char *line) {
    const char *end = line + strcspn(line, "({[=;\n");
    while (end > line && end[-1] == ' ') end--;
    const char *start = end;
    while (start > line && (isalnum((unsigned char)start[-1]) || start[-1] == '_')) start--;
    return arena_printf(a, "%.*s", (int)(end - start), start);
}

/* A struct or a constant whole, and a function or a macro without its body. */
static void append_declaration(text *t, const char *line, bool is_function) {
    const char *end = starts_with(line, "struct ") ? strstr(line, "};") + 1 : strchr(line, is_function ? ')' : ';');
    text_append(t, line, (size_t)(end + 1 - line));
    text_printf(t, "\n");
}

static void declare(reference *r, entry *e, const char *line) {
    const char *name = declared_name(r->page.arena, line);
    if (strncasecmp(name, "zs", 2) == 0 || name[0] == 0) return;
    bool is_function = line[strcspn(line, "({=;\n")] == '(';
    bool is_overload = r->functions.count > 0 && strcmp(r->functions.items[r->functions.count - 1], name) == 0;
    if (is_function && !is_overload) PUSH(r->page.arena, r->functions, name);
    if (e->comment.length == 0) {
        PUSH(r->page.arena, r->undocumented, name);
        return;
    }
    if (e->title.length == 0 || !strstr(e->title.chars, name))
        text_printf(&e->title, "%s%s", e->title.length ? ", " : "", name);
    append_declaration(&e->declarations, line, is_function);
}

static void finish_entry(reference *r, entry *e) {
    if (e->title.length > 0)
        text_printf(&r->page, "\n### %s\n\n```\n%s```\n\n%s", e->title.chars, e->declarations.chars, e->comment.chars);
    e->title.length = e->comment.length = e->declarations.length = 0;
}

void reference_add(reference *r, const char *heading, const char *glsl) {
    text_printf(&r->page, "\n## %s\n\n", heading);
    const char *line = glsl;
    for (; starts_with(line, "//") && !starts_with(line, "///"); line = next_line(line)) append_comment(&r->page, line);

    text empty = {.arena = r->page.arena};
    entry e = {empty, empty, empty};
    for (; *line; line = next_line(line)) {
        if (*line == '\n' || (starts_with(line, "///") && e.title.length > 0)) finish_entry(r, &e);
        if (starts_with(line, "///")) append_comment(&e.comment, line);
        if (isalpha((unsigned char)*line) || starts_with(line, "#define ")) declare(r, &e, line);
    }
    finish_entry(r, &e);
}

static void append_link(text *t, const char *heading) {
    text_printf(t, "- [%s](#", heading);
    for (const char *c = heading; *c; c++)
        if (*c != ',') text_printf(t, "%c", *c == ' ' ? '-' : tolower((unsigned char)*c));
    text_printf(t, ")\n");
}

reference reference_of_library(arena *a) {
    reference r = {.page = {.arena = a}};
    text page = {.arena = a};
    text_printf(&page, "%s", PREFACE);
    for (const char *line = embedded_find("glsl/lib/zeroset.glsl")->bytes; *line; line = next_line(line)) {
        char file[64], heading[64];
        if (sscanf(line, "#include <%63[^>]> // %63[^\n]", file, heading) != 2) continue;
        append_link(&page, heading);
        reference_add(&r, heading, embedded_find(arena_printf(a, "glsl/lib/%s", file))->bytes);
    }
    text_append(&page, r.page.chars, r.page.length);
    r.page = page;
    return r;
}

const char *read_project_file(arena *a, const char *path) {
    text contents = {.arena = a};
    if (!file_read(&contents, arena_printf(a, SOURCE_DIR "/%s", path), SIZE_MAX)) fail_msg("cannot read %s", path);
    return contents.chars;
}
