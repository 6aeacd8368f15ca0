/* Variables, uniforms and resources.
 *
 * A variable is one ir_var for each member that is no struct, so that indexing one array leaves the other members
 * free to become values. One that only ever holds a constant needs no storage, or a table if it is indexed. */
#include "front/reader.h"

typedef struct leaf {
    ir_type type;
    uint32_t length;
    ir_var *var;
    ir_word *words; /* of a constant */
    ir_table *table;
} leaf;

struct storage {
    enum { STORAGE_VARIABLE, STORAGE_CONSTANT, STORAGE_UNIFORM, STORAGE_RESOURCE } kind;
    leaf *leaves;
    const ir_word *words; /* of a constant, in the order of its value */
    ir_resource *resource;
    ir_uniform *uniform;
};

static void measure_leaves(const spirv_type *type, uint32_t count, leaf *leaves) {
    if (type->kind == TYPE_SCALAR) *leaves = (leaf){.type = type->scalar, .length = count};
    else if (type->kind != TYPE_STRUCT) measure_leaves(type->element, count * type->length, leaves);
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->length; i++)
        measure_leaves(type->members[i], count, leaves + spirv_part_of(type, i).leaf);
}

static storage *new_storage(reader *r, const spirv_type *type) {
    storage *s = NEW(r->arena, storage);
    s->leaves = NEW_ARRAY(r->arena, leaf, type->leaves);
    measure_leaves(type, 1, s->leaves);
    return s;
}

static void scatter(const spirv_type *type, const ir_word *words, leaf *leaves, uint32_t index) {
    if (type->kind == TYPE_SCALAR) leaves->words[index] = *words;
    for (uint32_t i = 0; i < type->length; i++) {
        spirv_part part = spirv_part_of(type, i);
        scatter(part.type, words + part.offset, leaves + part.leaf, type->members ? index : index * type->length + i);
    }
}

static storage *storage_of_words(reader *r, const spirv_type *type, const ir_word *words) {
    storage *s = new_storage(r, type);
    s->kind = STORAGE_CONSTANT;
    s->words = words;
    for (uint32_t i = 0; i < type->leaves; i++) s->leaves[i].words = NEW_ARRAY(r->arena, ir_word, s->leaves[i].length);
    scatter(type, words, s->leaves, 0);
    return s;
}

/* `constant` is 0 for zeros. All the variables that hold one constant share its tables. */
static storage *constant_storage(reader *r, const spirv_type *type, uint32_t constant) {
    if (!constant) return storage_of_words(r, type, NEW_ARRAY(r->arena, ir_word, type->size));
    storage **known = &r->operands[constant].pointer.storage;
    if (!*known) *known = storage_of_words(r, type, r->ids[constant].words);
    return *known;
}

static ir_var *shared_var(ir_module *m, const char *name, ir_type type, uint32_t length) {
    for (size_t i = 0; i < m->vars.count; i++) {
        ir_var *var = m->vars.items[i];
        if (!var->local && var->type == type && var->length == length && !strcmp(var->name, name)) return var;
    }
    return ir_add_var(m, name, type, length, false);
}

static storage *variable_storage(reader *r, const spirv_id *id, bool local) {
    const spirv_type *type = id->type->element;
    if (type->size > MAX_SCALARS) fail_at(r->arena, r->place, TOO_LARGE, MAX_SCALARS);
    spend_scalars(r, type->size);
    bool shared = !local && !strncmp(id->name, "zs", 2) && !is_scene_name(id->name);
    if (id->def->op == SpvOpVariable && id->writes <= 1 && !shared) return constant_storage(r, type, id->initialiser);
    storage *s = new_storage(r, type);
    const char *name = shared ? id->name : original_names(r->arena, id->name);
    for (uint32_t i = 0; i < type->leaves; i++) {
        leaf *l = &s->leaves[i];
        const char *leaf_name = type->leaves > 1 ? arena_printf(r->arena, "%s.%u", name, i) : name;
        l->var = shared ? shared_var(r->module, leaf_name, l->type, l->length)
                        : ir_add_var(r->module, leaf_name, l->type, l->length, local);
    }
    return s;
}

ir_var *discarded_flag(reader *r) { return shared_var(r->module, "zsDiscarded", IR_BOOL, 1); }

void declare_uniform(reader *r, uint32_t id) {
    const spirv_id *variable = &r->ids[id];
    const spirv_type *type = variable->type->element;
    if (type->problem) return;
    const char *name = original_names(r->arena, variable->name);
    for (size_t i = 0; i < r->unit->tables.count; i++) {
        if (strcmp(r->unit->tables.items[i].name, name) != 0) continue;
        r->operands[id].pointer.storage = storage_of_words(r, type, r->unit->tables.items[i].words);
        return;
    }
    ir_uniform *uniform = ir_add_uniform(r->module, name, type->size);
    if (variable->def->count > 3) uniform->initial = r->ids[variable->def->words[3]].words;
    storage *s = NEW(r->arena, storage);
    s->kind = STORAGE_UNIFORM;
    s->uniform = uniform;
    r->operands[id].pointer = (pointer){s, .leaf = uniform->offset};
}

static storage *storage_for(reader *r, const spirv_id *id) {
    if (id->type->problem) fail_at(r->arena, r->place, "%s", id->type->problem);
    SpvStorageClass class = id->def->op == SpvOpVariable ? id->def->words[2] : SpvStorageClassFunction;
    if (class == SpvStorageClassFunction || class == SpvStorageClassPrivate)
        return variable_storage(r, id, class == SpvStorageClassFunction);
    if (class != SpvStorageClassUniform) fail_at(r->arena, r->place, "zeroset has no value for '%s'", id->name);
    storage *s = NEW(r->arena, storage);
    s->kind = STORAGE_RESOURCE;
    s->resource = ir_add_resource(r->module, id->type->element->member_names[0]);
    return s;
}

/* A variable outlives the function in hand, so its index is made anew. A uniform's `leaf` is its first word. */
static pointer pointer_of(reader *r, uint32_t id) {
    pointer *known = &r->operands[id].pointer;
    if (known->index) return *known;
    if (!known->storage) known->storage = storage_for(r, &r->ids[id]);
    return (pointer){known->storage, 0, ir_int(r->b, (int32_t)known->leaf)};
}

static ir_value *scale_and_add(ir_builder *b, ir_value *x, uint32_t scale, ir_value *y) {
    return IR(b, IADD, IR(b, IMUL, x, ir_int(b, (int32_t)scale)), y);
}

static pointer step_in(reader *r, pointer p, const spirv_type *type, ir_value *index) {
    bool flat = p.storage->kind == STORAGE_UNIFORM;
    if (p.storage->kind == STORAGE_RESOURCE) {
        p.index = index;
    } else if (type->kind == TYPE_STRUCT) {
        spirv_part part = spirv_part_of(type, index->def->bits.u);
        if (flat) p.index = IR(r->b, IADD, p.index, ir_int(r->b, (int32_t)part.offset));
        else p.leaf += part.leaf;
    } else {
        if (flat && !ir_is_const(index)) p.storage->uniform->indexed = true;
        index = IR(r->b, IMIN, IR(r->b, IMAX, index, ir_int(r->b, 0)), ir_int(r->b, (int32_t)type->length - 1));
        p.index = flat ? scale_and_add(r->b, index, type->element->size, p.index)
                       : scale_and_add(r->b, p.index, type->length, index);
    }
    return p;
}

void read_access_chain(reader *r, const spirv_inst *inst) {
    pointer p = pointer_of(r, inst->words[2]);
    const spirv_type *type = type_of(r, inst->words[2])->element;
    for (uint32_t i = 3; i < inst->count; i++) {
        ir_value *index = index_of(r, inst->words[i]);
        p = step_in(r, p, type, index);
        type = type->members ? type->members[index->def->bits.u] : type->element;
    }
    r->operands[inst->words[1]].pointer = p;
}

static ir_value *load_scalar(reader *r, pointer p, ir_type type) {
    ir_builder *b = r->b;
    if (p.storage->kind == STORAGE_RESOURCE) {
        ir_value *bits = ir_load(b, p.storage->resource, p.index);
        return type == IR_F32 ? IR(b, AS_FLOAT, bits) : bits;
    }
    if (p.storage->kind == STORAGE_UNIFORM)
        return type == IR_BOOL ? IR(b, NOT, IR(b, IEQ, ir_read_uniform(b, IR_I32, p.index), ir_int(b, 0)))
                               : ir_read_uniform(b, type, p.index);
    leaf *l = &p.storage->leaves[p.leaf];
    if (l->var) return ir_get(b, l->var, p.index);
    if (ir_is_const(p.index)) return ir_const(b, type, l->words[p.index->def->bits.u]);
    if (!l->table) l->table = ir_add_table(r->module, type, l->words, l->length);
    return ir_read_table(b, l->table, p.index);
}

static void load_parts(reader *r, pointer p, const spirv_type *type, ir_value **out) {
    if (type->kind == TYPE_SCALAR) *out = load_scalar(r, p, type->scalar);
    for (uint32_t i = 0; i < type->length; i++) {
        spirv_part part = spirv_part_of(type, i);
        load_parts(r, step_in(r, p, type, ir_int(r->b, (int32_t)i)), part.type, out + part.offset);
    }
}

static void store_parts(reader *r, pointer p, const spirv_type *type, ir_value *const *in) {
    if (type->kind == TYPE_SCALAR && p.storage->resource)
        ir_store(r->b, p.storage->resource, p.index, type->scalar == IR_F32 ? IR(r->b, AS_INT, *in) : *in);
    else if (type->kind == TYPE_SCALAR) ir_set(r->b, p.storage->leaves[p.leaf].var, p.index, *in);
    for (uint32_t i = 0; i < type->length; i++) {
        spirv_part part = spirv_part_of(type, i);
        store_parts(r, step_in(r, p, type, ir_int(r->b, (int32_t)i)), part.type, in + part.offset);
    }
}

ir_value **load_value(reader *r, uint32_t pointer_id) {
    const spirv_type *type = type_of(r, pointer_id)->element;
    ir_value **scalars = new_scalars(r, type->size);
    load_parts(r, pointer_of(r, pointer_id), type, scalars);
    return scalars;
}

void store_value(reader *r, uint32_t pointer_id, ir_value *const *scalars) {
    store_parts(r, pointer_of(r, pointer_id), type_of(r, pointer_id)->element, scalars);
}

static bool is_whole(const reader *r, uint32_t pointer_id) { return r->ids[pointer_id].def->op != SpvOpAccessChain; }

void read_load(reader *r, const spirv_inst *inst) {
    const storage *s = pointer_of(r, inst->words[2]).storage;
    if (s->kind == STORAGE_CONSTANT && is_whole(r, inst->words[2])) r->operands[inst->words[1]].words = s->words;
    else r->operands[inst->words[1]].scalars = load_value(r, inst->words[2]);
}

void read_store(reader *r, const spirv_inst *inst) {
    uint32_t target = inst->words[0], value = inst->words[1];
    const storage *s = pointer_of(r, target).storage;
    if (s->kind == STORAGE_CONSTANT) return;
    const spirv_type *type = type_of(r, value);
    const ir_word *words = r->operands[value].words;
    bool clears = words && is_whole(r, target) && type->kind >= TYPE_ARRAY;
    for (uint32_t i = 0; clears && i < type->size; i++) clears = !words[i].u;
    for (uint32_t i = 0; clears && i < type->leaves; i++) ir_clear(r->b, s->leaves[i].var);
    if (!clears) store_value(r, target, scalars_of(r, value));
}

void read_atomic_add(reader *r, const spirv_inst *inst) {
    pointer p = pointer_of(r, inst->words[2]);
    ir_value *before = ir_atomic_add(r->b, p.storage->resource, p.index, *scalars_of(r, inst->words[5]));
    r->operands[inst->words[1]].scalars = addresses_of(r, before, 1);
}
