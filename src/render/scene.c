/* Loads a scene, and decides which kind it is. */
#include "render/scene.h"

#include <string.h>

#include "base/digest.h"
#include "base/nearest.h"
#include "shadertoy/project.h"

typedef struct loading {
    zs_scene *scene;
    const zs_scene_params *params;
    arena *scratch; /* for a module that is only looked at */
} loading;

/* Gives the new number of strings. */
static size_t drop_repeats(const char **strings, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t earlier = 0;
        while (earlier < kept && strcmp(strings[earlier], strings[i]) != 0) earlier++;
        if (earlier == kept) strings[kept++] = strings[i];
    }
    return kept;
}

static void add_parameter(zs_scene *scene, const zs_parameter *added) {
    for (size_t i = 0; i < scene->parameters.count; i++) {
        const zs_parameter *p = &scene->parameters.items[i];
        if (strcmp(p->name, added->name) != 0) continue;
        if (p->type == added->type && p->count == added->count) return;
        arena_fail(scene->arena, ZS_ERROR_SCENE, "two passes give the parameter '%s' different types", p->name);
    }
    PUSH(scene->arena, scene->parameters, *added);
}

void scene_add_unit(zs_scene *scene, const front_unit *unit) {
    const front_facts *facts = front_get_facts(unit);
    for (size_t i = 0; i < facts->parameters.count; i++) add_parameter(scene, &facts->parameters.items[i]);
    for (size_t i = 0; i < facts->files.count; i++) PUSH(scene->arena, scene->files, facts->files.items[i]);
    for (size_t i = 0; i < facts->notices.count; i++) PUSH(scene->arena, scene->notices, facts->notices.items[i]);
    scene->digest = digest_bytes(scene->digest, &facts->digest, sizeof facts->digest);
}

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

_Noreturn static void fail_without_entry(const zs_scene *scene, const ir_module *m, const front_symbols *symbols) {
    for (size_t i = 1; i < COUNT_OF(entry_points); i++) {
        const char *name = entry_points[i].name;
        const front_function *f = find(symbols, name, NULL);
        if (f)
            front_fail_at(m->arena, scene->unit, m, f->loc, "'%s' has the wrong signature: write %s", name,
                          entry_points[i].spelling);
    }
    const char *hint = "";
    for (size_t k = 0; k < symbols->functions.count; k++) {
        const front_function *f = &symbols->functions.items[k];
        if (f->from_library) continue;
        nearest meant = {.typed = f->name};
        for (size_t i = 1; i < COUNT_OF(entry_points); i++) nearest_offer(&meant, entry_points[i].name);
        if (meant.best && meant.distance <= 2)
            front_fail_at(m->arena, scene->unit, m, f->loc, "there is nothing to render: should '%s' be '%s'?", f->name,
                          meant.best);
        if (strstr(f->signature, "(vec3)")) hint = arena_printf(m->arena, ", or name a function: --field %s", f->name);
    }
    front_fail_at(m->arena, scene->unit, m, (ir_loc){0},
                  "there is nothing to render: define float scene(vec3 p), float equation(vec3 p) or "
                  "void mainImage(out vec4 color, in vec2 pixel)%s",
                  hint);
}

static zs_scene_kind kind_of(const zs_scene *scene, const ir_module *m, const front_symbols *symbols) {
    for (size_t i = 0; i < COUNT_OF(entry_points); i++)
        for (size_t k = 0; k < 2 && entry_points[i].signatures[k]; k++)
            if (find(symbols, entry_points[i].name, entry_points[i].signatures[k])) return entry_points[i].kind;
    fail_without_entry(scene, m, symbols);
}

static void inspect(void *data) {
    const loading *l = data;
    if (l->scene->field) {
        l->scene->kind = ZS_SCENE_FIELD;
        l->scene->lift = lift_plan_for(l->scratch, l->scene->unit, l->scene->field);
        return;
    }
    ir_module *m = ir_module_new(l->scratch);
    front_symbols symbols = front_read(m, l->scene->unit);
    l->scene->kind = kind_of(l->scene, m, &symbols);
}

/* Of a channel, only the options count: the bytes of its file are for whoever compares scenes to add. */
static uint64_t digest_of_options(const zs_scene_params *params) {
    uint64_t digest = digest_string(DIGEST_START, params->field);
    for (size_t i = 0; i < COUNT_OF(params->channels); i++) {
        const char *channel = params->channels[i];
        digest = digest_string(digest, channel ? "set" : NULL);
        if (channel) digest = digest_string(digest, channel[0] == '@' ? channel : strchr(channel, ','));
    }
    return digest_bytes(digest, &params->placeholder_media, sizeof params->placeholder_media);
}

static void load(void *data) {
    loading *l = data;
    arena *a = l->scene->arena;
    zs_scene *scene = l->scene = arena_copy(a, l->scene, 1, sizeof *scene);
    scene->digest = digest_of_options(l->params);
    if (l->params->field) scene->field = arena_printf(a, "%s", l->params->field);
    zs_scene_params params = *l->params;
    if (params.equation && (params.path || params.source || params.field))
        arena_fail(a, ZS_ERROR_USAGE, "an equation takes the place of a file, and has no function to lift");
    if (params.equation) {
        params.path = "equation";
        params.source = front_formula_source(a, params.equation);
    }
    toy_load(scene, &params);
    scene_add_unit(scene, scene->unit);
    for (size_t i = 0; params.equation && i < scene->parameters.count; i++) {
        const zs_parameter *p = &scene->parameters.items[i];
        if (p->initial[0] == 1)
            PUSH(a, scene->notices,
                 arena_printf(a, "equation: notice: '%s' is a parameter, which is 1 unless it is set", p->name));
    }
    scene->files.count = drop_repeats(scene->files.items, scene->files.count);
    scene->notices.count = drop_repeats(scene->notices.items, scene->notices.count);
}

zs_scene *zs_scene_load(const zs_scene_params *params, zs_error *error) {
    arena *a = arena_create(error);
    if (!a) return NULL;
    loading l = {&(zs_scene){.arena = a}, params, arena_create(error)};
    bool loaded = l.scratch && arena_try(a, load, &l, error) && arena_try(l.scratch, inspect, &l, error);
    if (l.scratch) arena_destroy(l.scratch);
    if (!loaded) arena_destroy(a);
    return loaded ? l.scene : NULL;
}

void zs_scene_destroy(zs_scene *scene) {
    if (scene) arena_destroy(scene->arena);
}

zs_scene_kind zs_scene_get_kind(const zs_scene *scene) { return scene->kind; }

const zs_parameter *zs_scene_get_parameters(const zs_scene *scene, size_t *count) {
    *count = scene->parameters.count;
    return scene->parameters.items;
}

const char *const *zs_scene_get_files(const zs_scene *scene, size_t *count) {
    *count = scene->files.count;
    return scene->files.items;
}

const char *const *zs_scene_get_notices(const zs_scene *scene, size_t *count) {
    *count = scene->notices.count;
    return scene->notices.items;
}

typedef struct listing {
    arena *arena;
    const zs_scene *scene;
    name_list names;
} listing;

static void list_fields(void *data) {
    listing *l = data;
    l->names = lift_candidates(l->arena, l->scene->unit);
    l->names.count = drop_repeats(l->names.items, l->names.count);
}

bool zs_scene_find_fields(const zs_scene *scene, void (*found)(void *user, const char *name), void *user,
                          zs_error *error) {
    listing l = {arena_create(error), scene, {0}};
    if (!l.arena) return false;
    bool listed = arena_try(l.arena, list_fields, &l, error);
    for (size_t i = 0; listed && i < l.names.count; i++) found(user, l.names.items[i]);
    arena_destroy(l.arena);
    return listed;
}
