/* Takes shaders as they come from other hosts: their names for Shadertoy's inputs, `in` and `out` variables, and a
 * plain `main`. What remains a `uniform` afterwards is a parameter. */
#include <ctype.h>

#include "front/unit.h"

typedef struct porter {
    arena *arena;
    lexer *lexer;
    front_unit *unit;
    token_list out;
    token_list set_inputs; /* statements that give `in` variables their values */
    const token *output;   /* the first `out vec4` */
    int samplers, variables;
} porter;

static const struct {
    const char *names, *value;
} inputs[] = {
    {"time globaltime elapsedtime seconds", "iTime"},
    {"timedelta delta deltatime", "iTimeDelta"},
    {"frame framecount frameindex", "iFrame"},
    {"framerate", "iFrameRate"},
    {"resolution res screensize rendersize viewport", "iResolution"},
    {"mouse mousepos", "iMouse"},
    {"date", "iDate"},
    {"samplerate", "iSampleRate"},
};

/* `u_time`, `uTime`, `iTime` and `TIME` all give "time". */
static const char *bare_name(arena *a, const char *name) {
    if ((name[0] == 'u' || name[0] == 'i') && (name[1] == '_' || isupper(name[1]))) name++;
    char *bare = NEW_ARRAY(a, char, strlen(name) + 1), *end = bare;
    for (; *name; name++)
        if (*name != '_') *end++ = (char)tolower(*name);
    return bare;
}

int component_count(const char *type) {
    if (among(type, "float int uint bool")) return 1;
    if (among(type, "vec2 ivec2 uvec2 bvec2")) return 2;
    if (among(type, "vec3 ivec3 uvec3 bvec3")) return 3;
    return among(type, "vec4 ivec4 uvec4 bvec4") ? 4 : 0;
}

/* The input that a uniform stands for, as an expression of its type, or NULL. */
static const char *input_value(arena *a, const char *type, const char *name) {
    if (!component_count(type)) return NULL;
    /* GLSL Sandbox, whose spelling this is, measures the mouse from 0 to 1. */
    if (!strcmp(name, "mouse") && !strcmp(type, "vec2")) return "iMouse.xy / iResolution.xy";
    const char *bare = bare_name(a, name);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        if (!among(bare, inputs[i].names)) continue;
        bool padded = component_count(type) == 4 && !strcmp(inputs[i].value, "iResolution");
        return arena_printf(a, "%s(%s%s)", type, inputs[i].value, padded ? ", 1" : "");
    }
    return NULL;
}

static bool is_our_declaration(arena *a, const char *type, const char *name) {
    return among(name, "iChannel0 iChannel1 iChannel2 iChannel3 iChannelTime iChannelResolution") ||
           among(arena_printf(a, "%s:%s", type, name),
                 "vec3:iResolution float:iTime float:iTimeDelta float:iFrameRate int:iFrame vec4:iMouse vec4:iDate "
                 "float:iSampleRate");
}

static void notice(porter *p, const token *at, const char *message) {
    PUSH(p->arena, p->unit->facts.notices, source_message(p->arena, place_of(at), "notice", message));
}

static void add(porter *p, token_list *out, const token *like, const char *chars) {
    lex_into(p->lexer, out, like, true, chars);
}

/* Declares one variable of `d` alone, with no qualifiers. */
static void declare(porter *p, const decl *d, const declarator *v, const char *value) {
    append_tokens(p->arena, &p->out, d->type, d->variables.items[0].name);
    append_tokens(p->arena, &p->out, v->name, value ? v->after_size : v->end);
    add(p, &p->out, v->name, value ? arena_printf(p->arena, "= %s;", value) : ";");
}

static void port_uniform(porter *p, const decl *d, const declarator *v) {
    arena *a = p->arena;
    const char *type = d->type->word->text, *name = v->name->word->text;
    if (is_our_declaration(a, type, name)) return;
    bool single = v->after_size == v->name + 1 && !is(d->type + 1, "["), initialised = v->after_size < v->end;
    if (among(name, "iResolution iTime iTimeDelta iFrameRate iFrame iMouse iDate iSampleRate")) initialised = false;
    const char *value = single && !initialised ? input_value(a, type, name) : NULL;
    if (initialised && single && component_count(type)) {
        if (!strncmp(name, "zs", 2) && isupper(name[2]))
            fail_at(a, place_of(v->name), "parameters named like '%s' are zeroset's own: choose another name", name);
        add(p, &p->out, d->first, "uniform");
        PUSH(a, p->unit->parameters, *v);
    } else if (single && !initialised && among(type, "sampler2D samplerCube sampler3D") && p->samplers < 4) {
        notice(p, v->name, arena_printf(a, "'%s' reads channel %d", name, p->samplers));
        value = arena_printf(a, "%s(%d)", type, p->samplers++);
    } else if (initialised) {
        notice(p, v->name, arena_printf(a, "'%s' cannot be set: a parameter is a number or a vector", name));
    } else if (!value) {
        notice(p, v->name, arena_printf(a, "nothing sets the uniform '%s', so it is zero", name));
    }
    declare(p, d, v, value);
}

/* The vertex shader that feeds such a variable nearly always passes the position in the picture, from 0 to 1. */
static void port_input(porter *p, const decl *d, const declarator *v) {
    const char *name = v->name->word->text, *value = "gl_FragCoord.xy / iResolution.xy", *meaning = "from 0 to 1";
    declare(p, d, v, NULL);
    if (!is(d->type, "vec2") || v->end != v->name + 1) {
        notice(p, v->name, arena_printf(p->arena, "nothing sets the input '%s', so it is zero", name));
        return;
    }
    if (is(v->name, "fragCoord")) {
        value = "gl_FragCoord.xy";
        meaning = "in pixels";
    } else if (is(v->name, "surfacePosition")) {
        value = "(gl_FragCoord.xy - 0.5 * iResolution.xy) / iResolution.y";
        meaning = "from the centre";
    }
    notice(p, v->name, arena_printf(p->arena, "the input '%s' is taken as the pixel's position, %s", name, meaning));
    PUSH(p->arena, p->set_inputs, *v->name);
    add(p, &p->set_inputs, v->name, arena_printf(p->arena, "= %s;", value));
}

static void port_variables(porter *p, const decl *d) {
    for (size_t i = 0; i < d->variables.count; i++) {
        const declarator *v = &d->variables.items[i];
        if (++p->variables > MAX_UNIFORMS)
            fail_at(p->arena, place_of(v->name), "the scene has more uniforms than the limit of %d", MAX_UNIFORMS);
        if (has_qualifier(d, "uniform")) port_uniform(p, d, v);
        else if (has_qualifier(d, "out")) declare(p, d, v, NULL);
        else port_input(p, d, v);
        if (!p->output && has_qualifier(d, "out") && among(d->type->word->text, "vec3 vec4")) p->output = v->name;
    }
}

static void wrap_main(porter *p, const token *main) {
    add(p, &p->out, main, "void");
    lex_into(p->lexer, &p->out, main, false, "mainImage");
    add(p, &p->out, main, "(out vec4 zsColor, vec2 zsPixel) {");
    for (size_t i = 0; i < p->set_inputs.count; i++) PUSH(p->arena, p->out, p->set_inputs.items[i]);
    PUSH(p->arena, p->out, *main);
    add(p, &p->out, main, "(); zsColor = vec4(");
    if (p->output) PUSH(p->arena, p->out, *p->output);
    add(p, &p->out, main, p->output ? ".rgb, 1); }" : "gl_FragColor); }");
}

static bool takes_inout(const decl *d) {
    return d->params.count == 2 && (d->params.items[0] == PASS_INOUT || d->params.items[1] == PASS_INOUT);
}

token_list port_scene(lexer *l, front_unit *unit, token_list tokens) {
    porter p = {.arena = l->arena, .lexer = l, .unit = unit};
    decl_list decls = outline(p.arena, tokens);
    const token *main = NULL;
    const decl *image = NULL;
    for (size_t i = 0; i < decls.count; i++) {
        const decl *d = &decls.items[i];
        if (d->kind == DECL_BLOCK && d->first < d->type)
            fail_at(p.arena, place_of(d->first), "nothing can fill an interface block: declare each uniform alone");
        if (d->kind == DECL_FUNCTION && is(d->name, "main") && !d->params.count) main = d->name;
        if (d->kind == DECL_FUNCTION && is(d->name, "mainImage") && (!image || d->params.count == 2)) image = d;
        if (take_literal_array(l, unit, d, &p.out)) continue;
        bool is_table = d->first->ours;
        if (d->kind == DECL_VARIABLES && !is_table && has_qualifier(d, "uniform in out varying attribute"))
            port_variables(&p, d);
        else if (!among(d->first->word->text, "precision invariant ;"))
            append_tokens(p.arena, &p.out, d->first, d->end);
    }
    if (main && !image) wrap_main(&p, main);
    if (image && takes_inout(image)) lex_into(l, &p.out, image->name, false, MAIN_IMAGE_WRAPPER);
    PUSH(p.arena, p.out, tokens.items[tokens.count - 1]);
    return p.out;
}
