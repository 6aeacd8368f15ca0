/* What can be told of a loop without running it. */
#include "pass/loops.h"

/* Counters are short expressions, and a value that is only passed on goes through few choices. */
enum { DEEPEST = 6, MOST_PASSED = 64 };

typedef struct known {
    bool is;
    ir_word word;
} known;

typedef struct counter {
    const ir_region *body;
    ir_value *const *map;
    known *params;
} counter;

static known evaluate(counter *c, const ir_value *v, int depth) {
    if (v->region == c->body && !v->def) return c->params[v - c->body->params];
    if (v->region != c->body && c->map && c->map[v->id]) v = c->map[v->id];
    if (ir_is_const(v)) return (known){true, v->def->bits};
    if (v->region != c->body || !ir_is_arithmetic(v->def->op) || depth == DEEPEST) return (known){0};

    const ir_inst *inst = v->def;
    ir_word args[IR_MAX_OPERANDS] = {0};
    bool all = true, logic = inst->op == IR_AND || inst->op == IR_OR;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        known arg = evaluate(c, inst->args[i], depth + 1);
        if (logic ? arg.is && arg.word.u == (inst->op == IR_OR) : !arg.is) return arg;
        all &= arg.is;
        args[i] = arg.word;
    }
    return all ? (known){true, ir_eval(inst->op, args)} : (known){0};
}

/* Whether known values alone could ever give a condition this truth. */
static bool can_be(counter *c, const ir_value *v, bool truth, int depth) {
    bool is_own = v->region == c->body && depth < DEEPEST;
    if (is_own && ir_is_op(v, IR_NOT)) return can_be(c, v->def->args[0], !truth, depth + 1);
    if (!is_own || !(ir_is_op(v, IR_AND) || ir_is_op(v, IR_OR))) return evaluate(c, v, depth).is;
    bool left = can_be(c, v->def->args[0], truth, depth + 1), right = can_be(c, v->def->args[1], truth, depth + 1);
    return ir_is_op(v, IR_AND) == truth ? left && right : left || right;
}

trip_count loop_count_trips(arena *a, const ir_inst *loop, ir_value *const *map, uint32_t limit) {
    const ir_region *body = loop->regions[0];
    counter c = {.body = body, .map = map, .params = NEW_ARRAY(a, known, body->param_count)};
    known *next = NEW_ARRAY(a, known, body->param_count);
    for (uint32_t i = 0; i < body->param_count; i++) c.params[i] = evaluate(&c, loop->args[i], 0);
    LIST(const ir_value *) conditions = {0};
    IR_EACH (inst, body)
        if (inst->op == IR_EXIT_IF) PUSH(a, conditions, inst->args[0]);

    trip_count count = {0};
    for (bool changing = true; changing && count.trips <= limit; count.trips++) {
        for (size_t i = 0; i < conditions.count; i++) {
            known leaves = evaluate(&c, conditions.items[i], 0);
            count.known = leaves.is && leaves.word.u;
            if (count.known) return count;
            count.may_leave |= !leaves.is;
        }
        bool may_end = count.trips != 1;
        for (size_t i = 0; !may_end && i < conditions.count; i++) may_end = can_be(&c, conditions.items[i], true, 0);
        changing = false;
        for (uint32_t i = 0; i < body->param_count; i++) {
            next[i] = c.params[i].is ? evaluate(&c, body->yields[i], 0) : (known){0};
            changing |= next[i].is && next[i].word.u != c.params[i].word.u && may_end;
        }
        known *swap = c.params;
        c.params = next;
        next = swap;
    }
    return count;
}

static bool stands_still(const ir_region *body, const ir_value *v, int depth) {
    if (v->region != body) return true;
    if (!v->def) return body->yields[v - body->params] == v;
    if (!ir_is_arithmetic(v->def->op) || depth == DEEPEST) return false;
    for (uint32_t i = 0; i < v->def->arg_count; i++)
        if (!stands_still(body, v->def->args[i], depth + 1)) return false;
    return true;
}

bool loop_is_stuck(const ir_inst *loop) {
    IR_EACH (inst, loop->regions[0]) {
        if (inst->op != IR_EXIT_IF) continue;
        const ir_value *condition = inst->args[0];
        if (ir_is_const(condition) ? condition->def->bits.u : !stands_still(loop->regions[0], condition, 0))
            return false;
    }
    return true;
}

typedef struct web {
    const ir_value *initial, *seen[MOST_PASSED];
    uint32_t count;
} web;

/* A value met twice counts as kept: if nothing else fails, that holds by induction over the trips. */
static bool is_kept(web *w, const ir_value *v) {
    if (v == w->initial) return true;
    for (uint32_t i = 0; i < w->count; i++)
        if (w->seen[i] == v) return true;
    if (w->count == MOST_PASSED) return false;
    w->seen[w->count++] = v;

    const ir_inst *def = v->def, *owner = v->region->owner;
    if (!def) {
        ptrdiff_t i = v - v->region->params;
        return owner && is_kept(w, owner->args[i]) && is_kept(w, v->region->yields[i]);
    }
    ptrdiff_t i = v - def->results;
    if (def->op == IR_SELECT) return is_kept(w, def->args[1]) && is_kept(w, def->args[2]);
    if (def->op == IR_MIX || def->op == IR_MIN || def->op == IR_MAX)
        return is_kept(w, def->args[0]) && is_kept(w, def->args[1]);
    if (def->op == IR_IF) return is_kept(w, def->regions[0]->yields[i]) && is_kept(w, def->regions[1]->yields[i]);
    if (def->op != IR_LOOP) return false;
    IR_EACH (inst, def->regions[0])
        if (inst->op == IR_EXIT_IF && !is_kept(w, inst->args[1 + i])) return false;
    return true;
}

bool loop_keeps(const ir_inst *loop, uint32_t index) {
    web w = {.initial = loop->args[index]};
    return is_kept(&w, &loop->regions[0]->params[index]);
}
