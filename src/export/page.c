/* Builds the web page: web/page.html, with the files and the scene that it names between double braces.
 *
 * Whatever comes from the user reaches the page as JSON, which web/scene.js describes, or as an escaped title. */
#include <string.h>
#include <zlib.h>

#include "base/embedded.h"
#include "export/portable.h"

/* `<` is escaped as well, so that no text can end the script element that holds it. */
static void write_string(text *out, const char *string) {
    text_append(out, "\"", 1);
    for (const char *c = string; *c; c++) {
        if (*c == '\n') text_append(out, "\\n", 2);
        else if ((unsigned char)*c < ' ' || strchr("\"\\<", *c)) text_printf(out, "\\u%04x", *c);
        else text_append(out, c, 1);
    }
    text_append(out, "\"", 1);
}

static void write_title(text *out, const char *title) {
    for (const char *c = title; *c; c++) {
        if (strchr("<>&\"'", *c)) text_printf(out, "&#%d;", *c);
        else text_append(out, c, 1);
    }
}

static void write_base64(text *out, const unsigned char *bytes, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < count; i += 3) {
        size_t left = MIN(count - i, 3);
        uint32_t bits = 0;
        for (size_t n = 0; n < left; n++) bits |= (uint32_t)bytes[i + n] << (16 - 8 * n);
        for (size_t n = 0; n < 4; n++) text_append(out, n <= left ? &digits[bits >> (18 - 6 * n) & 63] : "=", 1);
    }
}

/* The first bytes of all the words, then the second and so on, each less the same byte of the word before. The middle
 * two are also less that change in the byte below, as the colours of a photograph change together. */
static const unsigned char *to_changes(arena *a, const portable_data *data) {
    unsigned char *planes = NEW_ARRAY(a, unsigned char, data->count * sizeof(ir_word));
    for (size_t i = 0; i < data->count; i++) {
        uint32_t word = data->words[i].u, before = i ? data->words[i - 1].u : 0, below = 0;
        for (size_t plane = 0; plane < 4; plane++, word >>= 8, before >>= 8) {
            planes[plane * data->count + i] = (unsigned char)(word - before - below);
            below = plane < 2 ? word - before : 0;
        }
    }
    return planes;
}

static void write_data(text *out, const portable_data *data) {
    uLong size = data->count * sizeof(ir_word), packed_size = compressBound(size);
    unsigned char *packed = NEW_ARRAY(out->arena, unsigned char, packed_size);
    if (compress(packed, &packed_size, to_changes(out->arena, data), size) != Z_OK)
        arena_fail(out->arena, ZS_ERROR_MEMORY, "out of memory");
    text_printf(out, "{\"isKeyboard\": %s, \"packed\": \"", data->is_keyboard ? "true" : "false");
    write_base64(out, packed, packed_size);
    text_printf(out, "\"}");
}

static void write_parameter(text *out, const portable_input *input) {
    static const char *const types[] = {
        [ZS_PARAMETER_FLOAT] = "float", [ZS_PARAMETER_INT] = "int", [ZS_PARAMETER_BOOL] = "bool"};
    const zs_parameter *parameter = input->parameter;
    text_printf(out, "{\"name\": ");
    write_string(out, parameter->name);
    text_printf(out, ", \"type\": \"%s\", \"offset\": %u, \"isColor\": %s, \"initial\": [", types[parameter->type],
                input->offset, parameter->control == ZS_CONTROL_COLOR ? "true" : "false");
    for (uint32_t i = 0; i < input->count; i++) {
        if (input->type == IR_F32)
            text_printf(out, "%s%s", i ? ", " : "", emit_decimal(out->arena, input->initial[i].f));
        else text_printf(out, "%s%d", i ? ", " : "", input->initial[i].i);
    }
    if (parameter->control == ZS_CONTROL_SLIDER)
        text_printf(out, "], \"range\": [%s, %s", emit_decimal(out->arena, (float)parameter->min),
                    emit_decimal(out->arena, (float)parameter->max));
    text_printf(out, "]}");
}

static void write_inputs(text *out, const portable *p) {
    const char *separator = "";
    text_printf(out, "\"inputBytes\": %u,\n\"inputs\": {", p->input_bytes);
    for (size_t i = 0; i < p->inputs.count; i++) {
        const portable_input *input = &p->inputs.items[i];
        if (input->parameter) continue;
        text_printf(out, "%s\"%s\": {\"offset\": %u, \"isInteger\": %s, \"used\": %s}", i ? ",\n" : "", input->member,
                    input->offset, input->type == IR_I32 ? "true" : "false", input->used ? "true" : "false");
    }
    text_printf(out, "},\n\"parameters\": [");
    for (size_t i = 0; i < p->inputs.count; i++) {
        if (!p->inputs.items[i].parameter) continue;
        text_printf(out, "%s", separator);
        write_parameter(out, &p->inputs.items[i]);
        separator = ",\n";
    }
    text_printf(out, "],\n");
}

static void write_scene(text *out, const portable *p, const zs_export_params *params) {
    text_printf(out, "{\"time\": %s,\n", emit_decimal(p->arena, (float)params->frame.time));
    write_inputs(out, p);
    text_printf(out, "\"dataRowWords\": %d,\n\"data\": [", DATA_ROW_WORDS);
    for (size_t i = 0; i < p->data.count; i++) {
        text_printf(out, "%s", i ? ",\n" : "");
        write_data(out, &p->data.items[i]);
    }
    text_printf(out, "],\n\"listing\": ");
    write_string(out, params->listing ? params->listing : "");
    text_printf(out, ",\n\"wgsl\": ");
    write_string(out, portable_wgsl(p));
    text_printf(out, ",\n\"glsl\": ");
    write_string(out, portable_webgl(p));
    text_printf(out, "}");
}

const char *portable_page(const portable *p, const zs_export_params *params) {
    text out = {.arena = p->arena};
    const char *rest = embedded_find("web/page.html")->bytes;
    for (const char *open; (open = strstr(rest, "{{"));) {
        const char *close = strstr(open, "}}");
        const char *name = arena_printf(p->arena, "%.*s", (int)(close - open - 2), open + 2);
        text_append(&out, rest, (size_t)(open - rest));
        if (strcmp(name, "title") == 0) write_title(&out, params->title ? params->title : "zeroset");
        else if (strcmp(name, "scene") == 0) write_scene(&out, p, params);
        else text_printf(&out, "%s", embedded_find(name)->bytes);
        rest = close + 2;
    }
    text_printf(&out, "%s", rest);
    return out.chars;
}
