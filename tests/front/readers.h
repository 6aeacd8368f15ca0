/* The front end's readers as fuzz targets. Any text may be refused, but what is accepted must become valid IR. */
#ifndef FRONT_READERS_H
#define FRONT_READERS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum fuzzed_reader { READ_SOURCE, READ_FORMULA, READ_TABLE } fuzzed_reader;

/* Returns whether the text was accepted, and aborts on a fault. No file is read. */
bool feed_reader(fuzzed_reader which, const char *bytes, size_t length);

#endif
