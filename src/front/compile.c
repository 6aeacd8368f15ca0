/* The way from source text to a unit. */
#include "base/digest.h"
#include "base/embedded.h"
#include "front/spirv.h"
#include "front/unit.h"

/* Each constant that glslang cannot fold costs another run of it. */
enum { RELAXED_ALONE = 16, MOST_RELAXED = 100 };

typedef struct compiler {
    arena *arena;
    lexer lexer;
    preprocessor pp;
    front_unit *unit;
    const source *common;
} compiler;

static compiler *compiler_new(arena *a, const zs_scene_params *params) {
    compiler *c = NEW(a, compiler);
    *c = (compiler){.arena = a, .lexer = {.arena = a}, .unit = NEW(a, front_unit)};
    c->pp = (preprocessor){.arena = a, .lexer = &c->lexer, .params = params};
    preprocess_begin(&c->pp);
    return c;
}

static bool scene_names(compiler *c, const char *name) {
    const word *wanted = intern(&c->lexer, name, strlen(name));
    for (size_t i = 0; i < c->pp.users.count; i++)
        if (c->pp.users.items[i].word == wanted) return true;
    return false;
}

static void translate(compiler *c) {
    arena *a = c->arena;
    front_unit *unit = c->unit;
    unit->tables = c->pp.tables;
    for (size_t i = 0; i < COUNT_OF(unit->facts.names_channel); i++)
        unit->facts.names_channel[i] = scene_names(c, arena_printf(a, "iChannel%zu", i));
    outline_check(&c->lexer, &c->pp.ours);
    outline_check(&c->lexer, &c->pp.users);
    decl_list ours = outline(a, c->pp.ours), users = outline(a, port_scene(&c->lexer, unit, c->pp.users));
    check_limits(a, users);
    refuse_truncation(a, users);
    resolve_names(&c->lexer, ours, users);

    const char *glsl = assemble(a, unit, ours, users);
    unit->facts.digest = digest_string(DIGEST_START, glsl);
    glslang_output output = run_glslang(a, glsl);
    for (int tries = 0; output.log && tries < MOST_RELAXED; tries++) {
        if (!relax_constants(users, output.log, tries >= RELAXED_ALONE)) break;
        output = run_glslang(a, assemble(a, unit, ours, users));
    }
    if (output.log) fail_with_log(a, unit, &c->pp, output.log);

    for (size_t i = 0; i < c->pp.sources.count; i++) {
        const source *s = c->pp.sources.items[i];
        PUSH(a, unit->sources, s);
        unit->facts.uses_library |= s->ours && is_library_path(s->name);
    }
    for (size_t i = 0; i < unit->tables.count; i++) {
        const data_table *table = &unit->tables.items[i];
        unit->facts.digest = digest_bytes(unit->facts.digest, table->words, table->word_count * sizeof(ir_word));
    }
    for (size_t i = 0; i < c->pp.files.count; i++) PUSH(a, unit->facts.files, c->pp.files.items[i]);

    unit->spirv = spirv_parse(a, output.words, output.count);
    describe_parameters(a, unit);
}

static source *source_from_text(arena *a, const char *name, const char *chars) {
    return source_new(a, arena_printf(a, "%s", name), arena_printf(a, "%s", chars), strlen(chars));
}

static const source *main_source(compiler *c, const zs_scene_params *params) {
    arena *a = c->arena;
    if (params->source) return source_from_text(a, params->path ? params->path : "scene", params->source);
    if (!params->path) arena_fail(a, ZS_ERROR_USAGE, "a scene needs a path or its source text");
    const source *s = source_read(a, params->path);
    if (!s) arena_fail(a, ZS_ERROR_IO, "cannot read %s: %m", params->path);
    PUSH(a, c->pp.files, s->name);
    return s;
}

/* Whether `mainImage` is only a macro, as in shaders written to be short. */
static bool has_macro_entry(compiler *c) {
    return !scene_names(c, "mainImage") && intern(&c->lexer, "mainImage", strlen("mainImage"))->macros[false];
}

static void compile_scene(void *data) {
    compiler *c = data;
    if (c->common) preprocess(&c->pp, c->common);
    preprocess(&c->pp, c->unit->main);
    if (has_macro_entry(c)) preprocess(&c->pp, source_from_text(c->arena, c->unit->main->name, MAIN_IMAGE_WRAPPER));
    translate(c);
}

front_unit *front_compile_pass(arena *a, const zs_scene_params *params, const char *common_name,
                               const char *common_text, bool sealed) {
    compiler *c = compiler_new(a, params);
    c->pp.sealed = sealed;
    c->common = common_text ? source_from_text(a, common_name, common_text) : NULL;
    c->unit->main = main_source(c, params);
    zs_error error;
    if (arena_try(a, compile_scene, c, &error)) return c->unit;
    c->lexer.token_count = 0;
    refuse_other_languages(a, lex(&c->lexer, c->unit->main));
    arena_fail_with(a, &error);
}

front_unit *front_compile_scene(arena *a, const zs_scene_params *params) {
    return front_compile_pass(a, params, NULL, NULL, false);
}

front_unit *front_compile_builtin(arena *a, const char *path) {
    compiler *c = compiler_new(a, NEW(a, zs_scene_params));
    size_t index = c->pp.sources.count;
    if (!preprocess_embedded(&c->pp, path)) arena_fail(a, ZS_ERROR_IO, "zeroset has no file %s", path);
    c->unit->main = c->pp.sources.items[index];
    translate(c);
    return c->unit;
}

const front_facts *front_get_facts(const front_unit *unit) { return &unit->facts; }

/* A file that the unit does not know is one of ours, from another unit of the program. */
static place locate(arena *a, const front_unit *unit, const ir_module *m, ir_loc loc) {
    if (!loc.file) return (place){unit->main, 0};
    const char *name = m->files.items[loc.file - 1];
    for (size_t i = 0; i < unit->sources.count; i++)
        if (!strcmp(unit->sources.items[i]->name, name)) return (place){unit->sources.items[i], loc.line};
    const embedded_file *file = embedded_find(name);
    return (place){source_from_text(a, name, file ? file->bytes : ""), loc.line};
}

const char *front_describe(arena *a, const front_unit *unit, const ir_module *m, ir_loc loc, const char *kind,
                           const char *message) {
    return source_message(a, locate(a, unit, m, loc), kind, message);
}

void front_fail_at(arena *a, const front_unit *unit, const ir_module *m, ir_loc loc, const char *format, ...) {
    zs_error error;
    va_list args;
    va_start(args, format);
    error_setv(&error, ZS_ERROR_SCENE, format, args);
    va_end(args);
    fail_at(a, locate(a, unit, m, loc), "%s", error.message);
}
