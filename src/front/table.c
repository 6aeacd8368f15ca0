/* Gives a CSV file's columns their names and types. A column of numbers is a float. A column of text is an int that
 * counts its distinct values. */
#include <ctype.h>
#include <math.h>

#include "front/csv.h"
#include "front/token.h"
#include "ir/ir.h"

enum { MAX_NAMED_VALUES = 256, MAX_NAME = 64 };

/* The keywords that a heading is likely to be. glslang takes `.length` for the method. */
static const char taken_names[] = "length in out inout if else for while do case default switch break continue return "
                                  "discard const uniform struct void float int uint bool true false double flat smooth "
                                  "centroid layout precision class union enum long short this interface public static "
                                  "external template namespace attribute varying vec2 vec3 vec4";

typedef struct builder {
    arena *arena;
    const source *source;
    csv csv;
    const csv_row *header, *rows; /* the header may be NULL */
    size_t row_count, column_count;
    bool decimal_commas;
    ir_word *words;
    lexer names; /* a word's `needed` says that a name is in use */
    text members, constants;
} builder;

static const char *cell_at(const csv_row *row, size_t column) {
    return column < row->cells.count ? row->cells.items[column] : "";
}

static bool read_number(const builder *b, const char *cell, float *value) {
    char plain[MAX_NAME], *out = plain, *end = NULL;
    if (!strncmp(cell, "−", strlen("−"))) *out++ = '-', cell += strlen("−");
    for (; *cell; cell++) {
        *out = *cell == ',' && b->decimal_commas ? (char)'.' : *cell;
        if ((!isdigit((unsigned char)*out) && !strchr("+-.eE", *out)) || ++out == plain + sizeof plain) return false;
    }
    *out = 0;
    *value = (float)read_decimal(plain, &end);
    return end > plain && !*end && isfinite(*value);
}

/* Letters and digits, with one underscore for each run of anything else between them. */
static const char *as_name(arena *a, const char *chars) {
    char *name = NEW_ARRAY(a, char, MAX_NAME + 2), *end = name;
    for (bool gap = false; *chars && end < name + MAX_NAME; chars++) {
        bool kept = !(*chars & 0x80) && isalnum(*chars);
        if (kept && gap && end > name) *end++ = '_';
        if (kept) *end++ = *chars;
        gap = !kept;
    }
    return name;
}

static bool claim(builder *b, const char *name) {
    word *w = intern(&b->names, name, strlen(name));
    return !w->needed && (w->needed = true);
}

static const char *column_name(builder *b, size_t column, const char *suffix) {
    const char *name = as_name(b->arena, b->header ? cell_at(b->header, column) : "");
    if (!*name) name = arena_printf(b->arena, "c%zu", column);
    if (isdigit((unsigned char)*name) || !strncmp(name, "gl_", 3)) name = arena_printf(b->arena, "c%s", name);
    if (among(name, taken_names)) name = arena_printf(b->arena, "%s_", name);
    name = arena_printf(b->arena, "%s%s", name, suffix);
    if (!claim(b, name))
        fail_at(b->arena, (place){b->source, b->csv.rows.items[0].line}, "two columns are named '%s'", name);
    return name;
}

typedef enum column_kind { COLUMN_NUMBERS, COLUMN_TEXT, COLUMN_UNREADABLE } column_kind;

/* Reads the column as numbers, NaN where it has none, and goes by what most of its cells are. "1.5 nm" must not quietly
 * become the number of a text. */
static column_kind read_column(const builder *b, size_t column) {
    size_t numbers = 0, like_numbers = 0, filled = 0;
    for (size_t i = 0; i < b->row_count; i++) {
        const char *cell = cell_at(&b->rows[i], column);
        bool is_number = read_number(b, cell, &b->words[i * b->column_count + column].f);
        if (!is_number) b->words[i * b->column_count + column].f = NAN;
        numbers += is_number;
        like_numbers += is_number || isdigit((unsigned char)cell[strspn(cell, "+-.($ −€£")]);
        filled += *cell != 0;
    }
    if (numbers && 2 * numbers >= filled) return COLUMN_NUMBERS;
    return 2 * like_numbers >= filled ? COLUMN_UNREADABLE : COLUMN_TEXT;
}

static void check_numbers(const builder *b, size_t column, const char *name) {
    for (size_t i = 0; i < b->row_count; i++) {
        const char *cell = cell_at(&b->rows[i], column);
        place at = {b->source, b->rows[i].line};
        if (!*cell) fail_at(b->arena, at, "this row has no number in the column '%s'", name);
        if (isnan(b->words[i * b->column_count + column].f))
            fail_at(b->arena, at, "'%.40s' in the column '%s' is not a number", cell, name);
    }
}

/* Only the first MAX_NAMED_VALUES get names. */
static void read_texts(builder *b, size_t column, const char *prefix) {
    lexer values = {.arena = b->arena};
    for (size_t i = 0; i < b->row_count; i++) {
        const char *cell = cell_at(&b->rows[i], column);
        word *w = intern(&values, cell, strlen(cell));
        if (!w->has_value) w->value = (int32_t)values.word_count - 1;
        b->words[i * b->column_count + column].i = w->value;
        if (!w->has_value && w->value < MAX_NAMED_VALUES) {
            const char *name = arena_printf(b->arena, "%s_%s", prefix, as_name(b->arena, cell));
            if (claim(b, name)) text_printf(&b->constants, "const int %s = %d;", name, w->value);
        }
        w->has_value = true;
    }
}

/* Where commas do not divide cells, they are decimal marks, unless some number has a point. */
static bool has_decimal_commas(const builder *b) {
    if (b->csv.separator == ',') return false;
    for (const csv_row *row = b->csv.rows.items; row < b->csv.rows.items + b->csv.rows.count; row++)
        for (size_t i = 0; i < row->cells.count; i++)
            if (strchr(row->cells.items[i], '.') && read_number(b, row->cells.items[i], &(float){0})) return false;
    return true;
}

static bool holds_number(const builder *b, const csv_row *row) {
    for (size_t i = 0; i < row->cells.count; i++)
        if (read_number(b, row->cells.items[i], &(float){0})) return true;
    return false;
}

/* Rows of words above a wider row of words are a title. */
static void skip_title(builder *b) {
    size_t header = 0;
    for (size_t i = 0; i < b->csv.rows.count && !holds_number(b, &b->csv.rows.items[i]); i++)
        if (b->csv.rows.items[i].cells.count > b->csv.rows.items[header].cells.count) header = i;
    b->csv.rows.items += header;
    b->csv.rows.count -= header;
}

/* A spreadsheet's line of sums would quietly become one more thing in the scene. */
static void refuse_total(const builder *b, const csv_row *last) {
    const char *label = cell_at(last, 0);
    if (b->row_count > 1 && among(label, "Total TOTAL total Totals Total: Sum SUM sum"))
        fail_at(b->arena, (place){b->source, last->line},
                "this row is a total, not data: delete it, or start it with #");
}

/* The first row is a header if it holds no number. */
static void find_rows(builder *b) {
    if (!b->csv.rows.count) fail_at(b->arena, (place){b->source, 0}, "the table is empty");
    b->decimal_commas = has_decimal_commas(b);
    skip_title(b);
    b->rows = b->csv.rows.items;
    b->header = holds_number(b, b->rows) ? NULL : b->rows;
    b->column_count = b->rows->cells.count;
    b->rows += b->header != NULL;
    b->row_count = b->csv.rows.count - (b->header != NULL);
    if (!b->row_count) fail_at(b->arena, (place){b->source, 0}, "the table has a header but no rows");
    refuse_total(b, &b->rows[b->row_count - 1]);
    if (b->row_count * b->column_count > MAX_TABLE_CELLS)
        fail_at(b->arena, (place){b->source, 0}, "a table has at most %d cells", MAX_TABLE_CELLS);
    for (size_t i = 0; i < b->row_count; i++)
        if (b->rows[i].cells.count > b->column_count)
            fail_at(b->arena, (place){b->source, b->rows[i].line}, "this row has %zu cells, and the first has %zu",
                    b->rows[i].cells.count, b->column_count);
}

data_table table_from_csv(arena *a, const char *name, const source *s) {
    arena *cells = arena_child(a); /* they take many times the memory of the table */
    builder b = {cells, s, csv_read(cells, s), .names.arena = cells, .members.arena = a, .constants.arena = a};
    find_rows(&b);
    b.words = NEW_ARRAY(a, ir_word, b.row_count * b.column_count);
    text_append(&b.constants, "", 0);
    for (size_t column = 0; column < b.column_count; column++) {
        column_kind kind = read_column(&b, column);
        bool numeric = kind == COLUMN_NUMBERS;
        const char *member = column_name(&b, column, kind == COLUMN_UNREADABLE ? UNREADABLE_SUFFIX : "");
        text_printf(&b.members, "%s %s;", numeric ? "float" : "int", member);
        if (numeric) check_numbers(&b, column, member);
        else read_texts(&b, column, arena_printf(a, "%s_%s", name, member));
    }
    arena_empty(cells);
    const char *declarations = arena_printf(a, "struct %s_row {%s};%s", name, b.members.chars, b.constants.chars);
    return (data_table){name, declarations, (uint32_t)b.row_count, b.row_count * b.column_count, b.words};
}

void declare_table(lexer *l, token_list *out, const token *name, const char *row_type, uint32_t rows) {
    lex_into(l, out, name, true, "uniform");
    lex_into(l, out, name, false, arena_printf(l->arena, "%s %s[%u];", row_type, name->word->text, rows));
}
