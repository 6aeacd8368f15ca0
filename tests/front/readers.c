#include "readers.h"

#include <stdio.h>
#include <stdlib.h>

#include "front/csv.h"
#include "front/front.h"
#include "grammar.h"
#include "render/scene.h"
#include "shadertoy/project.h"

typedef struct feeding {
    arena *arena;
    fuzzed_reader which;
    const char *bytes;
    size_t length;
    const char *generated; /* GLSL that a reader wrote, which has to compile */
} feeding;

_Noreturn static void report(const char *fault) {
    (void)fprintf(stderr, "%s\n", fault);
    abort();
}

static void compile(arena *a, const char *glsl) {
    ir_module *m = ir_module_new(a);
    front_symbols symbols = front_read(m, front_compile_pass(a, &(zs_scene_params){.source = glsl}, NULL, NULL, true));
    for (size_t i = 0; i <= symbols.functions.count; i++) {
        const char *fault = ir_validate(m, i ? symbols.functions.items[i - 1].func : symbols.initialiser);
        if (fault) report(fault);
    }
}

static void load_export(arena *a, const char *json) {
    toy_load(&(zs_scene){.arena = a}, &(zs_scene_params){.path = "/dev/null/a.json", .source = json});
}

static void feed(void *data) {
    feeding *f = data;
    text input = {.arena = f->arena};
    text_append(&input, f->bytes, f->length);
    if (f->which == READ_FORMULA) f->generated = front_formula_source(f->arena, input.chars);
    if (f->which == READ_SPIRV) f->generated = grammar_spell(f->arena, f->bytes, f->length);
    if (f->which == READ_TABLE)
        f->generated =
            table_from_csv(f->arena, "t", source_new(f->arena, "t.csv", input.chars, input.length)).declarations;
    if (f->which == READ_EXPORT) load_export(f->arena, input.chars);
    else compile(f->arena, f->generated ? f->generated : input.chars);
}

bool feed_reader(fuzzed_reader which, const char *bytes, size_t length) {
    zs_error error;
    feeding f = {arena_create(&error), which, bytes, length, NULL};
    if (!f.arena) report(error.message);
    bool accepted = arena_try(f.arena, feed, &f, &error);
    if (!accepted && f.generated && !strstr(error.message, "limit")) report(error.message);
    arena_destroy(f.arena);
    return accepted;
}
