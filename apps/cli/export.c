/* zeroset export: a scene as a web page, or as a shader for Shadertoy or WebGPU. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

static const char *output_path, *title;
static bool with_source;

// clang-format off
static const option_group export_options = {"The file", (const option[]){
    {"-o", "FILE", "A .html, .glsl or .wgsl file. Default: the scene's name, with .html.", parse_text, &output_path,
     .alias = "--output"},
    {"--title", "TEXT", "The page's title. Default: the scene's name.", parse_text, &title},
    {"--with-source", NULL, "Show the scene's file beside the picture.", parse_switch, &with_source},
    {0}}};
// clang-format on

static zs_export_format export_format(const char *path) {
    int format = format_of(path, "export");
    if (format < 0) usage_error("cannot export to '%s': its name must end in .html, .glsl or .wgsl", path);
    return (zs_export_format)format;
}

static void check_options(zs_export_format format) {
    static const char *const live[] = {"--size", "--mouse"}, *const of_pages[] = {"--title", "--with-source", "--time"};
    for (size_t i = 0; i < COUNT_OF(live); i++)
        if (option_given(live[i])) usage_error("%s does not apply to an export, which follows its window", live[i]);
    for (size_t i = 0; format != ZS_EXPORT_HTML && i < COUNT_OF(of_pages); i++)
        if (option_given(of_pages[i])) usage_error("%s applies only to a page (.html)", of_pages[i]);
}

/* A shader's name is too like a scene's to trust that the user meant to lose what is there. */
static void check_replaceable(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file && errno == ENOENT) return;
    if (!file) failure("cannot read %s, to see whether it may be replaced: %s", path, strerror(errno));
    char start[sizeof ZS_EXPORT_MARK] = "";
    size_t length = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    if (length && strcmp(start, ZS_EXPORT_MARK) != 0)
        failure("%s was not written by 'zeroset export', so it is left as it is: choose another name, or remove it",
                path);
}

/* The caller frees the text. */
static char *read_source(const char *path) {
    if (request.source.equation) return strdup(request.source.equation);
    FILE *file = fopen(path, "rb");
    char *source = NULL;
    size_t capacity = 0;
    if (!file || getdelim(&source, &capacity, '\0', file) < 0) failure("cannot read %s again, to show it", path);
    fclose(file);
    return source;
}

static bool write_file(const char *path, const zs_scene *scene, const char *contents, zs_error *error) {
    zs_file *file = zs_file_create(path, scene, error);
    if (file) fputs(contents, zs_file_get_stream(file));
    bool ok = file && zs_file_commit(file, error);
    zs_file_destroy(file);
    return ok;
}

static void run(char **operands, int count __attribute__((unused))) {
    zs_export_format format = output_path ? export_format(output_path) : ZS_EXPORT_HTML;
    check_options(format);
    if (format != ZS_EXPORT_HTML) check_replaceable(output_path);
    const zs_scene *scene = request_scene(operands[0]);
    zs_device *device = request_device();

    char *source = with_source ? read_source(operands[0]) : NULL;
    char *name = name_of(operands[0], ""), *page = name_of(operands[0], ".html");
    zs_export_params params = {format, request.renderer, request.frame, title ? title : name, source};
    zs_error error;
    char *contents = zs_export(scene, device, &params, &error);
    bool ok = contents && write_file(output_path ? output_path : page, scene, contents, &error);
    if (ok && !output_path) puts(page);
    free(contents);
    free(page);
    free(name);
    free(source);
    if (!ok) fail(&error);
}

const command export_command = {
    .name = "export",
    .operands = "FILE",
    .summary = "Make a live web page, or a shader for Shadertoy or WebGPU",
    .details = "A page (.html) is one file that needs no server and no network. A .glsl file pastes into Shadertoy. "
               "A .glsl or .wgsl file replaces only one that this command wrote. An export fills its window, so --size "
               "and --mouse do not apply.",
    .examples = "zeroset export ball.glsl -o ball.html\n"
                "zeroset export ball.glsl --floor -o for-shadertoy.glsl\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .groups = {&export_options, &source_options, &input_options, &picture_options, &camera_options, &look_options,
               &device_options},
    .run = run,
};
