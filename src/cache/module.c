/* A module as words, and back. Every id is kept, so a restored module is the one that was saved. */
#include "cache/module.h"

#include <string.h>

/* Whatever is added to these must be saved and restored below. */
_Static_assert(sizeof(ir_module) == 216 && sizeof(ir_func) == 32 && sizeof(ir_inst) == 64, "the IR has changed");

/* One description of the format serves both ways: each `move` writes a field, or reads into it. */
typedef struct stream {
    ir_module *module;
    text out;
    const char *in;    /* NULL when writing */
    ir_func **funcs;   /* by id, when reading */
    ir_value **values; /* by id, when reading a function */
    ir_region *body;
} stream;

static void move_bytes(stream *s, void *bytes, size_t size) {
    if (!s->in) {
        text_append(&s->out, bytes, size);
    } else if (size) {
        memcpy(bytes, s->in, size);
        s->in += size;
    }
}

#define MOVE(s, field) move_bytes((s), &(field), sizeof(field))

/* When reading, points `pointer` to new memory. */
#define MAKE(s, pointer, count)                                                                                        \
    ((s)->in ? (pointer) = arena_alloc((s)->module->arena, (count), sizeof(__typeof__(*(pointer)))) : (pointer))

static uint32_t move_number(stream *s, size_t number) {
    uint32_t word = (uint32_t)number;
    MOVE(s, word);
    return word;
}

/* Both take NULL, and return what was written or read. */
static const void *move_array(stream *s, const void *items, size_t size) {
    uint32_t length = move_number(s, items ? size + 1 : 0);
    if (!length) return NULL;
    char *bytes = (char *)items;
    move_bytes(s, MAKE(s, bytes, length), length - 1);
    return bytes;
}

static const char *move_string(stream *s, const char *string) {
    return move_array(s, string, string ? strlen(string) : 0);
}

/* --- Functions --- */

static void move_definition(stream *s, ir_value *v, ir_inst *def, ir_region *region) {
    uint32_t word = move_number(s, v->id << 2 | v->type);
    if (!s->in) return;
    *v = (ir_value){def, region, word >> 2, (ir_type)(word & 3), NULL};
    s->values[v->id] = v;
}

/* A constant stands in no list, so it goes with each of its uses. */
static void move_use(stream *s, ir_value **use) {
    uint32_t word = move_number(s, s->in ? 0 : (*use)->id << 3 | (*use)->type << 1 | ir_is_const(*use)), id = word >> 3;
    uint32_t bits = word & 1 ? move_number(s, s->in ? 0 : (*use)->def->bits.u) : 0;
    if (!s->in) return;
    if (!s->values[id]) {
        ir_inst *inst = NEW(s->module->arena, ir_inst);
        *inst =
            (ir_inst){.op = IR_CONST, .result_count = 1, .results = NEW(s->module->arena, ir_value), .bits.u = bits};
        *inst->results = (ir_value){inst, s->body, id, (ir_type)(word >> 1 & 3), NULL};
        s->values[id] = inst->results;
    }
    *use = s->values[id];
}

static void move_uses(stream *s, ir_value ***uses, uint32_t *count) {
    MOVE(s, *count);
    MAKE(s, *uses, *count);
    for (uint32_t i = 0; i < *count; i++) move_use(s, &(*uses)[i]);
}

static void move_definitions(stream *s, ir_value **values, uint32_t *count, ir_inst *def, ir_region *region) {
    MOVE(s, *count);
    MAKE(s, *values, *count);
    for (uint32_t i = 0; i < *count; i++) move_definition(s, &(*values)[i], def, region);
}

#define MOVE_REFERENCE(s, pointer, all)                                                                                \
    do {                                                                                                               \
        uint32_t id_ = move_number((s), (s)->in ? 0 : (pointer)->id);                                                  \
        if ((s)->in) (pointer) = (all)[id_];                                                                           \
    } while (0)

static void move_region(stream *s, ir_region **place, ir_region *parent, ir_inst *owner);

static void move_inst(stream *s, ir_inst *inst, ir_region *region) {
    const ir_module *m = s->module;
    MOVE(s, inst->op);
    MOVE(s, inst->loc);
    move_uses(s, &inst->args, &inst->arg_count);
    move_definitions(s, &inst->results, &inst->result_count, inst, region);
    for (uint32_t i = 0; i < ir_region_count(inst); i++) move_region(s, &inst->regions[i], region, inst);
    if (inst->op == IR_TABLE) MOVE_REFERENCE(s, inst->table, m->tables.items);
    if (ir_uses_var(inst)) MOVE_REFERENCE(s, inst->var, m->vars.items);
    if (inst->op >= IR_LOAD && inst->op <= IR_ATOMIC_ADD) MOVE_REFERENCE(s, inst->resource, m->resources.items);
    if (inst->op == IR_CALL) MOVE_REFERENCE(s, inst->callee, s->funcs);
}

static void move_region(stream *s, ir_region **place, ir_region *parent, ir_inst *owner) {
    ir_region *region = MAKE(s, *place, 1);
    if (s->in) *region = (ir_region){.parent = parent, .owner = owner, .depth = parent ? parent->depth + 1 : 0};
    if (!parent) s->body = region;
    move_definitions(s, &region->params, &region->param_count, NULL, region);
    uint32_t count = 0;
    IR_EACH (inst, region) count++;
    ir_inst **link = &region->first;
    for (MOVE(s, count); count > 0; count--, link = &(*link)->next) {
        region->last = MAKE(s, *link, 1);
        move_inst(s, *link, region);
    }
    move_uses(s, &region->yields, &region->yield_count);
}

/* A function that the reader has already keeps its address. */
static void move_func(stream *s, ir_func *func) {
    uint32_t id = move_number(s, func ? func->id : 0);
    if (!func) func = s->funcs[id] = s->funcs[id] ? s->funcs[id] : NEW(s->module->arena, ir_func);
    func->id = id;
    func->name = move_string(s, func->name);
    MOVE(s, func->value_count);
    MOVE(s, func->pure);
    MOVE(s, func->rare);
    MOVE(s, func->hurried);
    MAKE(s, s->values, func->value_count);
    move_region(s, &func->body, NULL, NULL);
}

/* --- The module --- */

/* Steps only add to a module's lists. */
#define MOVE_COUNT(s, list)                                                                                            \
    for (size_t count_ = move_number((s), (list).count); (list).count < count_;)                                       \
    PUSH((s)->module->arena, list, arena_alloc((s)->module->arena, 1, sizeof(__typeof__(**(list).items))))

static void move_storage(stream *s) {
    ir_module *m = s->module;
    MOVE_COUNT(s, m->vars);
    for (size_t i = 0; i < m->vars.count; i++) {
        ir_var *var = m->vars.items[i];
        move_bytes(s, var, offsetof(ir_var, cleared) + sizeof var->cleared);
        var->name = move_string(s, var->name);
    }
    MOVE_COUNT(s, m->resources);
    for (size_t i = 0; i < m->resources.count; i++) {
        ir_resource *resource = m->resources.items[i];
        MOVE(s, resource->id);
        MOVE(s, resource->stable);
        resource->name = move_string(s, resource->name);
    }
}

/* Tables can be large and never change, so the first `known` are left out. */
static void move_constants(stream *s, size_t known) {
    ir_module *m = s->module;
    MOVE_COUNT(s, m->tables);
    for (size_t i = known; i < m->tables.count; i++) {
        ir_table *table = m->tables.items[i];
        move_bytes(s, table, offsetof(ir_table, length) + sizeof table->length);
        table->words = move_array(s, table->words, table->length * sizeof(ir_word));
    }
    MOVE_COUNT(s, m->uniforms);
    for (size_t i = 0; i < m->uniforms.count; i++) {
        ir_uniform *u = m->uniforms.items[i];
        MOVE(s, u->offset);
        MOVE(s, u->length);
        u->name = move_string(s, u->name);
        u->initial = move_array(s, u->initial, u->length * sizeof(ir_word));
        u->fixed = move_array(s, u->fixed, u->length * sizeof(ir_word));
    }
    MOVE_COUNT(s, m->files);
    for (size_t i = 0; i < m->files.count; i++) m->files.items[i] = move_string(s, m->files.items[i]);
}

static ir_func_list reached_by(const ir_module *m, const module_step *step) {
    ir_func_list roots = {0};
    for (size_t i = 0; i < m->kernels.count; i++) PUSH(m->arena, roots, m->kernels.items[i]);
    for (size_t i = 0; i < m->prologues.count; i++) PUSH(m->arena, roots, m->prologues.items[i]);
    for (size_t i = 0; i < step->func_count; i++)
        if (*step->funcs[i]) PUSH(m->arena, roots, *step->funcs[i]);
    return ir_reachable(m, roots.items, roots.count);
}

static void move_root(stream *s, ir_func **root) {
    uint32_t number = move_number(s, !s->in && *root ? (*root)->id + 1 : 0);
    if (s->in) *root = number ? s->funcs[number - 1] : NULL;
}

static void move_roots(stream *s, ir_func_list *list) {
    list->count = list->capacity = move_number(s, list->count);
    MAKE(s, list->items, list->count);
    for (size_t i = 0; i < list->count; i++) move_root(s, &list->items[i]);
}

static void move_module(stream *s, const module_step *step, size_t known_tables) {
    ir_module *m = s->module;
    ir_func_list funcs = reached_by(m, step);
    MOVE(s, m->goal);
    MOVE(s, m->func_count);
    MOVE(s, m->uniform_words);
    move_storage(s);
    move_constants(s, known_tables);
    MAKE(s, s->funcs, m->func_count);
    for (size_t i = 0; s->in && i < funcs.count; i++) s->funcs[funcs.items[i]->id] = funcs.items[i];
    for (size_t i = 0, count = move_number(s, funcs.count); i < count; i++) move_func(s, s->in ? NULL : funcs.items[i]);
    move_roots(s, &m->kernels);
    move_roots(s, &m->prologues);
    for (size_t i = 0; i < step->func_count; i++) move_root(s, step->funcs[i]);
}

static cache_key key_of_step(ir_module *m, const module_step *step) {
    stream s = {.module = m, .out = {.arena = m->arena}};
    move_module(&s, step, 0);
    return cache_key_of(step->name, s.out.chars, s.out.length);
}

cache_key cache_key_of_module(const ir_module *m, const char *step) {
    return key_of_step((ir_module *)m, &(module_step){.name = step});
}

void cache_run_step(ir_module *m, const module_step *step) {
    if (!cache_is_on()) {
        step->run(step->data);
        return;
    }
    cache_key key = key_of_step(m, step);
    size_t size, known_tables = m->tables.count;
    stream s = {.module = m, .out = {.arena = m->arena}, .in = cache_get(m->arena, key, &size)};
    if (!s.in) step->run(step->data);
    move_module(&s, step, known_tables);
    move_bytes(&s, step->facts, step->fact_bytes);
    if (!s.in) cache_put(key, s.out.chars, s.out.length);
}
