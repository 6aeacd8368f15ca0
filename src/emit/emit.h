/* IR as the text of a shading language. Every function here fails through the module's arena. */
#ifndef EMIT_EMIT_H
#define EMIT_EMIT_H

#include "pass/meter.h"

typedef enum emit_language { EMIT_VULKAN_GLSL, EMIT_GLSL_ES, EMIT_WGSL } emit_language;

/* What a kernel touches, through all that it calls. */
typedef struct emit_usage {
    bool *uniform_words;            /* by word, for those at a constant index */
    bool *loads, *stores, *atomics; /* by resource */
    bool indexed_uniforms;          /* some word is chosen at run time */
    bool derivatives;
    bool tests_ties; /* asks whether two computed floats are equal, by ==, <= or >= */
} emit_usage;

emit_usage emit_survey(const ir_module *m, ir_func *kernel);

static inline bool emit_uses_resource(const emit_usage *usage, size_t id) {
    return usage->loads[id] || usage->stores[id] || usage->atomics[id];
}

/* How the surrounding text spells a word of the uniform block. */
typedef struct emit_word {
    const char *spelling;
    ir_type type; /* float or integer */
} emit_word;

typedef struct emit_params {
    emit_language language;
    const emit_word *words;   /* NULL, or each uniform word in use: then zs_uniform() serves indexed ones alone */
    const char *hidden_bit;   /* NULL, or a 0 or 1 that no compiler knows, which gives each loop an exit never taken */
    bool saturates;           /* Vulkan only: the device converts floats to integers as eval.c does, with no guards */
    meter_list meters;        /* Vulkan only */
    uint32_t uniform_vectors; /* the first words, four at a time, are also the ivec4 array zs_uniforms */
} emit_params;

/* Appends `void zs_kernel(int x, int y)` and all that it calls. The text before it must define those of these that
 * the survey lists, with the meanings of ir.h, where N is a resource's id:
 *
 *     int zs_uniform(int word)       int zs_loadN(int index)              float zs_ddx(float v)
 *     int zs_addN(int index, int n)  void zs_storeN(int index, int word)  float zs_ddy(float v)
 *
 * With meters, each numbered from 1, it must also define these:
 *
 *     uint zs_loop_start(bool outermost)    bool zs_loop_stops(uint charge)    void zs_loop_end(int meter, uint start)
 *
 * Every other name that it declares outside a function also begins with `zs_`. */
void emit_kernel(text *out, ir_module *m, ir_func *kernel, emit_params params);

/* Appends the declaration of a constant array of integers. */
void emit_table(text *out, emit_language language, const char *name, const ir_word *words, uint32_t count);

/* The bits of a word, as an integer expression. */
const char *emit_word_bits(arena *a, emit_language language, emit_word word);

/* The fewest digits that read back as `value`, with a full stop whatever the locale's decimal mark is. Neither JSON nor
 * a shader has a word for infinity, which becomes a huge number, or for NaN, which becomes zero. */
const char *emit_decimal(arena *a, float value);

/* A constant, as an operand that needs no further brackets. */
const char *emit_literal(arena *a, emit_language language, ir_type type, ir_word bits);

#endif
