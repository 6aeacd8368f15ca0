/* Caches the steps that work on IR. */
#ifndef CACHE_MODULE_H
#define CACHE_MODULE_H

#include "cache/cache.h"
#include "ir/ir.h"

/* A step that changes a module, and depends on nothing but the module and the functions listed here. Like a pass, it
 * may spoil any other function that those, or the kernels and prologues, call. */
typedef struct module_step {
    const char *name; /* with any settings that it has */
    void (*run)(void *data);
    void *data;
    ir_func **const *funcs; /* the places of the functions that it takes and gives, each holding one or NULL */
    size_t func_count;
    void *facts; /* whatever else it gives, with no pointers */
    size_t fact_bytes;
} module_step;

/* Runs the step, or leaves all as it did on an earlier run. */
void cache_run_step(ir_module *m, const module_step *step);

/* The key for a step that reads a module and gives bytes. */
cache_key cache_key_of_module(const ir_module *m, const char *step);

#endif
