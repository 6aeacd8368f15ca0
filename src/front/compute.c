/* Compiles the text that the GPU back end writes. Optimising it is left to the driver. */
#include "front/compute.h"

#include <shaderc/shaderc.h>
#include <spirv/unified1/spirv.h>
#include <string.h>

enum { HEADER_WORDS = 5 };

static void release_result(void *result) { shaderc_result_release(result); }

compute_spirv front_compile_compute(arena *a, const char *source) {
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compilation_result_t result = NULL;
    if (compiler && options) {
        shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_1);
        shaderc_compile_options_set_nan_clamp(options, true);
        result = shaderc_compile_into_spv(compiler, source, strlen(source), shaderc_compute_shader, "kernel", "main",
                                          options);
    }
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
    if (!result) arena_fail(a, ZS_ERROR_MEMORY, "out of memory");

    arena_defer(a, release_result, result);
    if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success)
        arena_fail(a, ZS_ERROR_DEVICE, "the scene could not be translated for the GPU: %s",
                   shaderc_result_get_error_message(result));
    return (compute_spirv){(const uint32_t *)shaderc_result_get_bytes(result),
                           shaderc_result_get_length(result) / sizeof(uint32_t)};
}

static bool is_float_arithmetic(SpvOp op) {
    return op == SpvOpFNegate || op == SpvOpFAdd || op == SpvOpFSub || op == SpvOpFMul || op == SpvOpFDiv;
}

compute_spirv front_forbid_contraction(arena *a, compute_spirv spirv) {
    const uint32_t *types = spirv.words + HEADER_WORDS, *end = spirv.words + spirv.count;
    while ((*types & SpvOpCodeMask) < SpvOpTypeVoid || (*types & SpvOpCodeMask) > SpvOpTypeFunction)
        types += *types >> SpvWordCountShift;
    /* Decorations stand just before the types. None is longer than the instruction that it decorates. */
    uint32_t *words = NEW_ARRAY(a, uint32_t, 2 * spirv.count);
    uint32_t *out = mempcpy(words, spirv.words, (size_t)(types - spirv.words) * sizeof *words);
    for (const uint32_t *inst = types; inst < end; inst += *inst >> SpvWordCountShift) {
        if (!is_float_arithmetic(*inst & SpvOpCodeMask)) continue;
        const uint32_t decoration[] = {3U << SpvWordCountShift | SpvOpDecorate, inst[2], SpvDecorationNoContraction};
        out = mempcpy(out, decoration, sizeof decoration);
    }
    out = mempcpy(out, types, (size_t)(end - types) * sizeof *words);
    return (compute_spirv){words, (size_t)(out - words)};
}
