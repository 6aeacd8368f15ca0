/* Reads a unit's functions into a module. Parameters are copied in and out, as GLSL defines them. */
#include "front/reader.h"

void move_to(reader *r, const spirv_inst *inst) {
    place at = r->unit->lines.items[MIN(inst->line, r->unit->lines.count - 1)];
    if (at.source != r->place.source || !r->b->loc.file) r->b->loc.file = ir_add_file(r->module, at.source->name);
    r->b->loc.line = at.line;
    r->place = at;
}

void fail_unsupported(const reader *r) { fail_at(r->arena, r->place, "an operation here is not part of GLSL ES 3.00"); }

static bool is_pointer(const reader *r, uint32_t id) { return type_of(r, id)->kind == TYPE_POINTER; }

static const spirv_type *value_type(const reader *r, uint32_t id) { return spirv_value_type(type_of(r, id)); }

typedef LIST(ir_value *) value_list;

static void push_value(reader *r, value_list *list, uint32_t id) {
    ir_value **scalars = is_pointer(r, id) ? load_value(r, id) : scalars_of(r, id);
    for (uint32_t i = 0; i < value_type(r, id)->size; i++) PUSH(r->arena, *list, scalars[i]);
}

/* A call of one of the prelude's stand-ins for opcodes, or else NULL. */
static ir_value *read_intrinsic(reader *r, const function_note *callee, ir_value *const *args) {
    static const struct {
        const char *name;
        ir_op op;
    } intrinsics[] = {{"zsSeed", IR_SEED},
                      {"zsGradient", IR_GRADIENT},
                      {"zsSeries", IR_SERIES},
                      {"zsSpan", IR_SPAN},
                      {"zsBounds", IR_BOUNDS}};
    for (size_t i = 0; i < COUNT_OF(intrinsics) && callee->place.source->library; i++)
        if (!strcmp(callee->name, intrinsics[i].name)) return ir_apply(r->b, intrinsics[i].op, args);
    return NULL;
}

static void read_call(reader *r, const spirv_inst *inst) {
    const operand *callee = &r->operands[inst->words[2]];
    const function_note *note = callee->note;
    if (note->undefined)
        fail_at(r->arena, r->place, "'%s' has a prototype on line %u, but no definition with those parameters",
                note->name, note->place.line);
    r->discarding_calls += callee->discards;
    const uint32_t *arg_ids = inst->words + 3;
    value_list args = {0};
    for (size_t i = 0; i < note->params.count; i++)
        if (note->params.items[i] & PASS_IN) push_value(r, &args, arg_ids[i]);
    ir_value *results = read_intrinsic(r, note, args.items);
    if (!results) results = ir_call(r->b, callee->func, args.items);

    uint32_t used = type_of(r, inst->words[0])->size;
    r->operands[inst->words[1]].scalars = addresses_of(r, results, used);
    for (size_t i = 0; i < note->params.count; i++) {
        if (!(note->params.items[i] & PASS_OUT)) continue;
        uint32_t size = value_type(r, arg_ids[i])->size;
        store_value(r, arg_ids[i], addresses_of(r, results + used, size));
        used += size;
    }
}

void read_instruction(reader *r, const spirv_inst *inst) {
    move_to(r, inst);
    switch (inst->op) {
    case SpvOpVariable: /* made at its first use */
    case SpvOpUndef:
    case SpvOpPhi: /* the result of the IF before it */ return;
    case SpvOpStore: read_store(r, inst); return;
    default: break;
    }
    if (inst->count < 2 || r->ids[inst->words[1]].def != inst) fail_unsupported(r);
    const char *problem = type_of(r, inst->words[0])->problem;
    if (problem) fail_at(r->arena, r->place, "%s", problem);
    switch (inst->op) {
    case SpvOpAccessChain: read_access_chain(r, inst); break;
    case SpvOpLoad: read_load(r, inst); break;
    case SpvOpAtomicIAdd: read_atomic_add(r, inst); break;
    case SpvOpFunctionCall: read_call(r, inst); break;
    case SpvOpExtInst: r->operands[inst->words[1]].scalars = read_builtin(r, inst); break;
    default: r->operands[inst->words[1]].scalars = read_value(r, inst);
    }
}

static void begin_function(reader *r, const spirv_inst *function, ir_func *func, const function_note *note) {
    LIST(ir_type) types = {0};
    for (size_t i = 0; i < note->params.count; i++) {
        const spirv_type *type = value_type(r, spirv_param_id(function, i));
        if (type->problem) fail_at(r->arena, note->place, "%s", type->problem);
        const ir_type *scalars = spirv_scalar_types(r->arena, type);
        for (uint32_t k = 0; k < type->size && note->params.items[i] & PASS_IN; k++) PUSH(r->arena, types, scalars[k]);
    }
    ir_value *params = ir_begin(r->b, r->module, func, types.items, (uint32_t)types.count);
    move_to(r, function);
    for (size_t i = 0; i < note->params.count; i++) {
        if (!(note->params.items[i] & PASS_IN)) continue;
        uint32_t id = spirv_param_id(function, i), size = value_type(r, id)->size;
        if (is_pointer(r, id)) store_value(r, id, addresses_of(r, params, size));
        else r->operands[id].scalars = addresses_of(r, params, size);
        params += size;
    }
}

static ir_func *read_function(reader *r, uint32_t id) {
    operand *self = &r->operands[id];
    if (self->func) return self->func;
    const function_note *note = self->note;
    const spirv_inst *function = r->ids[id].def;
    for (const spirv_inst *inst = function; inst->op != SpvOpFunctionEnd; inst++) {
        self->discards |= inst->op == SpvOpKill;
        if (inst->op != SpvOpFunctionCall) continue;
        read_function(r, inst->words[2]);
        self->discards |= r->operands[inst->words[2]].discards;
        self->call_depth = MAX(self->call_depth, r->operands[inst->words[2]].call_depth + 1);
    }
    if (self->call_depth > MAX_NESTING)
        fail_at(r->arena, note->place, "calls nest deeper than the limit of %d", MAX_NESTING);

    self->func = ir_func_new(r->module, note->name);
    begin_function(r, function, self->func, note);
    const spirv_type *returns = type_of(r, id);
    if (returns->problem) fail_at(r->arena, note->place, "%s", returns->problem);
    ir_value **returned = read_body(r, function + 1 + note->params.count, returns);
    value_list results = {0};
    for (uint32_t i = 0; i < returns->size; i++) PUSH(r->arena, results, returned[i]);
    for (size_t i = 0; i < note->params.count; i++)
        if (note->params.items[i] & PASS_OUT) push_value(r, &results, spirv_param_id(function, i));
    ir_finish(r->b, results.items, (uint32_t)results.count);
    return self->func;
}

static const char *signature_of(const reader *r, uint32_t id) {
    static const char *const modes[] = {[PASS_IN] = "", [PASS_OUT] = "out ", [PASS_INOUT] = "inout "};
    const function_note *note = r->operands[id].note;
    text out = {.arena = r->arena};
    text_printf(&out, "%s(", spirv_type_name(r->arena, type_of(r, id)));
    for (size_t i = 0; i < note->params.count; i++)
        text_printf(&out, "%s%s%s", i ? "," : "", modes[note->params.items[i]],
                    spirv_type_name(r->arena, type_of(r, spirv_param_id(r->ids[id].def, i))));
    text_printf(&out, ")");
    return out.chars;
}

front_symbols front_read(ir_module *m, const front_unit *unit) {
    const spirv_module *spirv = unit->spirv;
    ir_builder builder = {0};
    reader r = {.arena = m->arena, .unit = unit, .ids = spirv->ids, .module = m, .b = &builder};
    r.operands = NEW_ARRAY(r.arena, operand, spirv->id_count);
    for (uint32_t i = 0; i < spirv->id_count; i++) r.operands[i].words = spirv->ids[i].words;

    /* glslang writes the functions in the order of their definitions. */
    LIST(uint32_t) ids = {0};
    for (const spirv_inst *inst = spirv->insts; inst->op != SpvOpNop; inst++) {
        if (inst->op == SpvOpVariable && inst->words[2] == SpvStorageClassUniformConstant)
            declare_uniform(&r, inst->words[1]);
        if (inst->op != SpvOpFunction || inst->words[1] == spirv->main) continue;
        r.operands[inst->words[1]].note = &unit->functions.items[ids.count];
        PUSH(r.arena, ids, inst->words[1]);
    }

    front_symbols symbols = {0};
    for (size_t i = 0; i < ids.count; i++) {
        const function_note *note = &unit->functions.items[i];
        ir_func *func = read_function(&r, ids.items[i]);
        ir_loc loc = {ir_add_file(m, note->place.source->name), note->place.line};
        front_function f = {
            note->name,  signature_of(&r, ids.items[i]), loc, note->place.source->library, func, (uint32_t)i,
            ids.items[i]};
        if (!note->undefined) PUSH(r.arena, symbols.functions, f);
    }
    function_note initialiser = {.name = "initialise", .place = {unit->main, 0}};
    r.operands[spirv->main].note = &initialiser;
    symbols.initialiser = read_function(&r, spirv->main);
    return symbols;
}
