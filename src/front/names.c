/* Decides what each name means. The library is compiled first and the scene's globals are renamed, so the scene can
 * shadow any name without disturbing the library. Of the library, only what is named is kept. */
#include <ctype.h>

#include "front/unit.h"

/* Words that a browser lets a shader use, and that glslang's newer GLSL has taken. */
static const char newer_keywords[] =
    "buffer shared precise sample patch subroutine sampler samplerShadow filter input output active common partition "
    "resource half fixed restrict coherent readonly writeonly noperspective superp dmat2 dmat3 dmat4 main "
    "dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 dmat4x2 dmat4x3 dmat4x4 samplerCubeArray samplerCubeArrayShadow "
    "isamplerCubeArray usamplerCubeArray imageCubeArray iimageCubeArray uimageCubeArray image2DMS iimage2DMS "
    "uimage2DMS image2DMSArray iimage2DMSArray uimage2DMSArray image2DRect iimage2DRect uimage2DRect";

/* A scene's function of one of these names adds an overload, and leaves the built-in ones in reach. */
const char builtin_functions[] =
    "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt "
    "inversesqrt abs sign floor trunc round roundEven ceil fract mod modf min max clamp mix step smoothstep isnan "
    "isinf length distance dot cross normalize faceforward reflect refract matrixCompMult outerProduct transpose "
    "determinant inverse lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any all not";

const char builtin_types[] = "void float int uint bool vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 "
                             "bvec3 bvec4 mat2 mat3 mat4 true false struct";

static size_t name_count(const decl *d) { return d->variables.count + (d->name != NULL); }
static word *name_at(const decl *d, size_t i) {
    return i < d->variables.count ? d->variables.items[i].name->word : d->name->word;
}

static void index_library(lexer *l, decl *d) {
    for (size_t i = 0; i < name_count(d); i++) {
        word *name = name_at(d, i);
        if (!i) d->sibling = name->library; /* only functions share a name, and they have one each */
        name->library = d;
        size_t prefix = strlen(REPLACEMENT_PREFIX);
        if (!strncmp(name->text, REPLACEMENT_PREFIX, prefix))
            intern(l, name->text + prefix, strlen(name->text) - prefix)->replacement = name;
    }
}

static void claim_names(const decl *d) {
    for (size_t i = 0; i < name_count(d); i++) {
        word *name = name_at(d, i);
        name->users |= !among(name->text, builtin_functions) && !among(name->text, builtin_types);
    }
}

static size_t prefix_length(const char *name) {
    if (is_scene_name(name)) return strlen(SCENE_PREFIX);
    return strncmp(name, REPLACEMENT_PREFIX, strlen(REPLACEMENT_PREFIX)) ? 0 : strlen(REPLACEMENT_PREFIX);
}

/* Whether glslang, or we, would take the name for something else. */
static bool is_taken(const char *name) { return among(name, newer_keywords) || prefix_length(name); }

static void rename_tokens(lexer *l, const decl *d) {
    for (token *t = d->first; t < d->end; t++) {
        if (t->kind != TOKEN_NAME) continue;
        if (!t->ours && ((t->word->users && !t->member) || is_taken(t->word->text))) {
            const char *renamed = arena_printf(l->arena, SCENE_PREFIX "%s", t->word->text);
            t->word = intern(l, renamed, strlen(renamed));
        } else if (t->word->replacement && !t->member) {
            t->word = t->word->replacement;
        }
    }
}

static void keep(lexer *l, decl *d);

static void need(lexer *l, word *name) {
    if (name->needed) return;
    name->needed = true;
    for (decl *d = name->library; d; d = d->sibling) keep(l, d);
}

static void keep(lexer *l, decl *d) {
    if (d->kept) return;
    d->kept = true;
    rename_tokens(l, d);
    for (const token *t = d->first; t < d->end; t++) {
        if (is(t, "discard")) need(l, intern(l, "zsDiscarded", strlen("zsDiscarded")));
        else if (!t->member) need(l, t->word);
    }
}

static bool is_optional(const decl *d) { return d->first->source->library && d->kind != DECL_OTHER; }

void resolve_names(lexer *l, decl_list ours, decl_list users) {
    for (size_t i = 0; i < ours.count; i++)
        if (is_optional(&ours.items[i])) index_library(l, &ours.items[i]);
    for (size_t i = 0; i < users.count; i++) claim_names(&users.items[i]);
    for (size_t i = 0; i < ours.count; i++)
        if (!is_optional(&ours.items[i])) keep(l, &ours.items[i]);
    for (size_t i = 0; i < users.count; i++) keep(l, &users.items[i]);
}

const char *original_names(arena *a, const char *chars) {
    char *original = NEW_ARRAY(a, char, strlen(chars) + 1), *out = original;
    for (bool in_name = false; *chars; in_name = isalnum((unsigned char)out[-1]) || out[-1] == '_') {
        if (!in_name && !strncmp(chars, ARGUMENT_PREFIX, strlen(ARGUMENT_PREFIX))) chars += strlen(ARGUMENT_PREFIX);
        if (!in_name) chars += prefix_length(chars);
        if (!*chars) break;
        *out++ = *chars++;
    }
    return original;
}
