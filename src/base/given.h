/* Checking the pointers that a public function is given. */
#ifndef BASE_GIVEN_H
#define BASE_GIVEN_H

#include "base/error.h"

/* Whether `pointer` is not NULL. If it is, fills `error` with its name and that of the function. */
#define GIVEN(pointer, error)                                                                                          \
    ((pointer) || (error_set(error, ZS_ERROR_USAGE, "%s() was given NULL for %s", __func__, #pointer), false))

#endif
