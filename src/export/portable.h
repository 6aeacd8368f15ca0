/* What the exporters share: a scene's frame as one pure function of the pixel. All fail through the arena. */
#ifndef EXPORT_PORTABLE_H
#define EXPORT_PORTABLE_H

#include "emit/emit.h"
#include "zeroset/export.h"

/* Raised when the interface of an exported WGSL shader, which docs/web.md describes, changes. */
enum { INTERFACE_VERSION = 1 };

/* The longest constant array that WGSL is sure to allow. */
enum { LONGEST_CONSTANT = 2047 };

/* A uniform that stays live. Inputs lie in one buffer, laid out alike by the rules of WGSL and of std140. */
typedef struct portable_input {
    const char *uniform; /* its name in the module */
    const char *member;  /* and in exported text */
    ir_type type;
    uint32_t count, offset;        /* components, and bytes from the start of the buffer */
    const zs_parameter *parameter; /* NULL for an input that every scene has */
    ir_word initial[4];
    bool used;
} portable_input;

/* A buffer that the kernel reads: a channel's picture, the keyboard, or the fixed words. */
typedef struct portable_data {
    uint32_t resource;
    const ir_word *words;
    size_t count;
    bool is_keyboard;
} portable_data;

typedef struct portable {
    arena *arena;
    ir_module *module;
    ir_func *kernel;
    emit_usage usage;
    uint32_t color_resource;
    LIST(portable_input) inputs;
    uint32_t input_bytes;
    LIST(portable_data) data;
    /* The uniform block, long tables included, for a kernel that indexes it. A page has it among its data. */
    portable_data fixed_words;
} portable;

/* Whether the kernel reads that input. */
bool portable_uses(const portable *p, const char *uniform);

/* shaders.c */
const char *portable_wgsl(const portable *p);
const char *portable_webgl(const portable *p);
const char *portable_shadertoy(const portable *p);

/* WebGL 2 has no storage buffers, so data lies in the rows of a texture this wide, which every device allows. */
enum { DATA_ROW_BITS = 11, DATA_ROW_WORDS = 1 << DATA_ROW_BITS };

/* page.c */
const char *portable_page(const portable *p, const zs_export_params *params);

#endif
