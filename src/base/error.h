/* Filling in a zs_error. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>

#include "zeroset/error.h"

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Both return false, so that a failing function can end with `return error_set(...)`. */
bool error_set(zs_error *error, zs_status code, const char *format, ...) PRINTF_LIKE(3, 4);
bool error_setv(zs_error *error, zs_status code, const char *format, va_list args) PRINTF_LIKE(3, 0);

#endif
