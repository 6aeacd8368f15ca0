/* Gathers a scene's passes and channels, from an export or from the files that the user names, and compiles them. */
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "front/source.h"
#include "shadertoy/load.h"

text loader_read(loader *l, const char *path, size_t limit) {
    text bytes = {.arena = l->arena};
    if (!file_read(&bytes, path, limit)) arena_fail(l->arena, ZS_ERROR_IO, "cannot read %s: %m", path);
    if (bytes.length > limit)
        arena_fail(l->arena, ZS_ERROR_IO, "cannot read %s: it is longer than the limit of %zu MB", path, limit >> 20);
    PUSH(l->arena, l->scene->files, arena_printf(l->arena, "%s", path));
    return bytes;
}

typedef enum option { NEAREST, LINEAR, MIPMAP, CLAMP, REPEAT, NOFLIP, SRGB, CUBE, OPTION_COUNT } option;

static const char *const option_names[OPTION_COUNT] = {"nearest", "linear", "mipmap", "clamp",
                                                       "repeat",  "noflip", "srgb",   "cube"};

/* FILE[,OPTION...], taken apart from the right, so that a file's name may hold commas. */
typedef struct binding {
    char *path;
    bool has[OPTION_COUNT];
} binding;

static option find_option(const char *word) {
    option found = NEAREST;
    while (found < OPTION_COUNT && strcmp(word, option_names[found]) != 0) found++;
    return found;
}

static binding parse_binding(const loader *l, const char *typed) {
    binding b = {.path = arena_printf(l->arena, "%s", typed)};
    struct stat status;
    for (char *comma; (comma = strrchr(b.path, ',')) && stat(b.path, &status) != 0; *comma = 0) {
        option found = find_option(comma + 1);
        if (found < OPTION_COUNT) b.has[found] = true;
        else if (strpbrk(comma, "./")) break;
        else
            arena_fail(l->arena, ZS_ERROR_USAGE,
                       "'%s' is no option of a channel: there are nearest, linear, mipmap, clamp, repeat, noflip, "
                       "srgb and cube",
                       comma + 1);
    }
    if (b.has[NEAREST] + b.has[LINEAR] + b.has[MIPMAP] > 1 || (b.has[CLAMP] && b.has[REPEAT]))
        arena_fail(l->arena, ZS_ERROR_USAGE, "the options of the channel '%s' contradict each other", typed);
    return b;
}

/* Every picture and video format has a zero byte near its start, and no shader has. A download that failed has
 * only its name to tell it by. */
static bool is_shader(const loader *l, const char *path) {
    text head = {.arena = l->arena};
    if (path[0] == '@' || fnmatch("*.@(png|jpg|jpeg|bin)", path, FNM_EXTMATCH | FNM_CASEFOLD) == 0) return false;
    if (!file_read(&head, path, 0)) arena_fail(l->arena, ZS_ERROR_IO, "cannot read %s: %m", path);
    return !memchr(head.chars, 0, head.length);
}

static bool is_same_file(const char *path, const char *other) {
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* A shader on two channels is one pass. */
static size_t pass_for(loader *l, const char *path, texture_shape shape) {
    for (size_t i = 0; i < l->passes.count; i++) {
        const pass_source *earlier = &l->passes.items[i];
        if (!earlier->exported && earlier->pass.shape == shape && is_same_file(earlier->name, path)) return i;
    }
    PUSH(l->arena, l->passes, (pass_source){.name = path, .pass.shape = shape});
    return l->passes.count - 1;
}

/* The defaults are the site's: mipmaps and repetition for a picture, and neither for a buffer. */
static toy_input bind_file(loader *l, const char *typed) {
    binding b = parse_binding(l, typed);
    if (strcmp(b.path, "@keyboard") == 0) return (toy_input){.source = TOY_KEYBOARD};
    bool drawn = is_shader(l, b.path);
    toy_input input = {.source = drawn ? TOY_PASS : TOY_TEXTURE,
                       .shape = b.has[CUBE] ? TEXTURE_CUBE : TEXTURE_FLAT,
                       .filter = b.has[NEAREST]                               ? TOY_NEAREST
                                 : b.has[LINEAR] || (drawn && !b.has[MIPMAP]) ? TOY_LINEAR
                                                                              : TOY_MIPMAP,
                       .repeats = b.has[REPEAT] || !(drawn || b.has[CLAMP])};
    if (drawn) {
        if (b.has[SRGB]) arena_fail(l->arena, ZS_ERROR_USAGE, "'srgb' applies to pictures, and %s is a shader", b.path);
        input.pass = pass_for(l, b.path, input.shape);
        return input;
    }
    texture_request request = {b.path, input.shape, .flip = !b.has[NOFLIP] && !b.has[CUBE], .srgb = b.has[SRGB]};
    input.texture = media_from_user(l, request);
    input.shape = input.texture->shape;
    return input;
}

/* Shaders that are given as channels see the same four channels as the scene. */
static void bind_files(loader *l) {
    size_t first = l->passes.count;
    for (size_t i = 0; i < TOY_CHANNELS; i++)
        if (l->params->channels[i]) l->image.pass.inputs[i] = bind_file(l, l->params->channels[i]);
    for (size_t i = first; i < l->passes.count; i++)
        memcpy(l->passes.items[i].pass.inputs, l->image.pass.inputs, sizeof l->image.pass.inputs);
}

static void read_common(loader *l) {
    if (l->common_code) arena_fail(l->arena, ZS_ERROR_USAGE, "%s has a Common tab of its own", l->params->path);
    text code = loader_read(l, l->params->common, MAX_SOURCE_BYTES);
    if (strlen(code.chars) != code.length)
        arena_fail(l->arena, ZS_ERROR_SCENE, "%s: error: the file holds a zero byte: save it as UTF-8 text",
                   l->params->common);
    l->common_name = l->params->common;
    l->common_code = code.chars;
}

/* Pasted code has lost its channels. An export, or a scene written for zeroset, is as its author meant it. */
static void notice_empty_channels(const loader *l, const pass_source *source, const front_unit *unit) {
    const front_facts *facts = front_get_facts(unit);
    if (source->exported || facts->uses_library) return;
    for (size_t i = 0; i < TOY_CHANNELS; i++) {
        if (!facts->names_channel[i] || source->pass.inputs[i].source != TOY_NOTHING) continue;
        PUSH(l->arena, l->scene->notices,
             arena_printf(l->arena, "%s: notice: iChannel%zu reads as black: give it a picture with --channel%zu FILE",
                          source->name, i, i));
    }
}

/* The type of each iChannel reaches glsl/texture/sampler.glsl as a macro. */
static const front_unit *compile(const loader *l, const pass_source *source) {
    static const char *const types[] = {[TEXTURE_FLAT] = "2D", [TEXTURE_CUBE] = "Cube", [TEXTURE_VOLUME] = "3D"};
    LIST(const char *) defines = {0};
    for (size_t i = 0; i < l->params->define_count; i++) PUSH(l->arena, defines, l->params->defines[i]);
    for (size_t i = 0; i < TOY_CHANNELS; i++)
        PUSH(l->arena, defines,
             arena_printf(l->arena, "ZS_CHANNEL%zu=zs_sampler%s", i, types[source->pass.inputs[i].shape]));
    zs_scene_params params = *l->params;
    params.path = source->name;
    params.source = source->code;
    params.defines = defines.items;
    params.define_count = defines.count;
    const front_unit *unit = front_compile_pass(l->arena, &params, l->common_name, l->common_code, source->exported);
    notice_empty_channels(l, source, unit);
    return unit;
}

void toy_load(zs_scene *scene, const zs_scene_params *params) {
    arena *a = scene->arena;
    zs_scene_params named = *params;
    if (!params->path && !params->source) arena_fail(a, ZS_ERROR_USAGE, "a scene needs a path or its source text");
    if (!params->path) named.path = "scene";
    struct stat status;
    if (params->media && (stat(params->media, &status) != 0 || !S_ISDIR(status.st_mode)))
        arena_fail(a, ZS_ERROR_IO, "there is no media folder %s", params->media);

    loader l = {.arena = a, .scene = scene, .params = &named};
    if (!load_export(&l)) l.image = (pass_source){.name = named.path, .code = named.source};
    if (params->common) read_common(&l);
    bind_files(&l);

    toy_project *project = NEW(a, toy_project);
    memcpy(project->inputs, l.image.pass.inputs, sizeof project->inputs);
    scene->project = project;
    scene->unit = compile(&l, &l.image);
    for (size_t i = 0; i < l.passes.count; i++) {
        toy_pass pass = l.passes.items[i].pass;
        pass.unit = compile(&l, &l.passes.items[i]);
        scene_add_unit(scene, pass.unit);
        PUSH(a, project->passes, pass);
    }
}
