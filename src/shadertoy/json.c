/* Reads Shadertoy's JSON exports: the API's, which wraps the shader and says `ctype` and `src`, and the site's, which
 * says `type` and `filepath`. */
#include <ctype.h>
#include <jansson.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/file.h"
#include "front/source.h"
#include "shadertoy/load.h"

/* The places of the passes that draw textures, in the order in which they run. */
enum { BUFFER_SLOTS = 4, CUBE_SLOT = BUFFER_SLOTS, SLOTS = CUBE_SLOT + 1 };

/* An empty object takes a hundred times its length in memory. */
enum { MAX_BRACKETS = 1000000 };

typedef struct slot_names {
    const char *tab, *site_id, *preview;
    double api_id;
} slot_names;

static const slot_names slots[SLOTS] = {
    {"Buffer A", "4dXGR8", "buffer00", 257}, {"Buffer B", "XsXGR8", "buffer01", 258},
    {"Buffer C", "4sXGR8", "buffer02", 259}, {"Buffer D", "XdfGR8", "buffer03", 260},
    {"Cube A", "4dX3Rr", "cubemap00", 41},
};

typedef struct tabs {
    loader *loader;
    const json_t *image, *passes[SLOTS];
} tabs;

static _Noreturn void refuse(const loader *l, const char *reason) {
    arena_fail(l->arena, ZS_ERROR_SCENE, "%s: error: %s", l->params->path, reason);
}

/* A copy that is safe to show on a terminal. */
static const char *printable(const loader *l, const char *string) {
    char *copy = arena_printf(l->arena, "%s", string);
    for (char *c = copy; *c; c++)
        if (iscntrl((unsigned char)*c)) *c = '?';
    return copy;
}

/* Empty if the member is missing or no string. */
static const char *string_at(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

static const char *either_string(const json_t *object, const char *key, const char *other_key) {
    return *string_at(object, key) ? string_at(object, key) : string_at(object, other_key);
}

static bool is(const char *string, const char *wanted) { return strcmp(string, wanted) == 0; }

static bool flag_at(const json_t *object, const char *key, bool otherwise) {
    const json_t *flag = json_object_get(object, key);
    return flag ? json_is_true(flag) || is(string_at(object, key), "true") : otherwise;
}

static const char *code_of(const loader *l, const json_t *pass) {
    const json_t *code = json_object_get(pass, "code");
    if (!json_is_string(code)) refuse(l, "a pass has no \"code\"");
    size_t length = json_string_length(code);
    char *copy = arena_copy(l->arena, json_string_value(code), length + 1, 1);
    for (size_t i = 0; i < length; i++)
        if (!copy[i]) copy[i] = ' '; /* found in comments */
    return copy;
}

static const json_t *output_of(const json_t *pass) { return json_array_get(json_object_get(pass, "outputs"), 0); }

static bool has_id_of(const json_t *object, int slot) {
    return is(string_at(object, "id"), slots[slot].site_id) ||
           json_number_value(json_object_get(object, "id")) == slots[slot].api_id;
}

/* By the site's ids, else by the letter that ends the tab's name, else the first that is free. */
static int slot_of_buffer(const tabs *e, const json_t *pass) {
    for (int slot = 0; slot < BUFFER_SLOTS; slot++)
        if (has_id_of(output_of(pass), slot)) return slot;
    const char *letter = strrchr(string_at(pass, "name"), ' ');
    if (letter && letter[1] >= 'A' && letter[1] <= 'D' && !letter[2]) return letter[1] - 'A';
    int slot = 0;
    while (slot < BUFFER_SLOTS - 1 && e->passes[slot]) slot++;
    return slot;
}

static void claim(const tabs *e, const json_t **place, const json_t *pass, const char *tab) {
    if (*place) refuse(e->loader, arena_printf(e->loader->arena, "the shader has more than one %s", tab));
    *place = pass;
}

static void sort_pass(tabs *e, const json_t *pass) {
    loader *l = e->loader;
    const char *type = string_at(pass, "type");
    if (is(type, "image")) {
        claim(e, &e->image, pass, "Image");
    } else if (is(type, "buffer") || is(type, "cubemap")) {
        int slot = is(type, "buffer") ? slot_of_buffer(e, pass) : CUBE_SLOT;
        claim(e, &e->passes[slot], pass, slots[slot].tab);
    } else if (is(type, "common")) {
        if (l->common_code) refuse(l, "the shader has more than one Common tab");
        l->common_name = arena_printf(l->arena, "%s (Common)", l->params->path);
        l->common_code = code_of(l, pass);
    } else if (is(type, "sound")) {
        PUSH(l->arena, l->scene->notices,
             arena_printf(l->arena, "%s: note: the Sound pass is skipped", l->params->path));
    } else {
        refuse(l, arena_printf(l->arena, "a pass has the unknown type '%s'", printable(l, type)));
    }
}

/* -1 if the input names no pass. */
static int slot_read_by(const tabs *e, const json_t *input, int first, int end) {
    const json_t *id = json_object_get(input, "id");
    for (int slot = first; slot < end; slot++)
        if (json_equal(id, json_object_get(output_of(e->passes[slot]), "id"))) return slot;
    for (int slot = first; slot < end; slot++)
        if (has_id_of(input, slot) || strstr(either_string(input, "src", "filepath"), slots[slot].preview)) return slot;
    return -1;
}

/* A channel may still name a tab that its author closed. It reads as empty. */
static void read_pass(const tabs *e, int slot, toy_input *input) {
    if (slot < 0 || !e->passes[slot]) return;
    input->source = TOY_PASS;
    for (int earlier = 0; earlier < slot; earlier++) input->pass += e->passes[earlier] != NULL;
}

static void read_media(const tabs *e, const json_t *json, const char *type, toy_input *input) {
    const json_t *sampler = json_object_get(json, "sampler");
    texture_request request = {.name = printable(e->loader, either_string(json, "src", "filepath")),
                               .shape = input->shape,
                               .flip = flag_at(sampler, "vflip", input->shape == TEXTURE_FLAT),
                               .srgb = flag_at(sampler, "srgb", false),
                               .moving = is(type, "video")};
    if (!*request.name) refuse(e->loader, arena_printf(e->loader->arena, "a %s input names no file", type));
    input->source = TOY_TEXTURE;
    input->texture = media_from_export(e->loader, request);
}

static toy_input read_input(const tabs *e, const json_t *json) {
    loader *l = e->loader;
    const char *type = either_string(json, "ctype", "type");
    const json_t *sampler = json_object_get(json, "sampler");
    const char *filter = string_at(sampler, "filter");
    toy_input input = {.shape = is(type, "cubemap")  ? TEXTURE_CUBE
                                : is(type, "volume") ? TEXTURE_VOLUME
                                                     : TEXTURE_FLAT,
                       .filter = is(filter, "nearest")  ? TOY_NEAREST
                                 : is(filter, "mipmap") ? TOY_MIPMAP
                                                        : TOY_LINEAR,
                       .repeats = is(string_at(sampler, "wrap"), "repeat")};
    if (is(type, "buffer")) {
        read_pass(e, slot_read_by(e, json, 0, BUFFER_SLOTS), &input);
    } else if (is(type, "cubemap") && slot_read_by(e, json, CUBE_SLOT, SLOTS) >= 0) {
        read_pass(e, CUBE_SLOT, &input);
    } else if (is(type, "keyboard")) {
        input = (toy_input){.source = TOY_KEYBOARD};
    } else if (is(type, "music") || is(type, "musicstream") || is(type, "mic")) {
        input = (toy_input){.source = TOY_TEXTURE, .filter = TOY_LINEAR, .texture = texture_silence(l->arena)};
    } else if (input.shape != TEXTURE_FLAT || is(type, "texture") || is(type, "video") || is(type, "webcam")) {
        read_media(e, json, type, &input);
    } else {
        refuse(l, arena_printf(l->arena, "an input has the unknown type '%s'", printable(l, type)));
    }
    return input;
}

static pass_source read_source(const tabs *e, const json_t *pass, const char *tab) {
    loader *l = e->loader;
    pass_source source = {arena_printf(l->arena, "%s (%s)", l->params->path, tab), code_of(l, pass), .exported = true};
    const json_t *inputs = json_object_get(pass, "inputs");
    const json_t *by_channel[TOY_CHANNELS] = {0};
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i), *number = json_object_get(input, "channel");
        size_t channel = 0;
        while (channel < TOY_CHANNELS && json_number_value(number) != (double)channel) channel++;
        if (!json_is_number(number) || channel == TOY_CHANNELS)
            refuse(l, arena_printf(l->arena, "an input of %s has no \"channel\" from 0 to 3", tab));
        bool replaced = pass == e->image && l->params->channels[channel];
        if (!replaced) by_channel[channel] = input;
    }
    for (size_t i = 0; i < TOY_CHANNELS; i++)
        if (by_channel[i]) source.pass.inputs[i] = read_input(e, by_channel[i]);
    return source;
}

/* The site also exports lists: bare, or as the "shaders" of a profile. */
static const json_t *find_passes(const loader *l, const json_t *json) {
    if (*string_at(json, "Error"))
        refuse(l, arena_printf(l->arena, "this is Shadertoy's answer \"%s\", not a shader",
                               printable(l, string_at(json, "Error"))));
    if (json_object_get(json, "shaders")) json = json_object_get(json, "shaders");
    if (json_array_size(json) > 1)
        refuse(l, arena_printf(l->arena, "the file holds %zu shaders: export one", json_array_size(json)));
    if (json_is_array(json)) json = json_array_get(json, 0);
    if (json_object_get(json, "Shader")) json = json_object_get(json, "Shader");
    const json_t *passes = json_object_get(json, "renderpass");
    if (!json_is_array(passes)) refuse(l, "this JSON is not a Shadertoy export: it has no \"renderpass\" list");
    return passes;
}

static void release_json(void *json) { json_decref(json); }

static const json_t *parse(loader *l) {
    text bytes = {.arena = l->arena};
    if (l->params->source) text_printf(&bytes, "%s", l->params->source);
    else bytes = loader_read(l, l->params->path, MAX_SOURCE_BYTES);
    source_check_encoding(l->arena, &(source){.name = l->params->path, .text = bytes.chars, .length = bytes.length});
    const char *start = skip_byte_order_mark(bytes.chars);
    size_t brackets = 0;
    for (size_t i = 0; i < bytes.length; i++) brackets += bytes.chars[i] == '{' || bytes.chars[i] == '[';
    if (brackets > MAX_BRACKETS) refuse(l, "the file opens more brackets than the limit of 1,000,000");
    json_error_t problem;
    size_t length = bytes.length - (size_t)(start - bytes.chars);
    json_t *json = json_loadb(start, length, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &problem);
    if (!json)
        arena_fail(l->arena, ZS_ERROR_SCENE, "%s:%d: error: this is not valid JSON: %s", l->params->path,
                   MAX(problem.line, 1), printable(l, problem.text));
    arena_defer(l->arena, release_json, json);
    return json;
}

/* No GLSL file begins with a bracket. A pipe can be read only once, so it is judged by its name alone. */
static bool is_export(const loader *l) {
    const char *dot = strrchr(l->params->path, '.'), *start = l->params->source;
    if (dot && strcasecmp(dot, ".json") == 0) return true;
    struct stat status;
    text head = {.arena = l->arena};
    if (!start && stat(l->params->path, &status) == 0 && S_ISREG(status.st_mode) &&
        file_read(&head, l->params->path, 0))
        start = head.chars;
    if (!start) return false;
    start = skip_byte_order_mark(start);
    start += strspn(start, " \t\r\n");
    return *start == '{' || *start == '[';
}

bool load_export(loader *l) {
    if (!is_export(l)) return false;
    tabs e = {.loader = l};
    const json_t *passes = find_passes(l, parse(l));
    for (size_t i = 0; i < json_array_size(passes); i++) sort_pass(&e, json_array_get(passes, i));
    if (!e.image) refuse(l, "the shader has no Image pass");
    for (int slot = 0; slot < SLOTS; slot++) {
        if (!e.passes[slot]) continue;
        pass_source source = read_source(&e, e.passes[slot], slots[slot].tab);
        source.pass.shape = slot == CUBE_SLOT ? TEXTURE_CUBE : TEXTURE_FLAT;
        PUSH(l->arena, l->passes, source);
    }
    l->image = read_source(&e, e.image, "Image");
    return true;
}
