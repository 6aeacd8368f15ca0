/* Reads --set NAME=VALUE. The library checks the numbers against the parameter. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

static const zs_parameter *find_parameter(const zs_scene *scene, const char *assignment) {
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(assignment, "= "), assignment);
    size_t count, offered = 0;
    const zs_parameter *parameters = zs_scene_get_parameters(scene, &count);
    const char *names[256];
    for (size_t i = 0; i < count; i++) {
        if (strcmp(parameters[i].name, name) == 0) return &parameters[i];
        if (offered < COUNT_OF(names)) names[offered++] = parameters[i].name;
    }
    usage_error("the scene has no parameter '%s'%s. 'zeroset check' lists its parameters.", name,
                suggestion(name, names, offered));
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

zs_setting *read_settings(const zs_scene *scene, text_list assignments) {
    static zs_setting *settings;
    settings = calloc(assignments.count + 1, sizeof *settings);
    if (!settings) failure("out of memory");
    for (size_t i = 0; i < assignments.count; i++) {
        const char *assignment = assignments.items[i], *equals = strchr(assignment, '=');
        if (!equals) usage_error("--set takes NAME=VALUE, not '%s'", assignment);
        const zs_parameter *parameter = find_parameter(scene, assignment);
        settings[i].name = parameter->name;
        settings[i].count = read_value(equals + 1, parameter, settings[i].values);
        if (!settings[i].count)
            usage_error("--set %s takes numbers with commas between them, true, false or '#rrggbb', not '%s'",
                        parameter->name, equals + 1);
    }
    return settings;
}
