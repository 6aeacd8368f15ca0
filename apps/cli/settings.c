/* Reads --set NAME=VALUE. The library checks the numbers against the parameter. */
#include <stdarg.h>
#include <string.h>

#include "cli.h"

PRINTF_LIKE(2, 3) static bool refuse(zs_error *error, const char *format, ...) {
    va_list args;
    va_start(args, format);
    error->code = ZS_ERROR_USAGE;
    vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
    return false;
}

static const zs_parameter *find_parameter(const zs_scene *scene, const char *assignment, zs_error *error) {
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(assignment, "= "), assignment);
    size_t count, offered = 0;
    const zs_parameter *parameters = zs_scene_get_parameters(scene, &count);
    const char *names[256];
    for (size_t i = 0; i < count; i++) {
        if (strcmp(parameters[i].name, name) == 0) return &parameters[i];
        if (offered < COUNT_OF(names)) names[offered++] = parameters[i].name;
    }
    refuse(error, "the scene has no parameter '%s'%s. 'zeroset check' lists its parameters.", name,
           suggestion(name, names, offered));
    return NULL;
}

static int read_value(const char *text, const zs_parameter *parameter, double values[4]) {
    bool yes = strcmp(text, "true") == 0;
    if (yes || strcmp(text, "false") == 0) {
        values[0] = yes;
        return 1;
    }
    if (parameter->count < 3 || !read_color(text, values)) return read_numbers(text, ',', values, 4);
    values[3] = 1;
    return parameter->count;
}

static const char *spellings(const zs_parameter *parameter) {
    if (parameter->count == 1) return parameter->type == ZS_PARAMETER_BOOL ? "true or false" : "a number";
    return parameter->count == 2 ? "X,Y" : parameter->count == 3 ? "X,Y,Z or '#rrggbb'" : "X,Y,Z,W or '#rrggbb'";
}

bool read_setting(const zs_scene *scene, const char *assignment, zs_setting *setting, zs_error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals) return refuse(error, "--set takes NAME=VALUE, not '%s'", assignment);
    const zs_parameter *parameter = find_parameter(scene, assignment, error);
    if (!parameter) return false;
    setting->name = parameter->name;
    setting->count = read_value(equals + 1, parameter, setting->values);
    if (setting->count == 1 || setting->count == parameter->count) return true;
    return refuse(error, "--set %s takes %s, not '%s'", parameter->name, spellings(parameter), equals + 1);
}
