/* Filling in a zs_error. */
#include "base/error.h"

#include <stdio.h>

bool error_setv(zs_error *error, zs_status code, const char *format, va_list args) {
    error->code = code;
    vsnprintf(error->message, sizeof error->message, format, args);
    return false;
}

bool error_set(zs_error *error, zs_status code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    error_setv(error, code, format, args);
    va_end(args);
    return false;
}
