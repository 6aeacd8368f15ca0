/* The front end: GLSL text to SPIR-V, and SPIR-V to IR. Every function here fails through its arena. */
#ifndef FRONT_FRONT_H
#define FRONT_FRONT_H

#include "ir/ir.h"
#include "zeroset/scene.h"

/* One compiled source file. It never changes, so threads may read it into modules of their own. */
typedef struct front_unit front_unit;

/* Compiles a user's file, with Shadertoy's inputs declared. `<name>` includes glsl/lib/name. */
front_unit *front_compile_scene(arena *a, const zs_scene_params *params);

/* The same, after the text of a Shadertoy Common tab, unless that is NULL. Code that is `sealed`, because it came in
 * a downloaded export, can include the library but no file. */
front_unit *front_compile_pass(arena *a, const zs_scene_params *params, const char *common_name,
                               const char *common_text, bool sealed);

/* Compiles one of the project's own files: "glsl/render/shader.glsl". Shadertoy's inputs are declared there too, and
 * `"name"` includes a file beside it. Such a file may also declare resources, each a buffer block whose one member
 * is an unsized array of uint, int or float and gives the resource its name:
 *
 *     layout(std430) buffer ZsPixels { uint zsPixels[]; };
 *
 * Our files, the library included, can call five functions that become the opcodes of the same names:
 *
 *     vec3 zsSeed(vec3 p);  vec3 zsGradient(float v, vec3 seeded);  mat4 zsSeries(float v, vec3 seeded);
 *     float zsSpan(float low, float high);  vec2 zsBounds(float v); */
front_unit *front_compile_builtin(arena *a, const char *path);

/* What compiling a scene found out. */
typedef struct front_facts {
    LIST(zs_parameter) parameters;
    LIST(const char *) files;
    LIST(const char *) notices;
    bool uses_library; /* it includes a file of glsl/lib */
    bool names_channel[4];
    uint64_t digest; /* of its code, after preprocessing */
} front_facts;

const front_facts *front_get_facts(const front_unit *unit);

/* "file:line: kind: message", with the source line beneath, for a place in a module that `unit` was read into. */
const char *front_describe(arena *a, const front_unit *unit, const ir_module *m, ir_loc loc, const char *kind,
                           const char *message);

/* Fails with such an error. */
_Noreturn void front_fail_at(arena *a, const front_unit *unit, const ir_module *m, ir_loc loc, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* A function that a unit defines. Its IR parameters are the scalars of its `in` and `inout` parameters, in order.
 * Its IR results are the scalars of its return value, then of its `out` and `inout` parameters. */
typedef struct front_function {
    const char *name;      /* as its author wrote it */
    const char *signature; /* "float(vec3)", "void(out vec4,vec2)", "void(inout World)"; the scene's own
                              structs as "struct Hit(vec3)" */
    ir_loc loc;
    bool from_library;
    ir_func *func;
    uint32_t definition, spirv_id; /* where the unit keeps it */
} front_function;

typedef struct front_symbols {
    LIST(front_function) functions;
    ir_func *initialiser; /* gives the unit's globals their initial values; no parameters or results */
} front_symbols;

/* Adds a unit's functions to a module. Uniforms, resources and our globals named `zs...` are shared with other units by
 * name. All variables are still ir_vars: pass_promote() builds the SSA form. */
front_symbols front_read(ir_module *m, const front_unit *unit);

/* The name of the ir_var that is gl_FragCoord. */
#define FRONT_FRAG_COORD "zs_gl_FragCoord"

/* A run of a function's IR parameters or results. */
typedef struct front_port {
    const char *name, *type;
    uint32_t first, count;
} front_port;

typedef struct front_ports {
    LIST(front_port) inputs; /* each `in` and `inout` parameter */
    LIST(front_port) floats; /* each float that it gives, outside arrays: "", ".x", ".member", ".outParameter" */
} front_ports;

front_ports front_get_ports(arena *a, const front_unit *unit, const front_function *f);

/* The source of a scene whose `equation` is a formula such as "x^2 + 2xy^2 = z". */
const char *front_formula_source(arena *a, const char *formula);

#endif
