/* IR as the text of a shading language. Every function here fails through the module's arena. */
#ifndef EMIT_EMIT_H
#define EMIT_EMIT_H

#include "ir/ir.h"

typedef enum emit_language { EMIT_VULKAN_GLSL, EMIT_GLSL_ES, EMIT_WGSL } emit_language;

/* What a kernel touches, through all that it calls. */
typedef struct emit_usage {
    bool *uniform_words;            /* by word */
    bool *loads, *stores, *atomics; /* by resource */
    bool derivatives;
} emit_usage;

emit_usage emit_survey(const ir_module *m, ir_func *kernel);

static inline bool emit_uses_resource(const emit_usage *usage, size_t id) {
    return usage->loads[id] || usage->stores[id] || usage->atomics[id];
}

/* Appends `void zs_kernel(int x, int y)` and all that it calls. The text before it must define those of these that
 * the survey lists, with the meanings of ir.h, where N is a resource's id:
 *
 *     int zs_uniform(int word)       int zs_loadN(int index)              float zs_ddx(float v)
 *     int zs_addN(int index, int n)  void zs_storeN(int index, int word)  float zs_ddy(float v)
 *
 * Every other name that it declares outside a function also begins with `zs_`. */
void emit_kernel(text *out, ir_module *m, ir_func *kernel, emit_language language);

/* A constant, as an operand that needs no further brackets. */
const char *emit_literal(arena *a, emit_language language, ir_type type, ir_word bits);

#endif
