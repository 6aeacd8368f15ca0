/* libFuzzer's entry point for the reader that the macro READER names. ./run builds it. */
#include <stdint.h>

#include "../readers.h"

#ifndef READER
#define READER READ_SOURCE
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    feed_reader(READER, (const char *)data, size);
    return 0;
}
