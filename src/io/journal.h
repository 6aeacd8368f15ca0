/* The folder OUTPUT.resume, where a film or a poster keeps its work until it is whole. It holds the file "job", which
 * says whose it is and is locked while the job runs, the rendered bands, and a film's segments. */
#ifndef IO_JOURNAL_H
#define IO_JOURNAL_H

#include "io/target.h"

typedef struct journal journal;

enum { JOURNAL_PATH_MAX = PATH_MAX + 64 };

/* Opens or makes the folder. Another job's work in it is an error if `strict`, and otherwise stays until
 * journal_claim(). When the arena goes, so does a folder with no work in it. If `strict`, `s` may inherit from the
 * work, as stamp_inherit() does. */
journal *journal_open(arena *a, const char *output, stamp *s, zs_range frames, bool strict);

/* Discards another job's work. It comes before anything is written in the folder. */
bool journal_claim(journal *j, zs_error *error);

/* Marks the work as no longer needed. */
void journal_close(journal *j);

const char *journal_folder(const journal *j);

/* The items of work are files called KIND-NUMBER. Only this job's are ever found. Any thread may call these. */
void journal_path(const journal *j, const char *kind, long number, char path[JOURNAL_PATH_MAX]);
bool journal_has(const journal *j, const char *kind, long number);
bool journal_save_band(const journal *j, long number, const void *bytes, size_t size, zs_error *error);
bool journal_load_band(const journal *j, long number, void *bytes, size_t size); /* false if missing or damaged */
void journal_drop_bands(const journal *j, long first, long count);

#endif
