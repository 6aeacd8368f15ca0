/* Moves what is the same for every invocation into a prologue, which the host runs once to fill in new uniforms.
 *
 * In a counted loop, what depends only on the trip becomes a table with a row for each. Everything moved is pure and
 * sure to end, so the prologue computes it whether or not the branch that held it would be taken. */
#include <string.h>

#include "pass/loops.h"
#include "pass/pass.h"
#include "pass/spread.h"

enum {
    MOST_TRIPS = 1 << 17,
    MOST_UNIFORM_WORDS = 1 << 20,
    LOAD_COST = 3, /* a row must save this much for each of its words */
};

static const uint32_t STAYS = UINT32_MAX;

typedef struct hoister {
    ir_module *module;
    bool scalars;
    ir_builder prologue;
    ir_resource *block;
    bool *unmovable; /* by function: calls of it stay */

    /* By id, for the function at hand. */
    spread stays;
    uint32_t *depths; /* of the body of the loop whose trip a value depends on; 0 for none; or STAYS */
    bool *entangled;  /* for the first parameter of a loop that depends on another */
    bool *needed;     /* by code that stays */
    bool *counts;     /* the trips of its loop */
    ir_value **built; /* in the prologue */
    uint32_t *words;  /* 1 + where a needed value goes in the uniforms, in row 0 if it has rows */
    ir_value **rows;  /* in the copy, by depth: the present row's offset */
} hoister;

/* --- What can move --- */

static trip_count count_trips(const hoister *h, const ir_inst *loop) {
    return loop_count_trips(h->module->arena, loop, NULL, MOST_TRIPS);
}

static uint8_t stays_anyway(const ir_inst *inst, uint8_t inherited) {
    ir_op op = inst->op;
    return inherited || !(ir_is_arithmetic(op) || op == IR_UNIFORM || op == IR_TABLE || op == IR_CALL);
}

static bool is_unmovable(const ir_inst *inst, const void *data) {
    const hoister *h = data;
    if (inst->op == IR_CALL) return h->unmovable[inst->callee->id];
    if (inst->op == IR_LOOP) return !count_trips(h, inst).known;
    return inst->op != IR_IF && inst->op != IR_EXIT_IF && stays_anyway(inst, 0);
}

static void mark_params(const hoister *h, const ir_region *region) {
    for (uint32_t i = 0; i < region->param_count; i++) h->stays.values[region->params[i].id] = 1;
}

static void mark_unmovable(ir_inst *inst, void *data) {
    const hoister *h = data;
    if (inst->op == IR_LOOP && !count_trips(h, inst).known) mark_params(h, inst->regions[0]);
    for (uint32_t i = 0; inst->op == IR_CALL && i < inst->result_count; i++)
        h->stays.values[inst->results[i].id] = h->unmovable[inst->callee->id];
}

static uint32_t deepest(const hoister *h, ir_value *const *values, uint32_t count, uint32_t depth) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t own = h->depths[values[i]->id];
        /* A table has one index, so a value may depend on one loop only. */
        depth = !own || own == depth ? depth : depth ? STAYS : own;
    }
    return depth;
}

static void set_depth(const hoister *h, const ir_value *v, uint32_t depth) {
    h->depths[v->id] = h->stays.values[v->id] ? STAYS : depth;
}

/* Returns whether every value that does not stay by its marks has moved, and depends on no loop outside `within`. */
static bool find_depths(const hoister *h, const ir_region *region, uint32_t within);

static bool is_alone(const hoister *h, const ir_inst *loop) {
    const ir_region *body = loop->regions[0];
    bool alone = true;
    for (uint32_t i = 0; i < body->param_count; i++) {
        set_depth(h, &body->params[i], body->depth);
        alone &= h->stays.values[body->params[i].id] || h->depths[loop->args[i]->id] == 0;
    }
    return find_depths(h, body, body->depth) && alone;
}

/* A loop that has failed once is not tried again, or each level of nesting would double the work. */
static void find_loop_depths(const hoister *h, const ir_inst *loop) {
    const ir_region *body = loop->regions[0];
    bool alone = !(body->param_count && h->entangled[body->params->id]) && is_alone(h, loop);
    for (uint32_t i = 0; i < loop->result_count; i++) set_depth(h, &loop->results[i], alone ? 0 : STAYS);
    if (alone || !body->param_count) return;
    h->entangled[body->params->id] = true;
    for (uint32_t i = 0; i < body->param_count; i++) h->depths[body->params[i].id] = STAYS;
    find_depths(h, body, 0);
}

static bool are_within(const hoister *h, ir_value *const *values, uint32_t count, uint32_t within) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t depth = h->depths[values[i]->id];
        if (!h->stays.values[values[i]->id] && depth && depth != within) return false;
    }
    return true;
}

static bool find_depths(const hoister *h, const ir_region *region, uint32_t within) {
    bool alone = true;
    IR_EACH (inst, region) {
        if (inst->op == IR_LOOP) {
            find_loop_depths(h, inst);
            continue;
        }
        for (uint32_t arm = 0; arm < ir_region_count(inst); arm++) alone &= find_depths(h, inst->regions[arm], within);
        for (uint32_t i = 0; i < inst->result_count; i++) {
            uint32_t depth = deepest(h, inst->args, inst->arg_count, 0);
            for (uint32_t arm = 0; arm < ir_region_count(inst); arm++)
                depth = deepest(h, &inst->regions[arm]->yields[i], 1, depth);
            set_depth(h, &inst->results[i], depth);
        }
        if (inst->op == IR_EXIT_IF) alone &= are_within(h, inst->args, inst->arg_count, within);
    }
    bool is_loop = region->owner && region->owner->op == IR_LOOP;
    return alone && (!is_loop || are_within(h, region->yields, region->yield_count, within));
}

static void need(const hoister *h, ir_value *const *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) h->needed[values[i]->id] = true;
}

static void need_for_staying(const hoister *h, ir_value *const *sources, const ir_value *targets, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (h->depths[targets[i].id] == STAYS) need(h, &sources[i], 1);
}

static void find_needed(const hoister *h, const ir_region *region) {
    IR_EACH (inst, region) {
        bool stays = !ir_is_pure(inst);
        for (uint32_t i = 0; i < inst->result_count; i++) stays |= h->depths[inst->results[i].id] == STAYS;
        /* What depends on a trip may get no table, and then needs what does not. */
        bool has_trip = !stays && inst->result_count && h->depths[inst->results->id];
        for (uint32_t i = 0; has_trip && i < inst->arg_count; i++)
            if (!h->depths[inst->args[i]->id]) need(h, &inst->args[i], 1);
        if (!stays) continue;
        for (uint32_t i = 0; i < ir_region_count(inst); i++) {
            const ir_region *inner = inst->regions[i];
            find_needed(h, inner);
            need_for_staying(h, inner->yields, inst->op == IR_IF ? inst->results : inner->params, inner->yield_count);
        }
        need(h, inst->args, inst->arg_count);
    }
}

/* --- The prologue --- */

static ir_value *build(hoister *h, const ir_value *v);

/* Opens a copy of the part of a loop that moves, with a counter, which it returns. */
static ir_value *open_loop(hoister *h, const ir_inst *loop) {
    const ir_region *body = loop->regions[0];
    ir_value **initial = NEW_ARRAY(h->module->arena, ir_value *, body->param_count + 1);
    uint32_t count = 1;
    initial[0] = ir_int(&h->prologue, 0);
    for (uint32_t i = 0; i < body->param_count; i++)
        if (h->depths[body->params[i].id] != STAYS) initial[count++] = build(h, loop->args[i]);
    ir_value *params = ir_loop(&h->prologue, initial, count), *next = params + 1;
    for (uint32_t i = 0; i < body->param_count; i++)
        if (h->depths[body->params[i].id] != STAYS) h->built[body->params[i].id] = next++;
    return params;
}

static ir_value *close_loop(hoister *h, const ir_region *body, ir_value *counter) {
    ir_value **next = NEW_ARRAY(h->module->arena, ir_value *, body->param_count + 1);
    uint32_t count = 1;
    next[0] = IR(&h->prologue, IADD, counter, ir_int(&h->prologue, 1));
    for (uint32_t i = 0; i < body->param_count; i++)
        if (h->depths[body->params[i].id] != STAYS) next[count++] = build(h, body->yields[i]);
    return ir_end_loop(&h->prologue, next);
}

static void build_results(hoister *h, const ir_inst *loop) {
    ir_value *counter = open_loop(h, loop), **given = NEW_ARRAY(h->module->arena, ir_value *, loop->result_count);
    IR_EACH (inst, loop->regions[0]) {
        if (inst->op != IR_EXIT_IF) continue;
        for (uint32_t i = 0; i < loop->result_count; i++)
            given[i] = h->depths[loop->results[i].id] == STAYS ? counter : build(h, inst->args[1 + i]);
        ir_exit_if(&h->prologue, build(h, inst->args[0]), given, loop->result_count);
    }
    ir_value *results = close_loop(h, loop->regions[0], counter);
    for (uint32_t i = 0; i < loop->result_count; i++) h->built[loop->results[i].id] = &results[i];
}

static ir_value *build(hoister *h, const ir_value *v) {
    ir_builder *b = &h->prologue;
    if (ir_is_const(v)) return ir_const(b, v->type, v->def->bits);
    ir_value **built = &h->built[v->id];
    if (*built && (*built)->region->open) return *built;
    const ir_inst *inst = v->def;
    if (inst->op == IR_LOOP) {
        build_results(h, inst);
        return *built;
    }
    ir_value **args = NEW_ARRAY(h->module->arena, ir_value *, MAX(inst->arg_count, IR_MAX_OPERANDS));
    for (uint32_t i = 0; i < inst->arg_count; i++) args[i] = build(h, inst->args[i]);
    if (inst->op != IR_IF) return *built = ir_emit(b, inst, args, inst->arg_count) + (v - inst->results);
    for (int arm = 0; arm < 2; arm++) args[1 + arm] = build(h, inst->regions[arm]->yields[v - inst->results]);
    return *built = ir_apply(b, IR_SELECT, args);
}

static void store(hoister *h, const ir_value *v, ir_value *row) {
    ir_builder *b = &h->prologue;
    ir_value *word = build(h, v);
    if (v->type == IR_F32) word = IR(b, AS_INT, word);
    if (v->type == IR_BOOL) word = IR(b, SELECT, word, ir_int(b, 1), ir_int(b, 0));
    ir_store(b, h->block, IR(b, IADD, row, ir_int(b, (int32_t)h->words[v->id] - 1)), word);
}

static bool is_worth_a_word(const hoister *h, const ir_value *v, uint32_t depth) {
    bool is_read = (ir_is_op(v, IR_UNIFORM) || ir_is_op(v, IR_TABLE)) && (depth || ir_is_const(v->def->args[0]));
    return h->needed[v->id] && h->depths[v->id] == depth && !is_read;
}

typedef struct row {
    const hoister *h;
    uint32_t depth, saved;
    LIST(const ir_value *) values;
} row;

static void add_to_row(ir_inst *inst, void *data) {
    row *r = data;
    for (uint32_t i = 0; i < inst->result_count; i++) {
        const ir_value *v = &inst->results[i];
        if (r->h->depths[v->id] == r->depth && v->type == IR_F32 && ir_is_arithmetic(inst->op))
            r->saved += ir_ops[inst->op].cost;
        /* A counter's test stays, so that the loop can still be counted. */
        if (is_worth_a_word(r->h, v, r->depth) && v->type != IR_BOOL) PUSH(r->h->module->arena, r->values, v);
    }
}

/* Marks what a value is made from within a loop, on this trip or earlier ones. */
static void mark_sources(const ir_region *body, const ir_value *v, bool *marks) {
    if (v->region != body || marks[v->id]) return;
    marks[v->id] = true;
    if (!v->def) mark_sources(body, body->yields[v - body->params], marks);
    for (uint32_t i = 0; v->def && i < v->def->arg_count; i++) mark_sources(body, v->def->args[i], marks);
}

/* Such as the last point of a curve. What counts the trips stays. */
static void add_carried_to_row(row *r, const ir_region *body) {
    const hoister *h = r->h;
    IR_EACH (inst, body)
        if (inst->op == IR_EXIT_IF && h->depths[inst->args[0]->id] == r->depth)
            mark_sources(body, inst->args[0], h->counts);
    for (const ir_value *v = body->params; v < body->params + body->param_count; v++)
        if (v->type == IR_F32 && is_worth_a_word(h, v, r->depth) && !h->counts[v->id])
            PUSH(h->module->arena, r->values, v);
}

/* Returns the words in each row of the loop's table, or 0 if it gets none. */
static uint32_t build_table(hoister *h, const ir_inst *loop) {
    const ir_region *body = loop->regions[0];
    row r = {.h = h, .depth = body->depth};
    ir_walk(body, add_to_row, &r);
    if (!r.values.count || r.saved <= LOAD_COST * (r.values.count + 2)) return 0;
    add_carried_to_row(&r, body);
    uint32_t rows = count_trips(h, loop).trips + 1, width = (uint32_t)r.values.count;
    if (h->module->uniform_words + (uint64_t)rows * width > MOST_UNIFORM_WORDS) return 0;

    ir_builder *b = &h->prologue;
    ir_value *counter = open_loop(h, loop);
    ir_exit_if(b, IR(b, IEQ, counter, ir_int(b, (int32_t)rows)), &counter, 0);
    for (uint32_t i = 0; i < width; i++) {
        h->words[r.values.items[i]->id] = 1 + h->module->uniform_words + i;
        store(h, r.values.items[i], IR(b, IMUL, counter, ir_int(b, (int32_t)width)));
    }
    close_loop(h, body, counter);
    h->module->uniform_words += rows * width;
    return width;
}

/* --- The copy --- */

static ir_value *read_back(ir_rewriter *r, const ir_value *v) {
    const hoister *h = r->data;
    ir_builder *b = r->b;
    ir_value *word = ir_int(b, (int32_t)h->words[v->id] - 1);
    if (h->depths[v->id]) word = IR(b, IADD, h->rows[h->depths[v->id]], word);
    ir_value *value = ir_read_uniform(b, v->type == IR_F32 ? IR_F32 : IR_I32, word);
    return v->type == IR_BOOL ? IR(b, ILT, ir_int(b, 0), value) : value;
}

static void copy_with_rows(ir_rewriter *r, const ir_inst *loop, uint32_t width) {
    hoister *h = r->data;
    ir_builder *b = r->b;
    const ir_region *body = loop->regions[0];
    uint32_t count = body->param_count;
    ir_value **carried = NEW_ARRAY(h->module->arena, ir_value *, count + 1);
    for (uint32_t i = 0; i < count; i++) carried[i] = ir_mapped(r, loop->args[i]);
    carried[count] = ir_int(b, 0);
    ir_value *params = ir_loop(b, carried, count + 1);
    ir_map(r, body->params, params, count);
    h->rows[body->depth] = IR(b, IMUL, &params[count], ir_int(b, (int32_t)width));
    for (const ir_value *v = body->params; v < body->params + count; v++)
        if (h->words[v->id]) r->map[v->id] = read_back(r, v);
    memcpy((void *)carried, (void *)ir_copy_region(r, body), count * sizeof *carried);
    carried[count] = IR(b, IADD, &params[count], ir_int(b, 1));
    ir_map(r, loop->results, ir_end_loop(b, carried), loop->result_count);
}

static bool hoist_inst(ir_rewriter *r, const ir_inst *inst) {
    hoister *h = r->data;
    uint32_t width = inst->op == IR_LOOP ? build_table(h, inst) : 0;
    if (width) copy_with_rows(r, inst, width);
    else ir_copy_inst(r, inst);
    for (uint32_t i = 0; i < inst->result_count; i++) {
        const ir_value *v = &inst->results[i];
        if (h->scalars && is_worth_a_word(h, v, 0)) {
            h->words[v->id] = ++h->module->uniform_words;
            store(h, v, ir_int(&h->prologue, 0));
        }
        if (h->words[v->id]) r->map[v->id] = read_back(r, v);
    }
    return true;
}

static void note_depth(ir_inst *inst, void *deepest_yet) {
    if (ir_region_count(inst)) *(uint32_t *)deepest_yet = MAX(*(uint32_t *)deepest_yet, inst->regions[0]->depth);
}

static void hoist_from(hoister *h, ir_func *func) {
    arena *a = h->module->arena;
    uint32_t count = func->value_count, nesting = 0;
    ir_walk(func->body, note_depth, &nesting);
    h->stays = (spread){NEW_ARRAY(a, uint8_t, count), NEW_ARRAY(a, uint8_t, h->module->vars.count), true, stays_anyway};
    h->depths = NEW_ARRAY(a, uint32_t, count);
    h->entangled = NEW_ARRAY(a, bool, count);
    h->needed = NEW_ARRAY(a, bool, count);
    h->counts = NEW_ARRAY(a, bool, count);
    h->built = NEW_ARRAY(a, ir_value *, count);
    h->words = NEW_ARRAY(a, uint32_t, count);
    h->rows = NEW_ARRAY(a, ir_value *, nesting + 1);

    mark_params(h, func->body);
    ir_walk(func->body, mark_unmovable, h);
    /* Until the last pass, a function that a prologue called could still change under it. */
    h->unmovable[func->id] = !h->scalars || ir_find(func->body, is_unmovable, h);
    spread_marks(&h->stays, func);
    for (uint32_t i = 0; i < func->body->param_count; i++) h->depths[func->body->params[i].id] = STAYS;
    find_depths(h, func->body, 0);
    find_needed(h, func->body);
    need(h, func->body->yields, func->body->yield_count);
    ir_rewrite(h->module, func, hoist_inst, h);
}

void pass_hoist(ir_module *m, bool scalars) {
    hoister h = {.module = m, .scalars = scalars, .block = NEW(m->arena, ir_resource)};
    h.block->name = "uniforms";
    h.unmovable = NEW_ARRAY(m->arena, bool, m->func_count);
    ir_func_list funcs = pass_functions(m);
    uint32_t words = m->uniform_words;
    ir_value *params = ir_begin(&h.prologue, m, ir_func_new(m, "prologue"), (ir_type[]){IR_I32, IR_I32}, 2);
    h.prologue.hoist = true;
    for (size_t i = 0; i < funcs.count; i++) hoist_from(&h, funcs.items[i]);
    ir_finish(&h.prologue, &params, 0);
    if (m->uniform_words == words) return;
    PUSH(m->arena, m->prologues, h.prologue.func);
    pass_remove_dead(m);
}
