/* Gives passes memory that can be freed, so that a run of them holds a few copies of the code and not dozens. */
#include "pass/pass.h"

struct drafts {
    ir_func_list funcs;
    ir_func *before;
};

drafts *pass_begin_drafts(ir_module *m) {
    drafts *d = NEW(m->home, drafts);
    d->funcs = pass_functions(m);
    d->before = NEW_ARRAY(m->home, ir_func, d->funcs.count);
    for (size_t i = 0; i < d->funcs.count; i++) d->before[i] = *d->funcs.items[i];
    m->arena = arena_child(m->home);
    return d;
}

/* Passes rewrite functions in place, and whoever still has one of the old must not find a body that was freed. */
void pass_end_drafts(ir_module *m, const drafts *d) {
    for (size_t i = 0; i < d->funcs.count; i++) *d->funcs.items[i] = d->before[i];
    m->arena = m->home;
}
