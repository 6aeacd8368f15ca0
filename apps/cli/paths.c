/* The names of outputs. */
#include <string.h>
#include <unistd.h>

#include "cli.h"

char *name_of(const char *path, const char *suffix) {
    const char *base = basename(path), *dot = strrchr(base, '.');
    char *name;
    if (asprintf(&name, "%.*s%s", (int)(dot && dot != base ? (size_t)(dot - base) : strlen(base)), base, suffix) < 0)
        failure("out of memory");
    return name;
}

static const struct {
    const char *extension, *command;
    int format;
} formats[] = {
    {".html", "export", ZS_EXPORT_HTML}, {".htm", "export", ZS_EXPORT_HTML}, {".glsl", "export", ZS_EXPORT_SHADERTOY},
    {".wgsl", "export", ZS_EXPORT_WGSL}, {".stl", "mesh", ZS_MESH_STL},      {".ply", "mesh", ZS_MESH_PLY},
    {".obj", "mesh", ZS_MESH_OBJ},       {".glb", "mesh", ZS_MESH_GLB},
};

int format_of(const char *path, const char *command_name) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(formats); i++) {
        if (strcasecmp(dot, formats[i].extension) != 0) continue;
        if (strcmp(command_name, formats[i].command) == 0) return formats[i].format;
        usage_error("a %s file is made by 'zeroset %s'", dot, formats[i].command);
    }
    return -1;
}

void check_output(const zs_output *output) {
    format_of(output->path, "render"); /* the library knows the formats of pictures and films */
    if (strcmp(output->path, "-") == 0 && isatty(STDOUT_FILENO))
        usage_error("raw frames are not for a terminal: pipe them to a program, or redirect them to a file");
}
