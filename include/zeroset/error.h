/* How calls report failure. */
#ifndef ZEROSET_ERROR_H
#define ZEROSET_ERROR_H

#ifdef __cplusplus
#define ZS_API extern "C" __attribute__((visibility("default")))
#else
#define ZS_API __attribute__((visibility("default")))
#endif

typedef enum zs_status {
    ZS_OK,
    ZS_ERROR_USAGE,     /* the caller asked for something that cannot apply */
    ZS_ERROR_IO,        /* a file could not be read or written */
    ZS_ERROR_SCENE,     /* the scene is wrong, or past a documented limit */
    ZS_ERROR_DEVICE,    /* no such device, or it failed */
    ZS_ERROR_MEMORY,    /* out of memory */
    ZS_ERROR_CANCELLED, /* the caller's progress function said to stop */
} zs_status;

typedef struct zs_error {
    zs_status code;
    /* Ready to print, without a final newline. A fault in a scene reads `file:line: error: ...`, with the source
     * line beneath; any other message is a bare sentence. */
    char message[4096];
} zs_error;

#endif
