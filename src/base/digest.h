/* A 64-bit fingerprint of bytes (FNV-1a). It tells accidents apart, and is no defence against forgery. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include <stdint.h>
#include <string.h>

#define DIGEST_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        uint8_t byte;
        memcpy(&byte, (const char *)bytes + i, 1); /* clang's analyser takes a double's bytes for garbage otherwise */
        digest = (digest ^ byte) * UINT64_C(0x100000001b3);
    }
    return digest;
}

/* With its final zero, so that "ab", "c" differs from "a", "bc". NULL counts as empty. */
static inline uint64_t digest_string(uint64_t digest, const char *string) {
    return string ? digest_bytes(digest, string, strlen(string) + 1) : digest_bytes(digest, "", 1);
}

#endif
