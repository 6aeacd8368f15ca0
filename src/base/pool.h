/* Threads that share out numbered tasks. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include <stddef.h>

#include "base/error.h"

typedef struct pool pool;

/* `threads` counts the caller of pool_run(). Zero means every core that the process may use. */
pool *pool_create(int threads, zs_error *error);
void pool_destroy(pool *p);
int pool_threads(const pool *p);

/* `thread` is below pool_threads(), and 0 is the caller. Returning false drops the tasks that have not started. */
typedef bool pool_task(void *data, size_t index, int thread);

/* Runs tasks 0 to count - 1, and returns whether all returned true. Calls from several threads take turns. */
bool pool_run(pool *p, size_t count, pool_task *task, void *data);

#endif
