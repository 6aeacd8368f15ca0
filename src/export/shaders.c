/* Wraps a portable kernel as a fragment shader: for WebGPU, for WebGL 2, or for Shadertoy. */
#include "export/portable.h"

static const char glsl_support[] = "vec4 zs_color;\n"
                                   "void zs_store%u(int i, int word) { zs_color[i] = intBitsToFloat(word); }\n";
static const char glsl_derivatives[] = "float zs_ddx(float v) { return dFdx(v); }\n"
                                       "float zs_ddy(float v) { return dFdy(v); }\n";

static const char wgsl_support[] = "var<private> zs_color: vec4f;\n"
                                   "fn zs_store%u(i: i32, word: i32) { zs_color[i] = bitcast<f32>(word); }\n";
/* WebGPU counts rows from the top. */
static const char wgsl_derivatives[] = "fn zs_ddx(v: f32) -> f32 { return dpdxFine(v); }\n"
                                       "fn zs_ddy(v: f32) -> f32 { return -dpdyFine(v); }\n";

static const char *type_name(emit_language language, const portable_input *input, uint32_t count) {
    static const char *const names[][2][4] = {
        [EMIT_GLSL_ES] = {{"float", "vec2", "vec3", "vec4"}, {"int", "ivec2", "ivec3", "ivec4"}},
        [EMIT_WGSL] = {{"f32", "vec2f", "vec3f", "vec4f"}, {"i32", "vec2i", "vec3i", "vec4i"}}};
    return names[language][input->type == IR_I32][count - 1];
}

/* In a buffer, a parameter is always four wide. */
static uint32_t stored_count(const portable_input *input) { return input->parameter ? 4 : input->count; }

static const char *initial_values(arena *a, const portable_input *input) {
    text list = {.arena = a};
    for (uint32_t i = 0; i < input->count; i++) {
        text_printf(&list, i ? ", %s" : "%s",
                    input->type == IR_F32 ? emit_decimal(a, input->initial[i].f)
                                          : arena_printf(a, "%d", input->initial[i].i));
    }
    return list.chars;
}

/* An input is a member of `zs_inputs`, or for Shadertoy a variable. All other uniform words are fixed. */
static emit_word *spell_words(const portable *p, emit_language language, bool for_shadertoy) {
    emit_word *words = NEW_ARRAY(p->arena, emit_word, p->module->uniform_words);
    for (uint32_t i = 0; i < p->module->uniform_words; i++)
        if (p->usage.uniform_words[i])
            words[i] = (emit_word){emit_literal(p->arena, language, IR_I32, p->fixed_words.words[i]), IR_I32};
    for (size_t i = 0; i < p->inputs.count; i++) {
        const portable_input *input = &p->inputs.items[i];
        const ir_uniform *uniform = ir_find_uniform(p->module, input->uniform);
        const char *name = !for_shadertoy     ? arena_printf(p->arena, "zs_inputs.%s", input->member)
                           : input->parameter ? input->member
                                              : input->uniform;
        bool is_vector = (for_shadertoy ? input->count : stored_count(input)) > 1;
        for (uint32_t n = 0; uniform && !uniform->fixed && n < input->count; n++)
            words[uniform->offset + n] =
                (emit_word){is_vector ? arena_printf(p->arena, "%s.%c", name, "xyzw"[n]) : name, input->type};
    }
    return words;
}

/* Only a page has buffers. A shader alone holds the fixed words in constant arrays. */
static void write_indexed_uniforms(text *out, const portable *p, emit_language language, const emit_word *words) {
    const portable_data *fixed = &p->fixed_words;
    bool is_data = p->data.count > 0;
    text body = {.arena = p->arena};
    for (size_t i = 0; i < p->inputs.count; i++) {
        const ir_uniform *u = ir_find_uniform(p->module, p->inputs.items[i].uniform);
        for (uint32_t n = 0; u && u->indexed && !u->fixed && n < u->length; n++)
            text_printf(&body, "  if (word == %u) { return %s; }\n", u->offset + n,
                        emit_word_bits(p->arena, language, words[u->offset + n]));
    }
    for (size_t start = 0; !is_data && start < fixed->count; start += LONGEST_CONSTANT) {
        size_t end = MIN(start + LONGEST_CONSTANT, fixed->count);
        const char *name = arena_printf(p->arena, "zs_words%zu", start);
        emit_table(out, language, name, fixed->words + start, (uint32_t)(end - start));
        text_printf(&body, "  if (word < %zu) { return %s[word - %zu]; }\n", end, name, start);
    }
    text_printf(&body, is_data ? "  return zs_load%u(word);\n" : "  return 0;\n", fixed->resource);
    text_printf(
        out, language == EMIT_WGSL ? "fn zs_uniform(word: i32) -> i32 {\n%s}\n" : "int zs_uniform(int word) {\n%s}\n",
        body.chars);
}

/* The kernel, which leaves its result in `zs_color`. */
static void write_kernel(text *out, const portable *p, emit_language language, bool for_shadertoy) {
    const emit_word *words = spell_words(p, language, for_shadertoy);
    text_printf(out, language == EMIT_WGSL ? wgsl_support : glsl_support, p->color_resource);
    if (p->usage.derivatives) text_printf(out, "%s", language == EMIT_WGSL ? wgsl_derivatives : glsl_derivatives);
    if (p->usage.indexed_uniforms) write_indexed_uniforms(out, p, language, words);
    emit_kernel(out, p->module, p->kernel, (emit_params){language, .words = words});
}

const char *portable_wgsl(const portable *p) {
    text out = {.arena = p->arena};
    text_printf(&out,
                ZS_EXPORT_MARK
                ", with version %d of its WebGPU interface.\n"
                "// Draw three vertices, with a uniform buffer of %u bytes. The colour's alpha is premultiplied.\n\n"
                "diagnostic(off, derivative_uniformity);\n\nstruct Inputs {\n",
                INTERFACE_VERSION, p->input_bytes);
    for (size_t i = 0; i < p->inputs.count; i++) {
        const portable_input *input = &p->inputs.items[i];
        text_printf(&out, "  %s: %s, // at byte %u", input->member, type_name(EMIT_WGSL, input, stored_count(input)),
                    input->offset);
        text_printf(&out, input->parameter ? "; the scene starts with %s\n" : "\n", initial_values(p->arena, input));
    }
    text_printf(&out, "}\n@group(0) @binding(0) var<uniform> zs_inputs: Inputs;\n\n"
                      "@vertex fn vertex_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
                      "  return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);\n}\n\n"
                      "@fragment fn fragment_main(@builtin(position) at: vec4f) -> @location(0) vec4f {\n"
                      "  zs_kernel(i32(at.x), i32(zs_inputs.resolution.y - at.y));\n"
                      "  return vec4f(zs_color.rgb * zs_color.a, zs_color.a);\n}\n\n");
    for (size_t i = 0; i < p->data.count; i++) {
        const portable_data *data = &p->data.items[i];
        text_printf(&out,
                    "@group(0) @binding(%zu) var<storage> zs_data%zu: array<i32>;\n"
                    "fn zs_load%u(i: i32) -> i32 { return zs_data%zu[min(u32(i), %zuu)]; }\n",
                    i + 1, i, data->resource, i, data->count - 1);
    }
    write_kernel(&out, p, EMIT_WGSL, false);
    return out.chars;
}

const char *portable_webgl(const portable *p) {
    text out = {.arena = p->arena};
    text_printf(&out,
                "#version 300 es\nprecision highp float;\nprecision highp int;\nlayout(std140) uniform Inputs {\n");
    for (size_t i = 0; i < p->inputs.count; i++) {
        const portable_input *input = &p->inputs.items[i];
        text_printf(&out, "  %s %s;\n", type_name(EMIT_GLSL_ES, input, stored_count(input)), input->member);
    }
    text_printf(&out, "} zs_inputs;\n");
    for (size_t i = 0; i < p->data.count; i++) {
        const portable_data *data = &p->data.items[i];
        text_printf(&out,
                    "uniform highp isampler2D zs_data%zu;\n"
                    "int zs_load%u(int i) {\n  i = int(min(uint(i), %zuu));\n"
                    "  return texelFetch(zs_data%zu, ivec2(i & %d, i >> %d), 0).x;\n}\n",
                    i, data->resource, data->count - 1, i, DATA_ROW_WORDS - 1, DATA_ROW_BITS);
    }
    write_kernel(&out, p, EMIT_GLSL_ES, false);
    text_printf(&out, "out vec4 zs_fragment;\nvoid main() {\n"
                      "  zs_kernel(int(gl_FragCoord.x), int(gl_FragCoord.y));\n"
                      "  zs_fragment = vec4(zs_color.rgb * zs_color.a, zs_color.a);\n}\n");
    return out.chars;
}

/* Shadertoy remembers only where the last drag began and ended, so each drag turns from the scene's own camera. */
static const char shadertoy_orbit[] = "  zsOrbit = vec3(3.1416 * (abs(iMouse.zw) - iMouse.xy) / iResolution.y, 0.0);\n";

const char *portable_shadertoy(const portable *p) {
    text out = {.arena = p->arena};
    text_printf(&out, ZS_EXPORT_MARK ", which may replace this file. Paste it into Shadertoy's Image tab.\n\n");
    for (size_t i = 0; i < p->inputs.count; i++) {
        const portable_input *input = &p->inputs.items[i];
        const char *type = type_name(EMIT_GLSL_ES, input, input->count), *values = initial_values(p->arena, input);
        bool is_shadertoys = !input->parameter && input->uniform[0] == 'i';
        if (!is_shadertoys)
            text_printf(&out, "%s %s = %s(%s);\n", type, input->parameter ? input->member : input->uniform, type,
                        values);
    }
    text_printf(&out, "\n");
    write_kernel(&out, p, EMIT_GLSL_ES, true);
    text_printf(&out,
                "\nvoid mainImage(out vec4 fragColor, in vec2 fragCoord) {\n%s"
                "  zs_kernel(int(fragCoord.x), int(fragCoord.y));\n  fragColor = zs_color;\n}\n",
                portable_uses(p, "zsOrbit") && !portable_uses(p, "iMouse") ? shadertoy_orbit : "");
    return out.chars;
}
