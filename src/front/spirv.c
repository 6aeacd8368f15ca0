/* Indexes a SPIR-V module: its instructions, types and constants, and how often each variable is written. */
#define SPV_ENABLE_UTILITY_CODE
#include "front/spirv.h"

#include "front/unit.h"

extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { HEADER_WORDS = 5, ID_BOUND_WORD = 3 };

static const char unsupported[] = "a type here is not part of GLSL ES 3.00";

spirv_part spirv_part_of(const spirv_type *type, uint32_t index) {
    if (type->kind != TYPE_STRUCT) return (spirv_part){type->element, index * type->element->size, 0};
    spirv_part part = {.type = type->members[index]};
    for (uint32_t i = 0; i < index; i++) {
        part.offset += type->members[i]->size;
        part.leaf += type->members[i]->leaves;
    }
    return part;
}

static ir_type *list_scalar_types(const spirv_type *type, ir_type *out) {
    if (type->kind == TYPE_SCALAR) *out++ = type->scalar;
    for (uint32_t i = 0; i < type->length; i++)
        out = list_scalar_types(type->members ? type->members[i] : type->element, out);
    return out;
}

ir_type *spirv_scalar_types(arena *a, const spirv_type *type) {
    ir_type *types = NEW_ARRAY(a, ir_type, type->size);
    list_scalar_types(type, types);
    return types;
}

const char *spirv_type_name(arena *a, const spirv_type *type) {
    static const char *const scalars[] = {"float", "int", "bool", "uint"}, *const prefixes[] = {"", "i", "b", "u"};
    size_t base = type->is_unsigned ? 3 : type->scalar;
    switch (type->kind) {
    case TYPE_VOID: break;
    case TYPE_SCALAR: return scalars[base];
    case TYPE_VECTOR: return arena_printf(a, "%svec%u", prefixes[base], type->length);
    case TYPE_MATRIX:
        return type->length == type->element->length ? arena_printf(a, "mat%u", type->length)
                                                     : arena_printf(a, "mat%ux%u", type->length, type->element->length);
    case TYPE_ARRAY: return arena_printf(a, "%s[%u]", spirv_type_name(a, type->element), type->length);
    case TYPE_STRUCT:
        return arena_printf(a, "%s%s", is_scene_name(type->name) ? "struct " : "", original_names(a, type->name));
    case TYPE_POINTER: return spirv_type_name(a, type->element);
    }
    return "void";
}

static void set_size(arena *a, spirv_type *type, uint64_t size) {
    if (size > MAX_TABLE_CELLS) type->problem = arena_printf(a, TOO_LARGE, MAX_SCALARS);
    type->size = type->problem ? 0 : (uint32_t)size;
    if (type->problem) type->length = type->leaves = 0;
}

static spirv_type sequence_type(arena *a, type_kind kind, const spirv_type *element, uint32_t length) {
    spirv_type type = {kind,
                       element->scalar,
                       element->is_unsigned,
                       .length = length,
                       .leaves = element->leaves,
                       .element = element,
                       .problem = element->problem};
    set_size(a, &type, (uint64_t)length * element->size);
    return type;
}

static spirv_type struct_type(arena *a, const spirv_module *m, const spirv_inst *inst) {
    spirv_type type = {TYPE_STRUCT, .length = inst->count - 1, .name = m->ids[inst->words[0]].name};
    type.member_names = m->ids[inst->words[0]].member_names.items;
    type.members = NEW_ARRAY(a, const spirv_type *, type.length);
    uint64_t size = 0;
    for (uint32_t i = 0; i < type.length; i++) {
        const spirv_type *member = type.members[i] = m->ids[inst->words[i + 1]].type;
        size += member->size;
        type.leaves += member->leaves;
        if (member->problem) type.problem = member->problem;
    }
    set_size(a, &type, size);
    return type;
}

static spirv_type read_type(arena *a, const spirv_module *m, const spirv_inst *inst) {
    const uint32_t *w = inst->words;
    switch (inst->op) {
    case SpvOpTypeVoid:
    case SpvOpTypeFunction: return (spirv_type){.kind = TYPE_VOID};
    case SpvOpTypeBool: return (spirv_type){TYPE_SCALAR, IR_BOOL, .size = 1, .leaves = 1};
    case SpvOpTypeInt: return (spirv_type){TYPE_SCALAR, IR_I32, !w[2], .size = 1, .leaves = 1};
    case SpvOpTypeFloat:
        if (w[1] != 32) break;
        return (spirv_type){TYPE_SCALAR, IR_F32, .size = 1, .leaves = 1};
    case SpvOpTypeVector: return sequence_type(a, TYPE_VECTOR, m->ids[w[1]].type, w[2]);
    case SpvOpTypeMatrix: return sequence_type(a, TYPE_MATRIX, m->ids[w[1]].type, w[2]);
    case SpvOpTypeArray:
        if (!m->ids[w[2]].words) break;
        return sequence_type(a, TYPE_ARRAY, m->ids[w[1]].type, m->ids[w[2]].words->u);
    case SpvOpTypeRuntimeArray: return sequence_type(a, TYPE_ARRAY, m->ids[w[1]].type, 0);
    case SpvOpTypeStruct: return struct_type(a, m, inst);
    case SpvOpTypePointer:
        return (spirv_type){TYPE_POINTER, .element = m->ids[w[2]].type, .problem = m->ids[w[2]].type->problem};
    default: break;
    }
    return (spirv_type){.problem = unsupported};
}

static const ir_word *read_constant(arena *a, const spirv_module *m, const spirv_inst *inst) {
    const spirv_type *type = m->ids[inst->words[0]].type;
    ir_word *words = NEW_ARRAY(a, ir_word, type->size), *out = words;
    if (type->problem) return words;
    if (inst->op == SpvOpConstantTrue) words->u = 1;
    if (inst->op == SpvOpConstant) words->u = inst->words[2];
    for (uint32_t i = 2; inst->op == SpvOpConstantComposite && i < inst->count; i++) {
        const spirv_id *part = &m->ids[inst->words[i]];
        out = mempcpy(out, part->words, part->type->size * sizeof *out);
    }
    return words;
}

static void define(arena *a, spirv_module *m, const spirv_inst *inst) {
    bool has_result = false, has_type = false;
    SpvHasResultAndType(inst->op, &has_result, &has_type);
    if (!has_result) return;
    spirv_id *id = &m->ids[inst->words[has_type]];
    id->def = inst;
    if (has_type) id->type = m->ids[inst->words[0]].type;
    if (inst->op >= SpvOpTypeVoid && inst->op <= SpvOpTypeFunction) {
        spirv_type *type = NEW(a, spirv_type);
        *type = read_type(a, m, inst);
        id->type = type;
    }
    if ((inst->op >= SpvOpConstantTrue && inst->op <= SpvOpConstantNull) || inst->op == SpvOpUndef)
        id->words = read_constant(a, m, inst);
    if (inst->op == SpvOpVariable) id->root = inst->words[1];
    if (inst->op == SpvOpAccessChain) id->root = m->ids[inst->words[2]].root;
}

/* Every local is written where it is declared, and a global's initialiser runs in `main`. */
static void count_writes(spirv_module *m, const spirv_inst *inst, bool in_main) {
    const uint32_t *w = inst->words;
    if (inst->op == SpvOpStore && m->ids[w[0]].root) {
        spirv_id *variable = &m->ids[m->ids[w[0]].root];
        bool declares = in_main || variable->def->words[2] == SpvStorageClassFunction;
        bool initialises = declares && variable == &m->ids[w[0]] && m->ids[w[1]].words;
        variable->writes += initialises ? 1 : 2;
        if (initialises) variable->initialiser = w[1];
    }
    uint32_t first_argument = inst->op == SpvOpFunctionCall ? 3 : inst->op == SpvOpExtInst ? 4 : inst->count;
    for (uint32_t i = first_argument; i < inst->count; i++) m->ids[m->ids[w[i]].root].writes += 2;
}

const spirv_module *spirv_parse(arena *a, const uint32_t *words, size_t count) {
    spirv_module *m = NEW(a, spirv_module);
    m->id_count = words[ID_BOUND_WORD];
    m->ids = NEW_ARRAY(a, spirv_id, m->id_count);
    for (uint32_t i = 0; i < m->id_count; i++) m->ids[i].name = "";
    size_t inst_count = 0;
    for (size_t at = HEADER_WORDS; at < count; at += words[at] >> SpvWordCountShift) inst_count++;
    spirv_inst *inst = NEW_ARRAY(a, spirv_inst, inst_count + 1);
    m->insts = inst;

    uint32_t line = 0, function = 0;
    for (size_t at = HEADER_WORDS; at < count; at += words[at] >> SpvWordCountShift) {
        const uint32_t *w = words + at + 1;
        SpvOp op = words[at] & SpvOpCodeMask;
        if (op == SpvOpLine) line = w[1];
        if (op == SpvOpLine || op == SpvOpNoLine) continue;
        *inst = (spirv_inst){op, (words[at] >> SpvWordCountShift) - 1, w, line};
        if (op == SpvOpEntryPoint) m->main = w[1];
        if (op == SpvOpFunction) function = w[1];
        if (op == SpvOpName) m->ids[w[0]].name = (const char *)(w + 1);
        if (op == SpvOpMemberName) PUSH(a, m->ids[w[0]].member_names, (const char *)(w + 2));
        define(a, m, inst);
        count_writes(m, inst++, function == m->main);
    }
    return m;
}
