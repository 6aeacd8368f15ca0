/* Runs glslang: a desktop fragment shader under OpenGL's SPIR-V rules, which keep uniforms with initial values. */
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <pthread.h>

#include "cache/cache.h"
#include "front/unit.h"

typedef struct job {
    arena *arena;
    glslang_shader_t *shader;
    glslang_program_t *program;
    glslang_input_t input;
    glslang_output output;
} job;

/* glslang's tables of built-in functions take long to make, so they last as long as the process. */
static void start_glslang(void) { glslang_initialize_process(); }

static void compile(void *data) {
    job *j = data;
    glslang_shader_set_options(j->shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    if (!glslang_shader_preprocess(j->shader, &j->input) || !glslang_shader_parse(j->shader, &j->input)) {
        j->output.log = arena_printf(j->arena, "%s", glslang_shader_get_info_log(j->shader));
        return;
    }
    glslang_program_add_shader(j->program, j->shader);
    if (!glslang_program_link(j->program, (int)j->input.messages)) {
        j->output.log = arena_printf(j->arena, "%s", glslang_program_get_info_log(j->program));
        return;
    }
    glslang_spv_options_t options = {.generate_debug_info = true, .disable_optimizer = true};
    glslang_program_SPIRV_generate_with_options(j->program, GLSLANG_STAGE_FRAGMENT, &options);
    j->output.count = glslang_program_SPIRV_get_size(j->program);
    j->output.words =
        arena_copy(j->arena, glslang_program_SPIRV_get_ptr(j->program), j->output.count, sizeof(uint32_t));
}

static glslang_output run_afresh(arena *a, const char *glsl) {
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start_glslang);
    job j = {.arena = a};
    j.input = (glslang_input_t){
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_FRAGMENT,
        .client = GLSLANG_CLIENT_OPENGL,
        .client_version = GLSLANG_TARGET_OPENGL_450,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0,
        .code = glsl,
        .default_version = 430,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_KEEP_UNCALLED_BIT | GLSLANG_MSG_SUPPRESS_WARNINGS_BIT |
                    GLSLANG_MSG_ENHANCED,
        .resource = glslang_default_resource(),
    };
    j.shader = glslang_shader_create(&j.input);
    j.program = glslang_program_create();
    zs_error error;
    bool finished = arena_try(a, compile, &j, &error);
    glslang_program_delete(j.program);
    glslang_shader_delete(j.shader);
    if (!finished) arena_fail_with(a, &error);
    return j.output;
}

glslang_output run_glslang(arena *a, const char *glsl) {
    cache_key key = cache_key_of("glslang", glsl, strlen(glsl));
    size_t size;
    const uint32_t *words = cache_get(a, key, &size);
    if (words) return (glslang_output){.words = words, .count = size / sizeof *words};
    glslang_output output = run_afresh(a, glsl);
    if (!output.log) cache_put(key, output.words, output.count * sizeof *output.words);
    return output;
}
