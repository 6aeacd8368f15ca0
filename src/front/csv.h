/* Tables of data from CSV files: `#table atoms "atoms.csv"`. */
#ifndef FRONT_CSV_H
#define FRONT_CSV_H

#include "front/token.h"

typedef struct csv_row {
    uint32_t line;
    LIST(const char *) cells; /* without their quotes, or spaces around them */
} csv_row;

typedef struct csv {
    char separator;
    LIST(csv_row) rows; /* without blank lines, and comments that start with `#` */
} csv;

/* csv.c */
csv csv_read(arena *a, const source *s);

/* Ends the name of a column that seems meant as numbers, but cannot be read as them. */
#define UNREADABLE_SUFFIX "_text"

typedef struct data_table {
    const char *name;
    const char *declarations; /* GLSL: the struct of a row, and the constants of its text columns */
    uint32_t rows;
    size_t word_count;
    const union ir_word *words; /* row by row */
} data_table;

typedef LIST(data_table) table_list;

/* table.c */
data_table table_from_csv(arena *a, const char *name, const source *s);

/* table.c: glslang sees a table as a uniform array. That our word `uniform` starts it tells it from the scene's own. */
void declare_table(lexer *l, token_list *out, const token *name, const char *row_type, uint32_t rows);

#endif
