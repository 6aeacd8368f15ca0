/* Replaces BOUNDS by interval arithmetic on all that lies between it and its SPANs.
 *
 * Each instruction that depends on a span is copied as it is, and then again as ranges; whichever is unused dies. An
 * IF or LOOP that holds a BOUNDS is the code that asks, and stays single: what it carries or yields is a point. An
 * array that is written between a span and its bounds has no bounds. */
#include <math.h>

#include "pass/blend.h"
#include "pass/pass.h"
#include "pass/range.h"
#include "pass/spread.h"

/* After this many trips at which a loop may have ended, its results are unbounded. */
enum { MOST_UNDECIDED_TRIPS = 300 };

typedef struct bounder {
    spread ranging;
    bool *unbounded_vars;
    range *ranges; /* by old id; without `low`, the value's copy is a point */
    const blend **blends;
} bounder;

static bool is_ranging(const bounder *d, const ir_value *v) { return d->ranging.values[v->id]; }

static range range_of(ir_rewriter *r, const ir_value *v) {
    const bounder *d = r->data;
    return d->ranges[v->id].low ? d->ranges[v->id] : range_point(ir_mapped(r, v));
}

/* --- Conditions narrow what they compare --- */

typedef struct narrowing {
    const ir_value *values[2];
    range before[2];
} narrowing;

static narrowing narrow(ir_rewriter *r, const ir_value *condition, bool truth) {
    bounder *d = r->data;
    if (ir_is_op(condition, IR_NOT)) return narrow(r, condition->def->args[0], !truth);
    if (!ir_is_op(condition, IR_FLT) && !ir_is_op(condition, IR_FLE)) return (narrowing){0};
    const ir_value *less = condition->def->args[!truth], *more = condition->def->args[truth];
    narrowing n = {{less, more}, {d->ranges[less->id], d->ranges[more->id]}};
    range x = range_of(r, less), y = range_of(r, more);
    if (n.before[0].low) d->ranges[less->id].high = IR(r->b, MIN, x.high, y.high);
    if (n.before[1].low) d->ranges[more->id].low = IR(r->b, MAX, x.low, y.low);
    return n;
}

static void restore(ir_rewriter *r, narrowing n) {
    for (int i = 0; i < 2 && n.values[i]; i++) ((bounder *)r->data)->ranges[n.values[i]->id] = n.before[i];
}

static range range_where(ir_rewriter *r, const ir_value *v, const ir_value *condition, bool truth) {
    narrowing n = narrow(r, condition, truth);
    range x = range_of(r, v);
    restore(r, n);
    return x;
}

/* --- Instructions without regions --- */

static range bound_blend(ir_rewriter *r, const blend *smooth) {
    range x = range_of(r, smooth->operands[0]), y = range_of(r, smooth->operands[1]);
    ir_value *ends[2];
    for (int high = 0; high < 2; high++) {
        ir_value *end = blend_apply(r, smooth, smooth->rises[0] == high ? x.high : x.low,
                                    smooth->rises[1] == high ? y.high : y.low);
        end = IR(r->b, FMA, IR(r->b, ABS, end), ir_float(r->b, high ? 1e-6F : -1e-6F), end);
        /* An infinite operand makes a blend NaN. */
        ends[high] = x.wild || y.wild
                         ? IR(r->b, SELECT, IR(r->b, FEQ, end, end), end, ir_float(r->b, high ? INFINITY : -INFINITY))
                         : end;
    }
    return (range){ends[0], ends[1], x.wild || y.wild};
}

static range table_range(ir_builder *b, const ir_table *table) {
    if (table->type == IR_BOOL) return range_whole(b, IR_BOOL);
    ir_word ends[2] = {table->words[0], table->words[0]};
    for (uint32_t i = 1; i < table->length; i++) {
        ends[0] = ir_eval(table->type == IR_F32 ? IR_MIN : IR_IMIN, (ir_word[]){ends[0], table->words[i]});
        ends[1] = ir_eval(table->type == IR_F32 ? IR_MAX : IR_IMAX, (ir_word[]){ends[1], table->words[i]});
    }
    return (range){ir_const(b, table->type, ends[0]), ir_const(b, table->type, ends[1]), false};
}

/* What is read at an index that ranges is known only where that is one value. */
static range bound_read(ir_rewriter *r, const ir_inst *inst, range index) {
    const bounder *d = r->data;
    range any = inst->op == IR_TABLE ? table_range(r->b, inst->table) : range_whole(r->b, inst->results->type);
    bool readable = inst->op == IR_GET ? !d->ranging.vars[inst->var->id]
                                       : inst->op != IR_DDX && inst->op != IR_DDY && ir_is_pure(inst);
    if (!readable) return any;
    return range_choose(r->b, IR(r->b, IEQ, index.low, index.high), range_point(ir_emit(r->b, inst, &index.low, 1)),
                        any);
}

static range bound_plain(ir_rewriter *r, const ir_inst *inst) {
    const bounder *d = r->data;
    range x[IR_MAX_OPERANDS] = {0};
    for (uint32_t i = 0; i < inst->arg_count; i++) x[i] = range_of(r, inst->args[i]);
    if (inst->op == IR_SPAN) return (range){x[0].low, x[1].high, x[0].wild || x[1].wild};
    if (!ir_is_arithmetic(inst->op)) return bound_read(r, inst, x[0]);
    if (d->blends[inst->results->id]) return bound_blend(r, d->blends[inst->results->id]);
    for (int i = 1; i < 3 && inst->op == IR_SELECT; i++) x[i] = range_where(r, inst->args[i], inst->args[0], i == 1);
    return range_apply(r->b, inst->op, x);
}

/* --- Control flow: a list of values has two entries for each that ranges. --- */

typedef LIST(ir_value *) value_list;

static void push_range(ir_builder *b, value_list *list, range x, bool ranging) {
    PUSH(b->module->arena, *list, x.low);
    if (ranging) PUSH(b->module->arena, *list, x.high);
}

static range take_range(ir_value **values, bool ranging) {
    range x = {*values, *values + ranging, ranging};
    *values += 1 + ranging;
    return x;
}

static void push_ranges(ir_rewriter *r, value_list *list, ir_value *const *sources, const ir_value *targets,
                        uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        push_range(r->b, list, range_of(r, sources[i]), is_ranging(r->data, &targets[i]));
}

static void take_ranges(ir_rewriter *r, ir_value **values, const ir_value *targets, uint32_t count) {
    bounder *d = r->data;
    for (uint32_t i = 0; i < count; i++) {
        range x = take_range(values, is_ranging(d, &targets[i]));
        if (is_ranging(d, &targets[i])) d->ranges[targets[i].id] = x;
        else r->map[targets[i].id] = x.low;
    }
}

static void bound_inst(ir_rewriter *r, const ir_inst *inst);

static value_list bound_arm(ir_rewriter *r, const ir_inst *inst, bool truth) {
    narrowing n = narrow(r, inst->args[0], truth);
    IR_EACH (inner, inst->regions[!truth]) bound_inst(r, inner);
    value_list yields = {0};
    push_ranges(r, &yields, inst->regions[!truth]->yields, inst->results, inst->result_count);
    restore(r, n);
    return yields;
}

static void bound_if(ir_rewriter *r, const ir_inst *inst) {
    bounder *d = r->data;
    ir_builder *b = r->b;
    range condition = range_of(r, inst->args[0]);
    if (!is_ranging(d, inst->args[0])) {
        ir_if(b, condition.low);
        value_list yields = bound_arm(r, inst, true);
        ir_else(b, yields.items, (uint32_t)yields.count);
        ir_value *results = ir_end_if(b, bound_arm(r, inst, false).items, (uint32_t)yields.count);
        take_ranges(r, &results, inst->results, inst->result_count);
        return;
    }
    ir_value *arms[2];
    for (int arm = 0; arm < 2; arm++) {
        ir_if(b, arm ? IR(b, NOT, condition.low) : condition.high);
        value_list yields = bound_arm(r, inst, !arm);
        ir_else(b, yields.items, (uint32_t)yields.count);
        for (size_t i = 0; i < yields.count; i++) yields.items[i] = ir_const(b, yields.items[i]->type, (ir_word){0});
        arms[arm] = ir_end_if(b, yields.items, (uint32_t)yields.count);
    }
    for (uint32_t i = 0; i < inst->result_count; i++) {
        range first = take_range(&arms[0], true);
        d->ranges[inst->results[i].id] = range_select(b, condition, first, take_range(&arms[1], true));
    }
}

/* What a loop has come to, if some exits have been possible and none certain. */
typedef struct undecided {
    ir_value *exits; /* how many */
    range *results;
} undecided;

static void bound_exit(ir_rewriter *r, const ir_inst *exit, const ir_inst *loop, undecided *so_far) {
    ir_builder *b = r->b;
    range condition = range_of(r, exit->args[0]);
    ir_value *any_yet = so_far->exits ? IR(b, ILT, ir_int(b, 0), so_far->exits) : ir_bool(b, false);
    value_list results = {0};
    for (uint32_t i = 0; i < loop->result_count; i++) {
        range x = range_where(r, exit->args[1 + i], exit->args[0], true);
        if (so_far->exits) {
            x = range_choose(b, any_yet, range_hull(b, x, so_far->results[i]), x);
            so_far->results[i] = range_choose(b, condition.high, x, so_far->results[i]);
        }
        push_range(b, &results, x, is_ranging(r->data, &loop->results[i]));
    }
    ir_exit_if(b, condition.low, results.items, (uint32_t)results.count);
    if (so_far->exits)
        so_far->exits = IR(b, IADD, so_far->exits, IR(b, SELECT, condition.high, ir_int(b, 1), ir_int(b, 0)));
}

static void push_undecided(ir_builder *b, value_list *list, const undecided *so_far, uint32_t count) {
    if (!so_far->exits) return;
    for (uint32_t i = 0; i < count; i++) push_range(b, list, so_far->results[i], true);
    PUSH(b->module->arena, *list, so_far->exits);
}

static void bound_loop(ir_rewriter *r, const ir_inst *loop) {
    ir_builder *b = r->b;
    const ir_region *body = loop->regions[0];
    undecided so_far = {.results = NEW_ARRAY(b->module->arena, range, loop->result_count)};
    IR_EACH (inst, body)
        if (inst->op == IR_EXIT_IF && is_ranging(r->data, inst->args[0])) so_far.exits = ir_int(b, 0);
    value_list carried = {0}, unbounded = {0};
    for (uint32_t i = 0; i < loop->result_count; i++) {
        so_far.results[i] = range_whole(b, loop->results[i].type);
        push_range(b, &unbounded, so_far.results[i], true);
    }
    push_ranges(r, &carried, loop->args, body->params, body->param_count);
    push_undecided(b, &carried, &so_far, loop->result_count);

    ir_value *params = ir_loop(b, carried.items, (uint32_t)carried.count);
    take_ranges(r, &params, body->params, body->param_count);
    if (so_far.exits) {
        for (uint32_t i = 0; i < loop->result_count; i++) so_far.results[i] = take_range(&params, true);
        so_far.exits = params;
        ir_exit_if(b, IR(b, ILT, ir_int(b, MOST_UNDECIDED_TRIPS), params), unbounded.items, (uint32_t)unbounded.count);
    }
    IR_EACH (inst, body) {
        if (inst->op == IR_EXIT_IF) bound_exit(r, inst, loop, &so_far);
        else bound_inst(r, inst);
    }
    carried.count = 0;
    push_ranges(r, &carried, body->yields, body->params, body->param_count);
    push_undecided(b, &carried, &so_far, loop->result_count);
    ir_value *results = ir_end_loop(b, carried.items);
    take_ranges(r, &results, loop->results, loop->result_count);
}

/* The second copy of an instruction, which changes no memory. */
static void bound_inst(ir_rewriter *r, const ir_inst *inst) {
    bounder *d = r->data;
    if (inst->op == IR_IF) bound_if(r, inst);
    else if (inst->op == IR_LOOP) bound_loop(r, inst);
    else if (inst->result_count && is_ranging(d, inst->results)) d->ranges[inst->results->id] = bound_plain(r, inst);
    else if (inst->result_count) ir_copy_inst(r, inst);
}

/* --- The function --- */

static bool asks(const ir_inst *inst) {
    for (uint32_t i = 0; i < ir_region_count(inst); i++)
        if (ir_find_op(inst->regions[i], IR_BOUNDS)) return true;
    return false;
}

static bool copy_as_points(ir_rewriter *r, const ir_inst *inst) {
    if (inst->op == IR_SPAN) r->map[inst->results->id] = ir_mapped(r, inst->args[0]);
    return inst->op == IR_SPAN;
}

static bool copy_twice(ir_rewriter *r, const ir_inst *inst) {
    const bounder *d = r->data;
    if (inst->op == IR_BOUNDS) {
        range x = range_of(r, inst->args[0]);
        ir_map_list(r, inst->results, (ir_value *[]){x.low, x.high}, 2);
        return true;
    }
    if (inst->op == IR_EXIT_IF || asks(inst)) return false;
    r->hook = copy_as_points;
    if (!copy_as_points(r, inst)) ir_copy_inst(r, inst);
    r->hook = copy_twice;
    if (inst->result_count && spread_within(&d->ranging, inst)) bound_inst(r, inst);
    return true;
}

static uint8_t stop_at_bounds(const ir_inst *inst, uint8_t marks) { return inst->op == IR_BOUNDS ? 0 : marks; }

static void mark_source(ir_inst *inst, void *data) {
    bounder *d = data;
    if (inst->op == IR_SPAN) d->ranging.values[inst->results->id] = 1;
    if (ir_uses_var(inst) && d->unbounded_vars[inst->var->id]) d->ranging.vars[inst->var->id] = 1;
}

typedef struct write_search {
    bounder *d;
    bool news;
} write_search;

static void note_write(ir_inst *inst, void *data) {
    write_search *s = data;
    if (inst->op == IR_CALL) ir_walk(inst->callee->body, note_write, s);
    if (!ir_uses_var(inst) || inst->op == IR_GET || s->d->unbounded_vars[inst->var->id]) return;
    s->d->unbounded_vars[inst->var->id] = s->news = true;
}

static void note_writes_under_ranges(ir_inst *inst, void *data) {
    write_search *s = data;
    if (!ir_region_count(inst) || asks(inst) || !spread_within(&s->d->ranging, inst)) return;
    for (uint32_t i = 0; i < ir_region_count(inst); i++) ir_walk(inst->regions[i], note_write, s);
}

bool pass_intervals(ir_module *m) {
    bool any = false;
    for (size_t k = 0; k < m->kernels.count; k++) {
        ir_func *kernel = m->kernels.items[k];
        if (!ir_find_op(kernel->body, IR_SPAN) && !ir_find_op(kernel->body, IR_BOUNDS)) continue;
        bounder d = {.ranging = {.control = true, .rule = stop_at_bounds},
                     .unbounded_vars = NEW_ARRAY(m->arena, bool, m->vars.count)};
        for (write_search s = {&d, true}; s.news;) {
            spread_through_calls(&d.ranging, m, kernel, mark_source, &d);
            s.news = false;
            ir_walk(kernel->body, note_writes_under_ranges, &s);
        }
        d.ranges = NEW_ARRAY(m->arena, range, kernel->value_count);
        d.blends = blend_find_all(m->arena, kernel, d.ranging.values);
        ir_rewrite(m, kernel, copy_twice, &d);
        any = true;
    }
    return any;
}
