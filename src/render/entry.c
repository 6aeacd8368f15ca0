/* Finds a scene's entry point, and tells its author of functions that were meant to be one, or to be a hook. */
#include "render/entry.h"

#include <string.h>
#include <strings.h>

#include "base/nearest.h"

enum { MOST_TYPOS = 2 };

static const front_function *find(const front_symbols *symbols, const char *name, const char *signature) {
    for (size_t i = 0; i < symbols->functions.count; i++) {
        const front_function *f = &symbols->functions.items[i];
        if (!f->from_library && !strcmp(f->name, name) && (!signature || !strcmp(f->signature, signature))) return f;
    }
    return NULL;
}

static const struct {
    zs_scene_kind kind;
    const char *name, *signatures[2], *spelling;
} entry_points[] = {
    {ZS_SCENE_SHADER, "zsMainImage", {"void(out vec4,vec2)"}, ""},
    {ZS_SCENE_SHADER, "mainImage", {"void(out vec4,vec2)"}, "void mainImage(out vec4 color, in vec2 pixel)"},
    {ZS_SCENE_FIELD,
     "scene",
     {"float(vec3)", "Surface(vec3)"},
     "float scene(vec3 p), or Surface scene(vec3 p) with the Surface of <zeroset.glsl>"},
    {ZS_SCENE_EQUATION, "equation", {"float(vec3)"}, "float equation(vec3 p)"},
    {ZS_SCENE_FIELD, "onCell", {"Figure(Cell)"}, "Figure onCell(Cell cell), with the types of <zeroset.glsl>"},
};

_Noreturn static void fail_without_entry(const front_unit *unit, const ir_module *m, const front_symbols *symbols) {
    for (size_t i = 1; i < COUNT_OF(entry_points); i++) {
        const char *name = entry_points[i].name;
        const front_function *f = find(symbols, name, NULL);
        if (f)
            front_fail_at(m->arena, unit, m, f->loc, "'%s' has the wrong signature: write %s", name,
                          entry_points[i].spelling);
    }
    const char *hint = "";
    for (size_t k = 0; k < symbols->functions.count; k++) {
        const front_function *f = &symbols->functions.items[k];
        if (f->from_library) continue;
        nearest meant = {.typed = f->name};
        for (size_t i = 1; i < COUNT_OF(entry_points); i++) nearest_offer(&meant, entry_points[i].name);
        if (meant.best && meant.distance <= MOST_TYPOS)
            front_fail_at(m->arena, unit, m, f->loc, "there is nothing to render: should '%s' be '%s'?", f->name,
                          meant.best);
        if (strstr(f->signature, "(vec3)")) hint = arena_printf(m->arena, ", or name a function: --field %s", f->name);
    }
    front_fail_at(m->arena, unit, m, (ir_loc){0},
                  "there is nothing to render: define float scene(vec3 p), float equation(vec3 p) or "
                  "void mainImage(out vec4 color, in vec2 pixel)%s",
                  hint);
}

zs_scene_kind entry_find_kind(const front_unit *unit, const ir_module *m, const front_symbols *symbols) {
    for (size_t i = 0; i < COUNT_OF(entry_points); i++)
        for (size_t k = 0; k < 2 && entry_points[i].signatures[k]; k++)
            if (find(symbols, entry_points[i].name, entry_points[i].signatures[k])) return entry_points[i].kind;
    fail_without_entry(unit, m, symbols);
}

static const char *const hooks[] = {"onFrame", "onRay",   "onBend", "onSky",    "onMaterial", "onHit",
                                    "onMiss",  "onPixel", "onCell", "onFigure", "onPattern"};

static bool is_called(const ir_module *m, const front_symbols *symbols, const front_function *f) {
    ir_func_list others = {0};
    for (size_t i = 0; i < symbols->functions.count; i++)
        if (&symbols->functions.items[i] != f) PUSH(m->arena, others, symbols->functions.items[i].func);
    ir_func_list reached = ir_reachable(m, others.items, others.count);
    for (size_t i = 0; i < reached.count; i++)
        if (reached.items[i] == f->func) return true;
    return false;
}

/* NULL if the name is no hook's, or is one that will be called. */
static const char *hook_advice(arena *a, const front_unit *unit, const char *name) {
    if (strncasecmp(name, "on", 2) != 0) return NULL;
    nearest meant = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) nearest_offer(&meant, hooks[i]);
    if (!meant.best || meant.distance > MOST_TYPOS) return NULL;
    if (strcmp(name, meant.best) != 0)
        return arena_printf(a, "nothing calls '%s': should it be '%s'?", name, meant.best);
    if (front_get_facts(unit)->uses_library) return NULL;
    return arena_printf(a, "nothing calls '%s': a hook needs #include <zeroset.glsl>", name);
}

name_list entry_find_idle_hooks(const front_unit *unit, const ir_module *m, const front_symbols *symbols) {
    name_list notices = {0};
    for (size_t i = 0; i < symbols->functions.count; i++) {
        const front_function *f = &symbols->functions.items[i];
        const char *advice = f->from_library ? NULL : hook_advice(m->arena, unit, f->name);
        if (advice && !is_called(m, symbols, f))
            PUSH(m->arena, notices, front_describe(m->arena, unit, m, f->loc, "notice", advice));
    }
    return notices;
}
