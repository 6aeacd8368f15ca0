/* Turns variables into SSA values.
 *
 * Each entry of a promoted variable is a slot, and the copy keeps every slot's present value. An IF yields the slots
 * that it may write, a LOOP carries them, and a function takes and returns the slots of the globals that it touches.
 * That is more than is needed: pass_remove_dead() drops the rest. */
#include "pass/pass.h"

enum {
    MOST_CHOICES = 8,      /* an index that can take more values than this is not worth a chain of selects */
    MOST_SHARED_SLOTS = 96 /* a larger global stays in memory while several functions use it */
};

typedef LIST(uint32_t) slot_list;

typedef struct var_use {
    const ir_func *user;
    const ir_inst *first;
    bool shared, stays;
    uint32_t first_slot;
} var_use;

typedef struct func_slots {
    slot_list passed, returned; /* the globals' slots that it reads or writes, and those that it writes */
} func_slots;

typedef struct promoter {
    ir_module *module;
    const ir_func *func;
    var_use *vars;
    func_slots *funcs;
    LIST(const ir_var *) slot_vars;
    ir_value **values; /* by slot; NULL is zero */
    uint32_t *marks, mark;
    slot_list found;
} promoter;

/* The values low, low + step ... high that an index can take. The front end clamps every index. */
typedef struct choices {
    int64_t low, high, step;
} choices;

static int64_t gcd(int64_t a, int64_t b) { return b ? gcd(b, a % b) : a; }

static choices choices_of(const ir_value *v, int depth) {
    const choices any = {INT32_MIN, INT32_MAX, 1};
    if (ir_is_const(v)) return (choices){v->def->bits.i, v->def->bits.i, 0};
    ir_op op = v->def && depth ? v->def->op : IR_CALL;
    if (op != IR_IADD && op != IR_IMUL && op != IR_IMIN && op != IR_IMAX) return any;
    choices x = choices_of(v->def->args[0], depth - 1), y = choices_of(v->def->args[1], depth - 1), c = any;
    if (op == IR_IMIN) c = (choices){MIN(x.low, y.low), MIN(x.high, y.high), 1};
    if (op == IR_IMAX) c = (choices){MAX(x.low, y.low), MAX(x.high, y.high), 1};
    if (op == IR_IADD) c = (choices){x.low + y.low, x.high + y.high, gcd(x.step, y.step)};
    if (op == IR_IMUL && y.step == 0 && y.low > 0) c = (choices){x.low * y.low, x.high * y.low, x.step * y.low};
    return c.low < INT32_MIN || c.high > INT32_MAX ? any : c;
}

/* The entries that an access can touch. */
static choices entries_of(const ir_inst *inst) {
    choices all = {0, inst->var->length - 1, 1};
    if (inst->op == IR_CLEAR) return all;
    choices c = choices_of(inst->args[0], 8);
    return c.low < 0 || c.high > all.high ? all : (choices){c.low, c.high, MAX(c.step, 1)};
}

static void survey(ir_inst *inst, void *data) {
    promoter *p = data;
    if (!ir_uses_var(inst)) return;
    var_use *use = &p->vars[inst->var->id];
    if (!use->first) use->first = inst;
    use->shared |= use->user && use->user != p->func;
    use->user = p->func;
    choices c = entries_of(inst);
    if (inst->op != IR_CLEAR && (c.high - c.low) / c.step >= MOST_CHOICES) use->stays = true;
    if (use->shared && inst->var->length > MOST_SHARED_SLOTS) use->stays = true;
}

/* --- Which slots a piece of code touches --- */

static void note_slot(promoter *p, uint32_t slot) {
    if (p->marks[slot] == p->mark) return;
    p->marks[slot] = p->mark;
    PUSH(p->module->arena, p->found, slot);
}

static void note_access(promoter *p, const ir_inst *inst, bool reads_too) {
    if (inst->op == IR_CALL) {
        const func_slots *callee = &p->funcs[inst->callee->id];
        const slot_list *slots = reads_too ? &callee->passed : &callee->returned;
        for (size_t i = 0; i < slots->count; i++) note_slot(p, slots->items[i]);
    }
    if (!ir_uses_var(inst) || p->vars[inst->var->id].stays || (inst->op == IR_GET && !reads_too)) return;
    choices c = entries_of(inst);
    for (int64_t i = c.low; i <= c.high; i += c.step) note_slot(p, p->vars[inst->var->id].first_slot + (uint32_t)i);
}

static void note_write(ir_inst *inst, void *data) { note_access(data, inst, false); }
static void note_use(ir_inst *inst, void *data) { note_access(data, inst, true); }

static slot_list find_slots(promoter *p, ir_region *const *regions, uint32_t count, void (*note)(ir_inst *, void *)) {
    p->mark++;
    p->found = (slot_list){0};
    for (uint32_t i = 0; i < count; i++) ir_walk(regions[i], note, p);
    return p->found;
}

static slot_list globals_among(const promoter *p, slot_list slots) {
    size_t kept = 0;
    for (size_t i = 0; i < slots.count; i++)
        if (!p->slot_vars.items[slots.items[i]]->local) slots.items[kept++] = slots.items[i];
    slots.count = kept;
    return slots;
}

/* --- The copy --- */

static ir_value *slot_value(ir_rewriter *r, uint32_t slot) {
    const promoter *p = r->data;
    return p->values[slot] ? p->values[slot] : ir_const(r->b, p->slot_vars.items[slot]->type, (ir_word){0});
}

/* `values`, followed by the present values of `slots`. */
static ir_value **with_slots(ir_rewriter *r, ir_value *const *values, uint32_t count, slot_list slots) {
    ir_value **all = NEW_ARRAY(r->b->module->arena, ir_value *, count + slots.count);
    for (uint32_t i = 0; i < count; i++) all[i] = values[i];
    for (size_t i = 0; i < slots.count; i++) all[count + i] = slot_value(r, slots.items[i]);
    return all;
}

/* The reverse: maps `count` old values, and gives the new ones after them to `slots`. */
static void take_slots(ir_rewriter *r, const ir_value *old, uint32_t count, ir_value *values, slot_list slots) {
    promoter *p = r->data;
    ir_map(r, old, values, count);
    for (size_t i = 0; i < slots.count; i++) p->values[slots.items[i]] = &values[count + i];
}

static void copy_access(ir_rewriter *r, const ir_inst *inst) {
    promoter *p = r->data;
    ir_builder *b = r->b;
    choices c = entries_of(inst);
    ir_value *read = NULL;
    for (int64_t i = c.low; i <= c.high; i += c.step) {
        uint32_t slot = p->vars[inst->var->id].first_slot + (uint32_t)i;
        if (inst->op == IR_CLEAR) {
            p->values[slot] = NULL;
            continue;
        }
        ir_value *here =
            c.low == c.high ? ir_bool(b, true) : IR(b, IEQ, ir_mapped(r, inst->args[0]), ir_int(b, (int32_t)i));
        ir_value *held = slot_value(r, slot);
        if (inst->op == IR_SET) p->values[slot] = IR(b, SELECT, here, ir_mapped(r, inst->args[1]), held);
        else read = read ? IR(b, SELECT, here, held, read) : held;
    }
    ir_map(r, inst->results, read, inst->result_count);
}

static void copy_if(ir_rewriter *r, const ir_inst *inst) {
    promoter *p = r->data;
    slot_list slots = find_slots(p, inst->regions, 2, note_write);
    uint32_t own = inst->result_count, count = own + (uint32_t)slots.count;
    ir_value **before = with_slots(r, NULL, 0, slots);
    ir_if(r->b, ir_mapped(r, inst->args[0]));
    ir_else(r->b, with_slots(r, ir_copy_region(r, inst->regions[0]), own, slots), count);
    for (size_t i = 0; i < slots.count; i++) p->values[slots.items[i]] = before[i];
    ir_value *results = ir_end_if(r->b, with_slots(r, ir_copy_region(r, inst->regions[1]), own, slots), count);
    take_slots(r, inst->results, own, results, slots);
}

static bool promote_inst(ir_rewriter *r, const ir_inst *inst);

static void copy_loop(ir_rewriter *r, const ir_inst *loop) {
    const ir_region *body = loop->regions[0];
    slot_list slots = find_slots(r->data, loop->regions, 1, note_write);
    uint32_t own = loop->arg_count, more = (uint32_t)slots.count;
    ir_value **initial = with_slots(r, ir_mapped_all(r, loop->args, own), own, slots);
    take_slots(r, body->params, own, ir_loop(r->b, initial, own + more), slots);
    bool exits = false;
    IR_EACH (inst, body) {
        r->b->loc = inst->loc;
        if (inst->op == IR_EXIT_IF) {
            ir_value **args = with_slots(r, ir_mapped_all(r, inst->args, inst->arg_count), inst->arg_count, slots);
            ir_exit_if(r->b, args[0], args + 1, inst->arg_count - 1 + more);
            exits = true;
        } else if (!promote_inst(r, inst)) {
            ir_copy_inst(r, inst);
        }
    }
    if (!exits) ir_exit_if(r->b, ir_bool(r->b, false), with_slots(r, NULL, 0, slots), more);
    ir_value *results = ir_end_loop(r->b, with_slots(r, ir_mapped_all(r, body->yields, own), own, slots));
    take_slots(r, loop->results, loop->result_count, results, slots);
}

static bool promote_inst(ir_rewriter *r, const ir_inst *inst) {
    promoter *p = r->data;
    if (inst->op == IR_IF) {
        copy_if(r, inst);
    } else if (inst->op == IR_LOOP) {
        copy_loop(r, inst);
    } else if (inst->op == IR_CALL) {
        const func_slots *callee = &p->funcs[inst->callee->id];
        ir_value **args = with_slots(r, ir_mapped_all(r, inst->args, inst->arg_count), inst->arg_count, callee->passed);
        take_slots(r, inst->results, inst->result_count, ir_call(r->b, inst->callee, args), callee->returned);
    } else if (ir_uses_var(inst) && !p->vars[inst->var->id].stays) {
        copy_access(r, inst);
    } else {
        return false;
    }
    return true;
}

/* A local that stays is cleared by its function's own code from now on, so that inlining need not know of it. */
static void clear_staying_locals(ir_rewriter *r, const ir_region *body) {
    const promoter *p = r->data;
    for (size_t i = 0; i < p->module->vars.count; i++) {
        ir_var *var = p->module->vars.items[i];
        if (!var->local || !p->vars[i].stays || p->vars[i].user != p->func) continue;
        bool clears_itself = false;
        IR_EACH (inst, body) clears_itself |= inst == p->vars[i].first && inst->op == IR_CLEAR;
        if (!clears_itself) ir_clear(r->b, var);
        var->local = false;
        var->cleared = true;
    }
}

static bool is_kernel(const ir_module *m, const ir_func *func) {
    for (size_t i = 0; i < m->kernels.count; i++)
        if (m->kernels.items[i] == func) return true;
    return false;
}

static void promote_function(promoter *p, ir_func *func) {
    p->func = func;
    func_slots *slots = &p->funcs[func->id];
    slot_list used = find_slots(p, &func->body, 1, note_use);
    for (size_t i = 0; i < used.count; i++) p->values[used.items[i]] = NULL;
    if (!is_kernel(p->module, func)) {
        slots->passed = globals_among(p, used);
        slots->returned = globals_among(p, find_slots(p, &func->body, 1, note_write));
    }
    ir_type *types = NEW_ARRAY(p->module->arena, ir_type, slots->passed.count);
    for (size_t i = 0; i < slots->passed.count; i++) types[i] = p->slot_vars.items[slots->passed.items[i]]->type;

    ir_rewriter r = {.hook = promote_inst, .data = p};
    const ir_region *old = ir_restart(&r, p->module, func, types, (uint32_t)slots->passed.count);
    take_slots(&r, old->params, old->param_count, func->body->params, slots->passed);
    clear_staying_locals(&r, old);
    ir_value **results = with_slots(&r, ir_copy_region(&r, old), old->yield_count, slots->returned);
    ir_finish(r.b, results, old->yield_count + (uint32_t)slots->returned.count);
}

void pass_promote(ir_module *m) {
    arena *a = m->arena;
    promoter p = {
        .module = m, .vars = NEW_ARRAY(a, var_use, m->vars.count), .funcs = NEW_ARRAY(a, func_slots, m->func_count)};
    ir_func_list funcs = pass_functions(m);
    for (size_t i = 0; i < funcs.count; i++) {
        p.func = funcs.items[i];
        ir_walk(p.func->body, survey, &p);
    }

    bool any_local = false;
    for (size_t i = 0; i < m->vars.count; i++) {
        if (!p.vars[i].user) continue;
        const ir_var *var = m->vars.items[i];
        any_local |= var->local;
        p.vars[i].first_slot = (uint32_t)p.slot_vars.count;
        for (uint32_t entry = 0; entry < var->length && !p.vars[i].stays; entry++) PUSH(a, p.slot_vars, var);
    }
    if (!p.slot_vars.count && !any_local) return;

    p.values = NEW_ARRAY(a, ir_value *, p.slot_vars.count);
    p.marks = NEW_ARRAY(a, uint32_t, p.slot_vars.count);
    for (size_t i = 0; i < funcs.count; i++) promote_function(&p, funcs.items[i]);
}
