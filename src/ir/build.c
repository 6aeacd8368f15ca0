/* Appends instructions and regions, merging each pure instruction with an equal one that is still visible. */
#include "ir/build.h"

#include <assert.h>
#include <string.h>

static arena *arena_of(const ir_builder *b) { return b->module->arena; }

static ir_value *new_values(ir_builder *b, ir_inst *def, ir_region *region, uint32_t count) {
    ir_value *values = NEW_ARRAY(arena_of(b), ir_value, count);
    for (uint32_t i = 0; i < count; i++) values[i] = (ir_value){def, region, b->func->value_count++, IR_F32, NULL};
    return values;
}

static ir_value **copy_values(ir_builder *b, ir_value *const *values, uint32_t count) {
    return arena_copy(arena_of(b), values, count, sizeof(ir_value *));
}

static ir_inst *new_inst(ir_builder *b, const ir_inst *like, ir_value *const *args, uint32_t arg_count) {
    ir_inst *inst = NEW(arena_of(b), ir_inst);
    inst->op = like->op;
    inst->regions[0] = like->regions[0]; /* whichever member of the union is in use */
    inst->loc = b->loc;
    inst->args = copy_values(b, args, arg_count);
    inst->arg_count = arg_count;
    return inst;
}

static void append(ir_region *region, ir_inst *inst) {
    if (region->last) region->last->next = inst;
    else region->first = inst;
    region->last = inst;
}

static ir_region *open_region(ir_builder *b, ir_inst *owner, uint32_t param_count) {
    ir_region *region = NEW(arena_of(b), ir_region);
    *region = (ir_region){.parent = b->region, .owner = owner, .param_count = param_count, .open = true};
    region->depth = b->region ? b->region->depth + 1 : 0;
    region->params = new_values(b, NULL, region, param_count);
    return b->region = region;
}

static ir_region *close_region(ir_builder *b, ir_value *const *yields, uint32_t count) {
    ir_region *region = b->region;
    region->yields = copy_values(b, yields, count);
    region->yield_count = count;
    region->open = false;
    b->region = region->parent;
    return region;
}

ir_func *ir_func_new(ir_module *m, const char *name) {
    ir_func *func = NEW(m->arena, ir_func);
    *func = (ir_func){.id = m->func_count++, .name = name};
    return func;
}

ir_func *ir_func_alias(ir_module *m, const ir_func *func) {
    ir_func *alias = arena_copy(m->arena, func, 1, sizeof *func);
    alias->id = m->func_count++;
    return alias;
}

ir_value **ir_list(arena *a, ir_value *values, uint32_t count) {
    ir_value **list = NEW_ARRAY(a, ir_value *, count);
    for (uint32_t i = 0; i < count; i++) list[i] = &values[i];
    return list;
}

ir_value *ir_begin(ir_builder *b, ir_module *m, ir_func *func, const ir_type *params, uint32_t count) {
    *b = (ir_builder){.module = m, .func = func};
    func->value_count = 0;
    func->body = open_region(b, NULL, count);
    for (uint32_t i = 0; i < count; i++) func->body->params[i].type = params[i];
    return func->body->params;
}

void ir_finish(ir_builder *b, ir_value *const *results, uint32_t count) {
    assert(b->region == b->func->body);
    b->func->pure = ir_region_is_pure(close_region(b, results, count));
}

/* --- Merging equal instructions --- */

typedef struct key {
    const ir_inst *like;
    ir_value *const *args;
    uint32_t arg_count;
    ir_type type; /* of the first result */
} key;

static uintptr_t reference_of(const ir_inst *inst) {
    if (inst->op == IR_CONST) return inst->bits.u;
    if (inst->op == IR_TABLE) return inst->table->id;
    if (inst->op == IR_LOAD) return inst->resource->id;
    return inst->op == IR_CALL ? inst->callee->id : 0;
}

static uint32_t hash_of(key k) {
    const uint64_t odd = 0x9E3779B97F4A7C15U;
    uint64_t hash = ((uint64_t)k.like->op << 32 | reference_of(k.like)) * odd;
    for (uint32_t i = 0; i < k.arg_count; i++) hash = ((hash ^ hash >> 29) + k.args[i]->id) * odd;
    return (uint32_t)(hash >> 32);
}

static bool matches(const ir_inst *inst, key k) {
    return inst->op == k.like->op && inst->arg_count == k.arg_count && inst->results->type == k.type &&
           reference_of(inst) == reference_of(k.like) &&
           (k.arg_count == 0 || memcmp(inst->args, k.args, k.arg_count * sizeof(ir_value *)) == 0);
}

static ir_inst **probe(const ir_builder *b, key k) {
    uint32_t mask = b->known.capacity - 1, at = hash_of(k) & mask;
    while (b->known.slots[at] && !matches(b->known.slots[at], k)) at = (at + 1) & mask;
    return &b->known.slots[at];
}

/* Where an instruction with this key is kept. What is there may belong to a region that has closed. Most are kept by
 * their newest operand, which is in the processor's cache as a large function's table is not. */
static ir_inst **find_slot(ir_builder *b, key k) {
    ir_value *newest = NULL;
    for (uint32_t i = 0; i < k.arg_count; i++)
        if (!newest || k.args[i]->id > newest->id) newest = k.args[i];
    if (newest && (!newest->merged || matches(newest->merged, k))) return &newest->merged;

    if (2 * b->known.count >= b->known.capacity) {
        ir_inst **old = b->known.slots;
        uint32_t old_capacity = b->known.capacity;
        b->known.capacity = old_capacity ? 4 * old_capacity : 64;
        b->known.slots = NEW_ARRAY(arena_of(b), ir_inst *, b->known.capacity);
        for (uint32_t i = 0; i < old_capacity; i++)
            if (old[i]) *probe(b, (key){old[i], old[i]->args, old[i]->arg_count, old[i]->results->type}) = old[i];
    }
    ir_inst **slot = probe(b, k);
    if (!*slot) b->known.count++;
    return slot;
}

ir_value *ir_const(ir_builder *b, ir_type type, ir_word bits) {
    ir_inst like = {.op = IR_CONST};
    like.bits = bits;
    ir_inst **slot = find_slot(b, (key){.like = &like, .type = type});
    if (!*slot) {
        ir_inst *inst = new_inst(b, &like, NULL, 0);
        inst->results = new_values(b, inst, b->func->body, inst->result_count = 1);
        inst->results->type = type;
        *slot = inst;
    }
    return (*slot)->results;
}

ir_value *ir_float(ir_builder *b, float value) { return ir_const(b, IR_F32, (ir_word){.f = value}); }
ir_value *ir_int(ir_builder *b, int32_t value) { return ir_const(b, IR_I32, (ir_word){.i = value}); }
ir_value *ir_bool(ir_builder *b, bool value) { return ir_const(b, IR_BOOL, (ir_word){.u = value}); }

/* --- Instructions without regions --- */

static ir_type result_type(const ir_inst *like, ir_value *const *args, uint32_t index) {
    if (like->op == IR_CALL) return like->callee->body->yields[index]->type;
    if (like->op == IR_SELECT) return args[1]->type;
    if (like->op == IR_UNIFORM) return like->results->type;
    if (like->op == IR_TABLE) return like->table->type;
    if (like->op == IR_GET) return like->var->type;
    char letter = ir_ops[like->op].results[index];
    return letter == 'f' ? IR_F32 : letter == 'i' ? IR_I32 : IR_BOOL;
}

/* The region just outside the outermost loop in which no operand changes. */
static ir_region *hoisted_place(const ir_builder *b, ir_value *const *args, uint32_t arg_count) {
    uint32_t depth = b->floor;
    for (uint32_t i = 0; i < arg_count; i++) depth = MAX(depth, args[i]->region->depth);
    ir_region *place = b->region;
    for (const ir_region *r = b->region; r->depth > depth; r = r->parent)
        if (r->owner->op == IR_LOOP) place = r->parent;
    return place;
}

static ir_value *fixed_uniform(ir_builder *b, ir_type type, uint32_t word) {
    for (size_t i = 0; i < b->module->uniforms.count; i++) {
        const ir_uniform *u = b->module->uniforms.items[i];
        if (u->fixed && word - u->offset < u->length) return ir_const(b, type, u->fixed[word - u->offset]);
    }
    return NULL;
}

static ir_value *fold(ir_builder *b, const ir_inst *like, ir_value *const *args) {
    ir_op op = like->op;
    if (ir_is_arithmetic(op)) return ir_fold(b, op, args);
    if (op == IR_SPAN && args[0] == args[1]) return args[0];
    if ((op != IR_UNIFORM && op != IR_TABLE && op != IR_DDX && op != IR_DDY) || !ir_is_const(args[0])) return NULL;
    uint32_t index = args[0]->def->bits.u;
    if (op == IR_UNIFORM) return fixed_uniform(b, like->results->type, index);
    if (op == IR_TABLE) return ir_const(b, like->table->type, like->table->words[MIN(index, like->table->length - 1)]);
    return ir_float(b, 0);
}

ir_value *ir_emit(ir_builder *b, const ir_inst *like, ir_value *const *args, uint32_t arg_count) {
    ir_op op = like->op;
    assert(op != IR_CONST && op != IR_IF && op != IR_LOOP && op != IR_EXIT_IF);
    ir_value *folded = fold(b, like, args);
    if (folded) return folded;

    uint32_t count = op == IR_CALL ? like->callee->body->yield_count : (uint32_t)strlen(ir_ops[op].results);
    ir_inst **slot = NULL;
    /* Two seeds of one point are different variables. */
    if (count && op != IR_SEED && ir_is_pure(like)) {
        slot = find_slot(b, (key){like, args, arg_count, result_type(like, args, 0)});
        if (*slot && (*slot)->results->region->open) return (*slot)->results;
    }

    /* A call may be costly or endless where it is not wanted, and a derivative needs its neighbours. */
    bool movable = slot && (ir_is_arithmetic(op) || op == IR_UNIFORM || op == IR_TABLE || op == IR_LOAD);
    ir_region *place = b->hoist && movable ? hoisted_place(b, args, arg_count) : b->region;
    ir_inst *inst = new_inst(b, like, args, arg_count);
    inst->results = new_values(b, inst, place, inst->result_count = count);
    for (uint32_t i = 0; i < count; i++) inst->results[i].type = result_type(like, args, i);
    append(place, inst);
    if (slot) *slot = inst;
    return inst->results;
}

ir_value *ir_apply(ir_builder *b, ir_op op, ir_value *const *args) {
    return ir_emit(b, &(ir_inst){.op = op}, args, (uint32_t)strlen(ir_ops[op].operands));
}

ir_value *ir_read_uniform(ir_builder *b, ir_type type, ir_value *word) {
    return ir_emit(b, &(ir_inst){.op = IR_UNIFORM, .results = &(ir_value){.type = type}}, &word, 1);
}

ir_value *ir_read_table(ir_builder *b, ir_table *table, ir_value *index) {
    return ir_emit(b, &(ir_inst){.op = IR_TABLE, .table = table}, &index, 1);
}

ir_value *ir_get(ir_builder *b, ir_var *var, ir_value *index) {
    return ir_emit(b, &(ir_inst){.op = IR_GET, .var = var}, &index, 1);
}

void ir_set(ir_builder *b, ir_var *var, ir_value *index, ir_value *value) {
    ir_emit(b, &(ir_inst){.op = IR_SET, .var = var}, (ir_value *[]){index, value}, 2);
}

void ir_clear(ir_builder *b, ir_var *var) {
    ir_emit(b, &(ir_inst){.op = IR_CLEAR, .var = var}, (ir_value *[3]){NULL}, 0);
}

ir_value *ir_load(ir_builder *b, ir_resource *resource, ir_value *index) {
    return ir_emit(b, &(ir_inst){.op = IR_LOAD, .resource = resource}, &index, 1);
}

void ir_store(ir_builder *b, ir_resource *resource, ir_value *index, ir_value *word) {
    ir_emit(b, &(ir_inst){.op = IR_STORE, .resource = resource}, (ir_value *[]){index, word}, 2);
}

ir_value *ir_atomic_add(ir_builder *b, ir_resource *resource, ir_value *index, ir_value *amount) {
    return ir_emit(b, &(ir_inst){.op = IR_ATOMIC_ADD, .resource = resource}, (ir_value *[]){index, amount}, 2);
}

ir_value *ir_call(ir_builder *b, ir_func *callee, ir_value *const *args) {
    return ir_emit(b, &(ir_inst){.op = IR_CALL, .callee = callee}, args, callee->body->param_count);
}

/* --- Control flow. An IF or LOOP joins its parent when it ends, so that hoisted code lands before it. --- */

static ir_value *end_construct(ir_builder *b, ir_inst *inst, ir_value *const *like, uint32_t count) {
    inst->results = new_values(b, inst, b->region, inst->result_count = count);
    for (uint32_t i = 0; i < count; i++) inst->results[i].type = like[i]->type;
    append(b->region, inst);
    return inst->results;
}

void ir_if(ir_builder *b, ir_value *condition) {
    ir_inst *inst = new_inst(b, &(ir_inst){.op = IR_IF}, &condition, 1);
    inst->regions[0] = open_region(b, inst, 0);
}

void ir_else(ir_builder *b, ir_value *const *yields, uint32_t count) {
    ir_inst *inst = close_region(b, yields, count)->owner;
    inst->regions[1] = open_region(b, inst, 0);
}

ir_value *ir_end_if(ir_builder *b, ir_value *const *yields, uint32_t count) {
    return end_construct(b, close_region(b, yields, count)->owner, yields, count);
}

ir_value *ir_loop(ir_builder *b, ir_value *const *initial, uint32_t count) {
    ir_inst *inst = new_inst(b, &(ir_inst){.op = IR_LOOP}, initial, count);
    ir_region *body = inst->regions[0] = open_region(b, inst, count);
    for (uint32_t i = 0; i < count; i++) body->params[i].type = initial[i]->type;
    return body->params;
}

void ir_exit_if(ir_builder *b, ir_value *condition, ir_value *const *results, uint32_t count) {
    assert(b->region->owner && b->region->owner->op == IR_LOOP);
    ir_inst *inst = new_inst(b, &(ir_inst){.op = IR_EXIT_IF}, NULL, 0);
    inst->args = NEW_ARRAY(arena_of(b), ir_value *, inst->arg_count = count + 1);
    inst->args[0] = condition;
    for (uint32_t i = 0; i < count; i++) inst->args[i + 1] = results[i];
    append(b->region, inst);
}

ir_value *ir_end_loop(ir_builder *b, ir_value *const *next) {
    ir_region *body = close_region(b, next, b->region->param_count);
    IR_EACH (inst, body)
        if (inst->op == IR_EXIT_IF) return end_construct(b, body->owner, inst->args + 1, inst->arg_count - 1);
    return end_construct(b, body->owner, NULL, 0);
}
