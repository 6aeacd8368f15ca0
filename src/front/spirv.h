/* A SPIR-V module as glslang writes it, indexed. It comes from no other source, so its form is trusted. */
#ifndef FRONT_SPIRV_H
#define FRONT_SPIRV_H

#include <spirv/unified1/spirv.h>

#include "front/front.h"

typedef struct spirv_inst {
    SpvOp op;
    uint32_t count; /* of `words`, which follow the opcode */
    const uint32_t *words;
    uint32_t line; /* of glslang's input */
} spirv_inst;

typedef enum type_kind {
    TYPE_VOID,
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_POINTER
} type_kind;

/* A value is a flat list of scalars. A variable is a list of leaves, one for each member that is no struct. */
typedef struct spirv_type {
    type_kind kind;
    ir_type scalar; /* unless it holds a struct */
    bool is_unsigned;
    uint32_t length; /* elements or members; 0 for a resource's array */
    uint32_t size, leaves;
    const struct spirv_type *element; /* or what a pointer points to */
    const struct spirv_type **members;
    const char **member_names;
    const char *name;    /* of a struct */
    const char *problem; /* why it cannot be used, or NULL */
} spirv_type;

typedef struct spirv_id {
    const spirv_inst *def;
    const spirv_type *type; /* of the value, or the type itself */
    const char *name;
    LIST(const char *) member_names;
    const ir_word *words; /* of a constant */
    uint32_t root;        /* the variable that a pointer leads into */
    uint32_t writes;      /* to a variable; one that may happen at any time counts twice */
    uint32_t initialiser; /* the constant written to all of it, if any */
} spirv_id;

typedef struct spirv_module {
    const spirv_inst *insts; /* an OpNop ends them */
    spirv_id *ids;
    uint32_t id_count, main;
} spirv_module;

const spirv_module *spirv_parse(arena *a, const uint32_t *words, size_t count);

static inline uint32_t spirv_param_id(const spirv_inst *function, size_t index) { return function[1 + index].words[1]; }

/* The type itself, or what it points to. */
static inline const spirv_type *spirv_value_type(const spirv_type *type) {
    return type->kind == TYPE_POINTER ? type->element : type;
}

/* Part `index` of a composite, and how many scalars and leaves come before it. An array's elements share leaves. */
typedef struct spirv_part {
    const spirv_type *type;
    uint32_t offset, leaf;
} spirv_part;

spirv_part spirv_part_of(const spirv_type *type, uint32_t index);

/* The type of each scalar. */
ir_type *spirv_scalar_types(arena *a, const spirv_type *type);

/* As GLSL spells it. */
const char *spirv_type_name(arena *a, const spirv_type *type);

#endif
