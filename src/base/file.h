/* Reading a whole file. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/arena.h"

/* Appends the file to `content`, and stops early once that is longer than `limit`. Returns false with errno set. */
bool file_read(text *content, const char *path, size_t limit);

#endif
