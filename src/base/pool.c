/* Threads that share out numbered tasks. */
#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"

/* A frame is several short runs, and waking a thread takes longer than the gap between them. */
static const double spin_seconds = 100e-6;

typedef struct job {
    pool_task *task;
    void *data;
    size_t count;
    atomic_size_t next;
    atomic_bool stopped;
} job;

struct pool {
    pthread_mutex_t turn, lock;
    pthread_cond_t changed;
    job *job;               /* NULL tells the workers to end */
    atomic_uint generation; /* counts jobs */
    atomic_uint finished;   /* counts each worker's end of each job */
    atomic_int numbered;
    int worker_count;
    pthread_t workers[];
};

static void work(job *j, int thread) {
    for (size_t i; !j->stopped && (i = j->next++) < j->count;)
        if (!j->task(j->data, i, thread)) j->stopped = true;
}

static void advance(pool *p, atomic_uint *counter) {
    pthread_mutex_lock(&p->lock);
    ++*counter;
    pthread_cond_broadcast(&p->changed);
    pthread_mutex_unlock(&p->lock);
}

static void await(pool *p, const atomic_uint *counter, unsigned value) {
    for (double end = clock_seconds() + spin_seconds; clock_seconds() < end;)
        if (*counter == value) return;
    pthread_mutex_lock(&p->lock);
    while (*counter != value) pthread_cond_wait(&p->changed, &p->lock);
    pthread_mutex_unlock(&p->lock);
}

static void *worker(void *data) {
    pool *p = data;
    int thread = ++p->numbered;
    for (unsigned generation = 1;; generation++) {
        await(p, &p->generation, generation);
        if (!p->job) return NULL;
        work(p->job, thread);
        advance(p, &p->finished);
    }
}

pool *pool_create(int threads, zs_error *error) {
    cpu_set_t cores;
    if (threads <= 0) threads = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    pool *p = calloc(1, sizeof *p + (size_t)threads * sizeof *p->workers);
    if (!p) {
        error_set(error, ZS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&p->turn, NULL);
    pthread_mutex_init(&p->lock, NULL);
    pthread_cond_init(&p->changed, NULL);
    for (; p->worker_count < threads - 1; p->worker_count++) {
        if (pthread_create(&p->workers[p->worker_count], NULL, worker, p) == 0) continue;
        error_set(error, ZS_ERROR_DEVICE, "cannot start %d threads", threads);
        pool_destroy(p);
        return NULL;
    }
    return p;
}

void pool_destroy(pool *p) {
    if (!p) return;
    p->job = NULL;
    advance(p, &p->generation);
    for (int i = 0; i < p->worker_count; i++) pthread_join(p->workers[i], NULL);
    pthread_cond_destroy(&p->changed);
    pthread_mutex_destroy(&p->lock);
    pthread_mutex_destroy(&p->turn);
    free(p);
}

int pool_threads(const pool *p) { return p->worker_count + 1; }

bool pool_run(pool *p, size_t count, pool_task *task, void *data) {
    job j = {.task = task, .data = data, .count = count};
    pthread_mutex_lock(&p->turn);
    if (count > 1) {
        p->job = &j;
        advance(p, &p->generation);
    }
    work(&j, 0);
    await(p, &p->finished, p->generation * (unsigned)p->worker_count);
    p->job = NULL;
    pthread_mutex_unlock(&p->turn);
    return !j.stopped;
}
