/* The order of the steps that find a field's shortcuts. */
#include "cache/module.h"
#include "pass/pass.h"
#include "shortcut/anatomy.h"

/* Smaller loops get no lists: finding a cell costs about a fifth of this work. */
enum { FEWEST_LISTED_TRIPS = 12, LEAST_LISTED_WORK = 600 };

enum { HALO_RESULTS = 3 };

static void take_field(anatomy *an, ir_func *field) {
    an->field = field;
    an->varies = field_find_varying(an->module, field);
}

/* Tables come first, since they take from a loop the carried values that are not its counters. They are kept only if
 * that finds a union. */
static void find_unions(anatomy *an, ir_func *field) {
    ir_module *m = an->module;
    size_t prologues = m->prologues.count;
    uint32_t words = m->uniform_words;
    ir_func *plain = field_flatten(m, field);
    field_open_skips(m, plain);
    take_field(an, pass_tabulate_alone(m, plain));
    if (field_find_unions(an, 1, 0)) {
        take_field(an, field_free_seeds(an));
        field_find_unions(an, FEWEST_LISTED_TRIPS, LEAST_LISTED_WORK);
        return;
    }
    m->prologues.count = prologues;
    m->uniform_words = words;
    take_field(an, field);
}

static shortcuts find_afresh(ir_module *m, ir_func *field, ir_func *initialiser) {
    ir_func *alone = field_isolate(m, field, initialiser);
    if (!alone) return (shortcuts){.part_count = 1};
    anatomy an = {.module = m};
    find_unions(&an, alone);
    field_split(&an);
    field_find_terms(&an);

    shortcuts found = {.plane_count = an.plane_count, .part_count = an.part_count};
    const ir_region *body = an.field->body;
    if (body->yield_count > HALO_RESULTS)
        found.glowing_parts = field_parts_behind(&an, body->yields + body->yield_count - HALO_RESULTS, HALO_RESULTS);
    bool gathers_all = true;
    for (size_t i = 0; i < an.loops.count; i++) {
        const union_loop *u = &an.loops.items[i];
        gathers_all &= u->gathers_all;
        found.celled_parts |= an.needed_by[u->loop->results->id];
        found.cell_words += 1 + 2 * (uint32_t)u->gatherers.count;
    }
    found.distance = field_build_distance(&an);
    found.beyond = field_build_beyond(&an);
    found.whole = gathers_all ? field_build_whole(&an) : NULL;
    found.plane = field_build_plane(&an);
    found.survey = an.loops.count ? field_build_survey(&an) : NULL;
    return found;
}

typedef struct search {
    ir_module *module;
    ir_func *field, *initialiser;
    shortcuts found;
} search;

static void run_search(void *data) {
    search *s = data;
    s->found = find_afresh(s->module, s->field, s->initialiser);
}

shortcuts shortcuts_find(ir_module *m, ir_func *field, ir_func *initialiser, ir_func_list around) {
    if (field_shares_globals(m, field, around)) return (shortcuts){.part_count = 1};
    search s = {m, field, initialiser, {0}};
    shortcuts *f = &s.found;
    ir_func **funcs[] = {&s.field, &s.initialiser, &f->distance, &f->beyond, &f->whole, &f->plane, &f->survey};
    _Static_assert(sizeof *f == offsetof(shortcuts, distance) + sizeof funcs - 2 * sizeof *funcs, "one is not listed");
    cache_run_step(
        m, &(module_step){"shortcuts", run_search, &s, funcs, COUNT_OF(funcs), f, offsetof(shortcuts, distance)});
    return s.found;
}
