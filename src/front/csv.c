/* Splits a CSV file into cells: RFC 4180, and the semicolons, tabs and spaces that other programs write. */
#include "front/csv.h"

#include <string.h>

typedef struct cursor {
    arena *arena;
    const char *at;
    place place;
    char separator; /* a space stands for any run of blanks */
} cursor;

static void end_line(cursor *c) {
    if (*c->at) c->at += c->at[0] == '\r' && c->at[1] == '\n' ? 2 : 1;
    c->place.line++;
}

static void skip_empty_lines(cursor *c) {
    for (;; end_line(c)) {
        const char *first = c->at + strspn(c->at, " \t");
        if (*first != '#' && *first != '\n' && *first != '\r') return;
        c->at = first + strcspn(first, "\r\n");
    }
}

/* Goes by the whole file, since a title may come first. A comma may also be a decimal mark, so it counts last. */
static char find_separator(const char *c) {
    static const char separators[] = "\t;|,";
    size_t lines = 0, lines_with[sizeof separators] = {0};
    unsigned seen = 0;
    for (bool quoted = false, blank = true;; c++) {
        quoted ^= *c == '"';
        const char *found = *c && !quoted ? strchr(separators, *c) : NULL;
        if (found) seen |= 1U << (found - separators);
        if (*c && (quoted || (*c != '\n' && *c != '\r'))) {
            blank = false;
            continue;
        }
        lines += !blank;
        for (size_t i = 0; separators[i]; i++) lines_with[i] += seen >> i & 1;
        if (!*c) break;
        seen = 0;
        blank = true;
    }
    for (size_t i = 0; separators[i]; i++)
        if (2 * lines_with[i] > lines) return separators[i];
    return ' ';
}

static void skip_blanks(cursor *c) { c->at += strspn(c->at, c->separator == '\t' ? " " : " \t"); }

static const char *read_quoted(cursor *c) {
    place start = c->place;
    text cell = {.arena = c->arena};
    text_append(&cell, "", 0);
    for (c->at++; c->at[0] != '"' || c->at[1] == '"'; c->at += 1 + (*c->at == '"')) {
        if (!*c->at) fail_at(c->arena, start, "this quotation mark is never closed");
        c->place.line += *c->at == '\n';
        text_append(&cell, c->at, 1);
    }
    c->at++;
    return cell.chars;
}

static const char *read_cell(cursor *c) {
    skip_blanks(c);
    if (*c->at == '"') return read_quoted(c);
    const char *start = c->at;
    size_t length = strcspn(start, (char[]){'\r', '\n', c->separator, c->separator == ' ' ? '\t' : 0, 0});
    c->at += length;
    while (length && strchr(" \t", start[length - 1])) length--;
    return memcpy(NEW_ARRAY(c->arena, char, length + 1), start, length);
}

static csv_row read_row(cursor *c) {
    csv_row row = {.line = c->place.line};
    for (;;) {
        if (row.cells.count == MAX_COLUMNS) fail_at(c->arena, c->place, "a table has at most %d columns", MAX_COLUMNS);
        PUSH(c->arena, row.cells, read_cell(c));
        skip_blanks(c);
        if (!*c->at || *c->at == '\n' || *c->at == '\r') break;
        if (c->separator != ' ' && *c->at++ != c->separator)
            fail_at(c->arena, c->place, "text follows a closing quotation mark");
    }
    end_line(c);
    while (row.cells.count && !*row.cells.items[row.cells.count - 1]) row.cells.count--;
    return row;
}

csv csv_read(arena *a, const source *s) {
    if (!strncmp(s->text, "PK\3\4", 4)) fail_at(a, (place){s, 0}, "this is a workbook: export the table as CSV");
    source_check_encoding(a, s);
    if (strlen(s->text) != s->length) fail_at(a, (place){s, 0}, "the file is not text: export the table as CSV");
    cursor c = {a, skip_byte_order_mark(s->text), {s, 1}, 0};
    skip_empty_lines(&c);
    if (!strncmp(c.at, "sep=", 4) && c.at[4] && strchr(",;\t|", c.at[4])) { /* Excel's own announcement */
        c.separator = c.at[4];
        c.at += 5;
        skip_empty_lines(&c);
    }
    if (!c.separator) c.separator = find_separator(c.at);
    csv table = {.separator = c.separator};
    for (size_t cells = 0; *c.at; skip_empty_lines(&c)) {
        csv_row row = read_row(&c);
        cells += row.cells.count + !row.cells.count;
        if (cells > MAX_TABLE_CELLS) fail_at(a, (place){s, 0}, "a table has at most %d cells", MAX_TABLE_CELLS);
        if (row.cells.count) PUSH(a, table.rows, row);
    }
    return table;
}
