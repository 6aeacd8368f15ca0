/* What is found in a field, and the steps that find and use it. */
#ifndef SHORTCUT_ANATOMY_H
#define SHORTCUT_ANATOMY_H

#include "ir/rewrite.h"
#include "shortcut/shortcut.h"

/* An estimate serves as a step when it is more than this share of its own uncertainty. */
#define FAIR_SHARE 0.25F

#define FAR_SEED 1e15F

/* A carried value that goes toward the least of the shapes that join it, or with a `sign` of -1 the greatest. */
typedef struct gatherer {
    uint32_t param;
    float sign;
    float reach;     /* the widest gap across which it was seen to blend */
    bool is_plain;   /* it does not blend them */
    bool starts_far; /* from FAR_SEED, it takes its first shape whole */
    bool may_skip;   /* a switch can leave a shape out */
    LIST(const ir_value *) shapes;
} gatherer;

typedef struct counted_loop {
    const ir_inst *loop;
    uint32_t trips;
} counted_loop;

/* A counted loop in which a trip changes nothing when its shapes are far. */
typedef struct union_loop {
    const ir_inst *loop;
    uint32_t trips;
    LIST(gatherer) gatherers;
    bool gathers_all;      /* the values that it carries beside them (materials) ignore far shapes too */
    bool winner_takes_all; /* and a shape that is nearest so far replaces them */
    /* Where it keeps its list in a cell's record. The least and the most of each gatherer follow. */
    uint32_t offset;
} union_loop;

/* A node of the union that ends the field: the lesser of two others, another scaled or shifted, or a leaf. */
typedef struct branch branch;
struct branch {
    const ir_value *value;
    const branch *sides[2];
    const branch *frame; /* the nearest above that scales or shifts */
    uint64_t leaves;     /* a bit for each below it, in order */
};

/* The bit of the leaves that are positive constants. No mask holds it. */
enum { CAPS = 1 << (SHORTCUT_FIRST_PART - 1) };

typedef struct leaf {
    const ir_value *value;
    uint32_t bit; /* of its plane or part */
} leaf;

typedef struct anatomy {
    ir_module *module;
    ir_func *field;  /* on its own: pure, with no calls */
    uint8_t *varies; /* by id: with the point */

    const branch *root;
    const branch **branches; /* by id */
    LIST(leaf) leaves;
    uint32_t plane_count, part_count;
    uint32_t *needed_by; /* by id, for the body's own values: a mask */

    LIST(union_loop) loops;
    uint8_t *lazy; /* by the id of a sum: 1 + the operand that is not its bounded term, or 0 */
} anatomy;

/* isolate.c: a copy of `field` that needs no globals, optimised; or NULL if it cannot stand alone or is too large. */
ir_func *field_isolate(ir_module *m, ir_func *field, ir_func *initialiser);
bool field_shares_globals(const ir_module *m, ir_func *field, ir_func_list around);

/* work.c: by id, whether a value depends on the function's parameters. */
uint8_t *field_find_varying(const ir_module *m, const ir_func *func);

/* An estimate of the instructions that one run of an instruction takes, or of all that varies in a function. */
double field_work(arena *a, const ir_inst *inst);
double field_varying_work(const ir_module *m, const ir_func *func);

/* Visits the values that an instruction uses, nested ones included. */
void field_each_operand(const ir_inst *inst, void (*visit)(const ir_value *v, void *data), void *data);

/* Adds up the work that values take within one region, and each instruction once until `stamp` changes. */
typedef struct tally {
    const anatomy *an;
    const ir_region *region;
    uint32_t *stamps, stamp;
    double work;
} tally;
tally field_tally(const anatomy *an, const ir_region *region);
void field_add_work(const ir_value *v, void *to_tally);

/* counted.c: no trips, unless `inst` is a loop with a fixed count and one exit, which gives values that it carries. */
counted_loop field_count(arena *a, const ir_inst *inst);

/* The carried value that such a loop ends with, for one of its results. */
uint32_t field_result_source(const ir_inst *loop, uint32_t result);

/* A carried value that goes from a constant by constant steps, and its value on a trip. */
bool field_is_counter(const ir_inst *loop, uint32_t param);
ir_value *field_counter_at(ir_builder *b, counted_loop c, uint32_t param, ir_value *trip);

/* Copies a loop's body without its exit, as far as `until` or NULL. */
void field_copy_trip(ir_rewriter *r, const ir_inst *loop, const ir_inst *until);

/* A copy in which each nest of counted loops is one loop. */
ir_func *field_flatten(ir_module *m, const ir_func *field);

/* skips.c: in counted loops, turns the branches that skip a trip into choices. */
void field_open_skips(ir_module *m, ir_func *field);

/* split.c: fills in the union, its leaves, and the planes and parts that they make. */
void field_split(anatomy *an);

/* The bit of the plane or part whose leaf this value is, or 0 if it is no leaf. */
uint32_t field_leaf_bit(const anatomy *an, const ir_value *v);

/* The mask of the planes and parts that some of the body's values are made from. */
uint32_t field_parts_behind(const anatomy *an, ir_value *const *values, uint32_t count);

/* The union of the leaves that `mask` selects, from the values that `r` has mapped. */
ir_value *field_join(ir_rewriter *r, const anatomy *an, uint32_t mask);

/* losers.c: whether the field's results are the same whatever the other parts are, given the one that is nearest. */
bool field_ignores_losers(const anatomy *an);

/* seeds.c: a copy of the field whose `loops` start from nothing, where what they started from can join them after. */
ir_func *field_free_seeds(const anatomy *an);

/* unions.c and terms.c fill in `loops` and `lazy`. The first takes loops of at least this many trips and this much
 * work, and says whether it found any. */
bool field_find_unions(anatomy *an, uint32_t fewest_trips, double least_work);
void field_find_terms(anatomy *an);

/* terms.c: the bounded term of a sum, from the values that `r` has mapped. */
ir_value *field_term(ir_rewriter *r, const ir_inst *sum, uint32_t rest);

/* trips.c: building blocks for the copies of a field. */
const union_loop *field_union_at(const anatomy *an, const ir_inst *inst);
ir_value *field_anything(ir_builder *b, ir_type type);
ir_value *field_bounds(ir_builder *b, ir_value *v);

/* Copies the field at `point`, or with NULL at one that ranges over all of space. The result holds the map. */
ir_rewriter field_copy(ir_builder *b, const anatomy *an, ir_value *const *point, ir_hook *hook, void *data);

/* A word of a cell's record, or `anywhere` for cell 0. */
ir_value *field_read_cell(ir_builder *b, ir_value *cell, uint32_t offset, ir_word anywhere);

/* Maps a union loop's results to the ranges `ends`, two for each gatherer, and those of other values to anything. */
void field_map_ranges(ir_rewriter *r, const union_loop *u, ir_value *const *ends);

/* The entry of a list that holds this trip alone, and whether two entries can be joined into one by their bits. */
ir_value *field_entry_of(ir_builder *b, ir_value *trip);
ir_value *field_same_group(ir_builder *b, ir_value *x, ir_value *y);

typedef struct trip_state {
    ir_value *trip, *is_listed; /* if it is not, the body must store nothing, and its results are dropped */
    ir_value **carried;
} trip_state;

/* Builds a loop over the trips of a list, which carries `count` values and returns them. For each trip the old loop's
 * counters are mapped, and `body` turns the carried values into the next ones. */
typedef void trip_body(ir_rewriter *r, trip_state t, void *data);
ir_value *field_each_trip(ir_rewriter *r, const anatomy *an, const union_loop *u, ir_value *list, ir_value **carried,
                          uint32_t count, trip_body *body, void *data);

/* forms.c and survey.c build the functions of `shortcuts`. */
ir_func *field_build_distance(const anatomy *an);
ir_func *field_build_beyond(const anatomy *an);
ir_func *field_build_whole(const anatomy *an);
ir_func *field_build_plane(const anatomy *an);
ir_func *field_build_survey(const anatomy *an);

#endif
