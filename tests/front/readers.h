/* The readers of users' text as fuzz targets. Any text may be refused, but what is accepted must become valid IR. */
#ifndef FRONT_READERS_H
#define FRONT_READERS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum fuzzed_reader { READ_SOURCE, READ_FORMULA, READ_TABLE, READ_EXPORT, READ_SPIRV } fuzzed_reader;

/* Returns whether the text was accepted, and aborts on a fault. An export's media are sought in an
 * empty place, and no other file is read. */
bool feed_reader(fuzzed_reader which, const char *bytes, size_t length);

#endif
