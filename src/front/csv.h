/* Tables of data from CSV files: `#table atoms "atoms.csv"`. */
#ifndef FRONT_CSV_H
#define FRONT_CSV_H

#include "front/source.h"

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

typedef struct data_table {
    const char *name;
    const char *declarations; /* GLSL: the struct of a row, and the constants of its text columns */
    uint32_t rows;
    const union ir_word *words; /* row by row */
} data_table;

typedef LIST(data_table) table_list;

/* table.c */
data_table table_from_csv(arena *a, const char *name, const source *s);

#endif
