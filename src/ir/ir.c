/* Modules, and walks over functions. */
#include "ir/ir.h"

#include <string.h>

const ir_op_info ir_ops[IR_OP_COUNT] = {
#define OP(name, operands, results, cost, glsl, wgsl) {#name, operands, results, cost, glsl, wgsl},
#include "ir/ops.def"
};

ir_module *ir_module_new(arena *a) {
    ir_module *m = NEW(a, ir_module);
    m->arena = m->home = a;
    return m;
}

ir_var *ir_add_var(ir_module *m, const char *name, ir_type type, uint32_t length, bool local) {
    ir_var *var = NEW(m->home, ir_var);
    *var = (ir_var){.id = (uint32_t)m->vars.count, .type = type, .length = length, .local = local, .name = name};
    PUSH(m->home, m->vars, var);
    return var;
}

ir_table *ir_add_table(ir_module *m, ir_type type, const ir_word *words, uint32_t length) {
    ir_table *table = NEW(m->arena, ir_table);
    *table = (ir_table){(uint32_t)m->tables.count, type, length, arena_copy(m->arena, words, length, sizeof *words)};
    PUSH(m->arena, m->tables, table);
    return table;
}

ir_resource *ir_find_resource(const ir_module *m, const char *name) {
    for (size_t i = 0; i < m->resources.count; i++)
        if (strcmp(m->resources.items[i]->name, name) == 0) return m->resources.items[i];
    return NULL;
}

ir_resource *ir_add_resource(ir_module *m, const char *name) {
    ir_resource *resource = ir_find_resource(m, name);
    if (resource) return resource;
    resource = NEW(m->arena, ir_resource);
    *resource = (ir_resource){.id = (uint32_t)m->resources.count, .name = arena_printf(m->arena, "%s", name)};
    PUSH(m->arena, m->resources, resource);
    return resource;
}

ir_uniform *ir_find_uniform(const ir_module *m, const char *name) {
    for (size_t i = 0; i < m->uniforms.count; i++)
        if (strcmp(m->uniforms.items[i]->name, name) == 0) return m->uniforms.items[i];
    return NULL;
}

ir_uniform *ir_add_uniform(ir_module *m, const char *name, uint32_t length) {
    ir_uniform *uniform = ir_find_uniform(m, name);
    if (uniform) return uniform;
    uniform = NEW(m->arena, ir_uniform);
    *uniform = (ir_uniform){.name = arena_printf(m->arena, "%s", name), .offset = m->uniform_words, .length = length};
    m->uniform_words += length;
    PUSH(m->arena, m->uniforms, uniform);
    return uniform;
}

uint32_t ir_add_file(ir_module *m, const char *name) {
    for (size_t i = 0; i < m->files.count; i++)
        if (strcmp(m->files.items[i], name) == 0) return (uint32_t)i + 1;
    PUSH(m->arena, m->files, arena_printf(m->arena, "%s", name));
    return (uint32_t)m->files.count;
}

bool ir_error_at(const ir_module *m, ir_loc loc, zs_status code, const char *message, zs_error *error) {
    if (!loc.file) return error_set(error, code, "%s", message);
    error_set(error, code, "%s:%u: error: %s", m->files.items[loc.file - 1], loc.line, message);
    if (m->quote) m->quote(m, loc, message, error);
    return false;
}

void ir_fail_at(const ir_module *m, ir_loc loc, const char *message) {
    zs_error error;
    ir_error_at(m, loc, ZS_ERROR_SCENE, message, &error);
    arena_fail_with(m->arena, &error);
}

void ir_walk(const ir_region *region, void (*visit)(ir_inst *, void *), void *data) {
    ir_walk_until(region->first, NULL, visit, data);
}

void ir_walk_until(ir_inst *first, const ir_inst *end, void (*visit)(ir_inst *, void *), void *data) {
    for (ir_inst *inst = first; inst != end; inst = inst->next) {
        visit(inst, data);
        for (uint32_t i = 0; i < ir_region_count(inst); i++) ir_walk(inst->regions[i], visit, data);
    }
}

const ir_inst *ir_find(const ir_region *region, ir_test *test, const void *data) {
    const ir_inst *found = NULL;
    for (const ir_inst *inst = region->first; inst && !found; inst = inst->next) {
        if (test(inst, data)) return inst;
        for (uint32_t i = 0; i < ir_region_count(inst) && !found; i++) found = ir_find(inst->regions[i], test, data);
    }
    return found;
}

static bool has_op(const ir_inst *inst, const void *op) { return inst->op == *(const ir_op *)op; }

const ir_inst *ir_find_op(const ir_region *region, ir_op op) { return ir_find(region, has_op, &op); }

typedef struct reach {
    arena *arena;
    bool *seen;
    ir_func_list order;
} reach;

static void reach_func(reach *r, ir_func *func);

static void reach_callee(ir_inst *inst, void *data) {
    if (inst->op == IR_CALL) reach_func(data, inst->callee);
}

static void reach_func(reach *r, ir_func *func) {
    if (r->seen[func->id]) return;
    r->seen[func->id] = true;
    ir_walk(func->body, reach_callee, r);
    PUSH(r->arena, r->order, func);
}

ir_func_list ir_reachable(const ir_module *m, ir_func *const *roots, size_t root_count) {
    reach r = {.arena = m->arena, .seen = NEW_ARRAY(m->arena, bool, m->func_count)};
    for (size_t i = 0; i < root_count; i++) reach_func(&r, roots[i]);
    return r.order;
}

bool ir_region_is_pure(const ir_region *region) {
    IR_EACH (inst, region)
        if (inst->op != IR_EXIT_IF && !ir_is_pure(inst)) return false;
    return true;
}

bool ir_is_pure(const ir_inst *inst) {
    ir_op op = inst->op;
    if (op == IR_LOAD) return inst->resource->stable;
    if (op == IR_CALL) return inst->callee->pure;
    for (uint32_t i = 0; i < ir_region_count(inst); i++)
        if (!ir_region_is_pure(inst->regions[i])) return false;
    return !ir_uses_var(inst) && op != IR_STORE && op != IR_ATOMIC_ADD && op != IR_GREATEST && op != IR_EXIT_IF;
}

static void add_cost(ir_inst *inst, void *data) { *(uint32_t *)data += ir_ops[inst->op].cost; }

uint32_t ir_size(const ir_region *region) {
    uint32_t size = 0;
    ir_walk(region, add_cost, &size);
    return size;
}
