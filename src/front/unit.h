/* A compiled unit, and the steps that make one. compile.c runs them in order. */
#ifndef FRONT_UNIT_H
#define FRONT_UNIT_H

#include "front/front.h"
#include "front/outline.h"
#include "front/preprocess.h"

/* The scene's global names carry this prefix in glslang, so that they clash with none of ours or of newer GLSL. */
#define SCENE_PREFIX "zsu_"
#define REPLACEMENT_PREFIX "zs_"
#define ARGUMENT_PREFIX "zs_in_"

/* The entry point of a shader whose `mainImage` can be called as Shadertoy calls it, but has another form. */
#define MAIN_IMAGE_WRAPPER "void zsMainImage(out vec4 zsColor, vec2 zsPixel) { mainImage(zsColor, zsPixel); }"

static inline bool is_scene_name(const char *name) { return !strncmp(name, SCENE_PREFIX, strlen(SCENE_PREFIX)); }

/* What SPIR-V does not say about a function. */
typedef struct function_note {
    const char *name;
    place place;
    passing_list params;
    bool undefined; /* the source has only its prototype */
} function_note;

struct front_unit {
    const struct spirv_module *spirv;
    const source *main;
    LIST(const source *) sources;
    LIST(place) lines;             /* where each line of glslang's input came from, from line 0 */
    LIST(function_note) functions; /* in the order of their definitions */
    LIST(declarator) parameters;
    table_list tables; /* each is declared as a uniform, whose values the reader supplies */
    front_facts facts;
};

/* port.c: rewrites what other shader hosts expect (their uniforms, `main`, `out`) in Shadertoy's terms. */
token_list port_scene(lexer *l, front_unit *unit, token_list tokens);

/* port.c: of a scalar or vector type, and 0 for any other. */
int component_count(const char *type);

/* literals.c: if `d` is a long array of plain numbers, makes a table of it and appends that one's declaration. */
bool take_literal_array(lexer *l, front_unit *unit, const decl *d, token_list *out);

/* limits.c */
void check_limits(arena *a, decl_list users);

/* fractions.c: fails where an equation divides constant integers with a remainder. */
void refuse_truncation(arena *a, decl_list users);

/* names.c: keeps the scene's names apart from ours, and marks the declarations to compile. */
void resolve_names(lexer *l, decl_list ours, decl_list users);

extern const char builtin_functions[], builtin_types[]; /* divided by spaces */

/* A name, or a message with names in it, as its author wrote it. */
const char *original_names(arena *a, const char *chars);

/* assemble.c: the text for glslang. Fills the unit's lines and functions. */
const char *assemble(arena *a, front_unit *unit, decl_list ours, decl_list users);

/* glslang.c: SPIR-V, or else glslang's messages. */
typedef struct glslang_output {
    const uint32_t *words;
    size_t count;
    const char *log;
} glslang_output;

glslang_output run_glslang(arena *a, const char *glsl);

/* diagnose.c: ends the job with glslang's messages, in the user's terms. */
_Noreturn void fail_with_log(arena *a, const front_unit *unit, const preprocessor *pp, const char *log);

/* hints.c: fails if the syntax error at `at` comes from a semicolon missing on the line before. */
void check_semicolon(arena *a, token_list tokens, place at);

/* hints.c: fails if it comes from a type that is mistyped, or that needs the library. */
void check_types(arena *a, const preprocessor *pp, place at);

/* hints.c: what to add to a message about an unknown name, or "". */
const char *hint_for(arena *a, const preprocessor *pp, const char *message);

/* diagnose.c: if glslang stopped at a global whose value it could not compute, drops that one's `const` and returns
 * true. With `and_later`, so it does for the later ones, but for the integers, which may be sizes. */
bool relax_constants(decl_list users, const char *log, bool and_later);

/* hints.c: fails if the text is in another shading language. */
void refuse_other_languages(arena *a, token_list tokens);

/* parameters.c: fills the unit's facts from its parameters' declarations. */
void describe_parameters(arena *a, front_unit *unit);

#endif
