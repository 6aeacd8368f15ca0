/* Finds the textures that channels name: in files, or among those that we generate in place of the site's. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/digest.h"
#include "shadertoy/load.h"

enum { MAX_PICTURE_BYTES = 1 << 30 };

/* A texture of the site that needs more than its file's bytes. */
typedef struct known_texture {
    const char *name;         /* ours, for --channelN @name */
    const char *file, *older; /* how the site's file names begin, now and before 2017 */
    texture *(*generate)(arena *a, texture like);
    texture like; /* TEXTURE_RED means that the site keeps only the file's red channel */
} known_texture;

#define FLAT(format, side) {TEXTURE_FLAT, TEXTURE_##format, side, side, 1, NULL}
#define VOLUME(format, side) {TEXTURE_VOLUME, TEXTURE_##format, side, side, side, NULL}

static const known_texture known_textures[] = {
    {"gray-noise-small", "0a40562379b63dfb", "tex10.png", texture_white_noise, FLAT(RED, 64)},
    {"gray-noise-medium", "0c7bf5fe9462d5bf", "tex12.png", texture_white_noise, FLAT(RED, 256)},
    {"rgba-noise-small", "3083c722c0c738ca", "tex11.png", texture_white_noise, FLAT(BYTES, 64)},
    {"rgba-noise-medium", "f735bee5b64ef988", "tex16.png", texture_white_noise, FLAT(BYTES, 256)},
    {"gray-noise-3d", "27012b4eadd0c3ce", NULL, texture_white_noise, VOLUME(RED, 32)},
    {"rgba-noise-3d", "aea6b99da1d53055", NULL, texture_white_noise, VOLUME(BYTES, 32)},
    {"blue-noise", "cb49c003b454385a", NULL, texture_blue_noise, FLAT(BYTES, 1024)},
    {"bayer", "85a6d68622b36995", "tex15.png", texture_bayer, FLAT(RED, 8)},
    {NULL, "ad56fba948dfba9a", "tex19.png", NULL, FLAT(RED, 512)}, /* pebbles */
};

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *extension(const char *path) {
    const char *dot = strrchr(base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

static const known_texture *find_known(const char *path) {
    const char *name = base_name(path);
    for (const known_texture *k = known_textures; k < known_textures + COUNT_OF(known_textures); k++)
        if (strncmp(name, k->file, strlen(k->file)) == 0 || (k->older && strcmp(name, k->older) == 0)) return k;
    return NULL;
}

static const char *export_folder(const loader *l) {
    const char *path = l->params->path;
    int length = (int)(base_name(path) - path);
    return length ? arena_printf(l->arena, "%.*s", MAX(length - 1, 1), path) : ".";
}

static _Noreturn void refuse_escape(const loader *l, const char *name) {
    arena_fail(l->arena, ZS_ERROR_SCENE,
               "%s: error: the path '%s' leads outside this file's folder and the media folder", l->params->path, name);
}

static bool is_inside(const char *real_path, const char *folder) {
    char real_folder[PATH_MAX];
    if (!folder || !realpath(folder, real_folder)) return false;
    size_t length = strlen(real_folder);
    return strncmp(real_path, real_folder, length) == 0 && (length == 1 || real_path[length] == '/');
}

/* The path of `name` under `folder`, or NULL if no plain file is there. Links may not lead out. */
static const char *file_under(const loader *l, const char *folder, const char *name) {
    if (!folder) return NULL;
    const char *path = arena_printf(l->arena, "%s/%s", folder, name + strspn(name, "/"));
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real)) return NULL;
    if (!is_inside(real, l->params->media) && !is_inside(real, export_folder(l))) refuse_escape(l, name);
    return stat(real, &status) == 0 && S_ISREG(status.st_mode) ? path : NULL;
}

/* A path that begins with a slash is an address on the site, never a place on this machine. */
static const char *find_in_folders(const loader *l, const char *name) {
    if (strstr(arena_printf(l->arena, "/%s/", name), "/../")) refuse_escape(l, name);
    const char *folders[] = {l->params->media, export_folder(l)};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *path = file_under(l, folders[i], name);
        if (!path) path = file_under(l, folders[i], base_name(name));
        if (path) return path;
    }
    return NULL;
}

/* "sky.png" with the ending "_1.png" is "sky_1.png". */
static const char *with_ending(const loader *l, const char *name, const char *ending) {
    return arena_printf(l->arena, "%.*s%s", (int)(extension(name) - name), name, ending);
}

/* The site's rule. */
static const char *face_name(const loader *l, const char *name, int face) {
    return face ? with_ending(l, name, arena_printf(l->arena, "_%d%s", face, extension(name))) : name;
}

static texture *read_texture(loader *l, const char *path) {
    text bytes = loader_read(l, path, MAX_PICTURE_BYTES);
    return texture_decode(l->arena, path, &bytes);
}

static texture *read_cube(loader *l, const char *const paths[CUBE_FACES]) {
    texture *cube = NULL;
    for (size_t i = 0; i < CUBE_FACES; i++) {
        const texture *face = read_texture(l, paths[i]);
        int side = face->width;
        if (!cube) cube = texture_new(l->arena, (texture){TEXTURE_CUBE, face->format, side, side, CUBE_FACES, NULL});
        if (face->shape != TEXTURE_FLAT || side != cube->width || face->height != side)
            arena_fail(l->arena, ZS_ERROR_IO, "the faces of a cube map must be squares of one size, but '%s' is %dx%d",
                       paths[i], side, face->height);
        if (face->format != cube->format) face = texture_converted(l->arena, face, cube->format);
        size_t words = texture_texels(face) * texture_texel_words(face);
        memcpy(cube->words + i * words, face->words, words * sizeof(ir_word));
    }
    return cube;
}

static texture *stand_in(loader *l, texture_request request, const char *missing) {
    if (!l->params->placeholder_media)
        arena_fail(l->arena, ZS_ERROR_IO,
                   "%s: error: the shader needs %s '%s'. Save it as '%s/%s' or in the folder given by --media, or "
                   "render with a stand-in by --placeholder-media",
                   l->params->path, request.moving ? "a still picture in place of the video" : "the site's picture",
                   request.moving ? request.name : missing, l->params->media ? l->params->media : export_folder(l),
                   base_name(missing));
    PUSH(l->arena, l->scene->notices,
         arena_printf(l->arena, "%s: note: a generated picture stands in for '%s'", l->params->path, request.name));
    return texture_placeholder(l->arena, request.shape, digest_string(DIGEST_START, base_name(request.name)));
}

static texture *find_for_export(loader *l, texture_request request, const known_texture *known) {
    const char *name = request.moving ? with_ending(l, request.name, ".png") : request.name;
    const char *paths[CUBE_FACES];
    for (int i = 0; i < (request.shape == TEXTURE_CUBE ? CUBE_FACES : 1); i++) {
        paths[i] = find_in_folders(l, face_name(l, name, i));
        if (paths[i]) continue;
        if (known && known->generate) return known->generate(l->arena, known->like);
        return stand_in(l, request, face_name(l, name, i));
    }
    return request.shape == TEXTURE_CUBE ? read_cube(l, paths) : read_texture(l, paths[0]);
}

/* The site never flips a volume. */
static const texture *finish(const loader *l, texture *t, texture_request request) {
    if (request.flip && t->shape != TEXTURE_VOLUME) texture_flip(t);
    return request.srgb ? texture_decoded_from_srgb(l->arena, t) : t;
}

const texture *media_from_export(loader *l, texture_request request) {
    for (size_t i = 0; i < l->textures.count; i++) {
        texture_request earlier = l->textures.items[i].request;
        if (strcmp(earlier.name, request.name) == 0 && earlier.shape == request.shape && earlier.flip == request.flip &&
            earlier.srgb == request.srgb)
            return l->textures.items[i].texture;
    }
    const known_texture *known = find_known(request.name);
    texture *t = find_for_export(l, request, known);
    if (t->shape != request.shape)
        arena_fail(l->arena, ZS_ERROR_SCENE, "%s: error: '%s' is not the kind of texture that its channel expects",
                   l->params->path, request.name);
    if (known && known->like.format == TEXTURE_RED) t = texture_converted(l->arena, t, TEXTURE_RED);
    loaded_texture loaded = {request, finish(l, t, request)};
    PUSH(l->arena, l->textures, loaded);
    return loaded.texture;
}

static texture *generate_by_name(const loader *l, const char *name) {
    text names = {.arena = l->arena};
    for (const known_texture *k = known_textures; k < known_textures + COUNT_OF(known_textures); k++) {
        if (!k->name) continue;
        if (strcmp(k->name, name + 1) == 0) return k->generate(l->arena, k->like);
        text_printf(&names, "@%s, ", k->name);
    }
    arena_fail(l->arena, ZS_ERROR_USAGE, "there is no input '%s'; there are %s@keyboard", name, names.chars);
}

const texture *media_from_user(loader *l, texture_request request) {
    if (request.name[0] == '@') return finish(l, generate_by_name(l, request.name), request);
    if (request.shape != TEXTURE_CUBE) return finish(l, read_texture(l, request.name), request);
    const char *paths[CUBE_FACES];
    for (int i = 0; i < CUBE_FACES; i++) paths[i] = face_name(l, request.name, i);
    return finish(l, read_cube(l, paths), request);
}
