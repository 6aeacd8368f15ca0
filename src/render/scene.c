/* zs_scene: loads a scene, and answers questions about it. */
#include "render/scene.h"

#include <string.h>

#include "base/digest.h"
#include "base/given.h"
#include "render/entry.h"
#include "shadertoy/project.h"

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

typedef struct loading {
    zs_scene *scene;
    const zs_scene_params *params;
    arena *scratch; /* for a module that is only looked at */
    name_list advice;
} loading;

static void inspect(void *data) {
    loading *l = data;
    zs_scene *scene = l->scene;
    if (scene->field) {
        scene->kind = ZS_SCENE_FIELD;
        scene->lift = lift_plan_for(l->scratch, scene->unit, scene->field);
        return;
    }
    ir_module *m = ir_module_new(l->scratch);
    front_symbols symbols = front_read(m, scene->unit);
    scene->kind = entry_find_kind(scene->unit, m, &symbols);
    if (scene->kind != ZS_SCENE_SHADER) l->advice = entry_find_idle_hooks(scene->unit, m, &symbols);
}

/* Each arena's failures are caught apart, so what the scratch holds is copied in a step of its own. */
static void keep_advice(void *data) {
    const loading *l = data;
    for (size_t i = 0; i < l->advice.count; i++)
        PUSH(l->scene->arena, l->scene->notices, arena_printf(l->scene->arena, "%s", l->advice.items[i]));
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

static bool check_params(const zs_scene_params *params, zs_error *error) {
    if (params->equation && (params->path || params->source || params->field))
        return error_set(error, ZS_ERROR_USAGE, "an equation takes the place of a file, and has no function to lift");
    for (size_t i = 0; i < params->define_count; i++)
        if (!params->defines || !params->defines[i]) return error_set(error, ZS_ERROR_USAGE, "define %zu is NULL", i);
    for (size_t i = 0; i < params->include_dir_count; i++)
        if (!params->include_dirs || !params->include_dirs[i])
            return error_set(error, ZS_ERROR_USAGE, "include folder %zu is NULL", i);
    return true;
}

zs_scene *zs_scene_load(const zs_scene_params *params, zs_error *error) {
    if (!GIVEN(params, error) || !check_params(params, error)) return NULL;
    arena *a = arena_create(error);
    if (!a) return NULL;
    loading l = {&(zs_scene){.arena = a}, params, arena_create(error), {0}};
    bool loaded = l.scratch && arena_try(a, load, &l, error) && arena_try(l.scratch, inspect, &l, error) &&
                  arena_try(a, keep_advice, &l, error);
    arena_destroy(l.scratch);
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
    if (!GIVEN(scene, error) || !GIVEN(found, error)) return false;
    listing l = {arena_create(error), scene, {0}};
    if (!l.arena) return false;
    bool listed = arena_try(l.arena, list_fields, &l, error);
    for (size_t i = 0; listed && i < l.names.count; i++) found(user, l.names.items[i]);
    arena_destroy(l.arena);
    return listed;
}
