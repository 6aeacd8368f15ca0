/* zeroset new: lists the gallery, or copies a scene out of it. */
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

enum { MOST_EXAMPLES = 256 };

typedef struct example {
    zs_gallery_file file;
    char name[NAME_MAX + 1]; /* the file's, without its place in the course or its extension */
} example;

static const char *output;

// clang-format off
static const option_group new_options = {"The copy", (const option[]){
    {"-o", "OUT", "Its name, or - for standard output. Default: the example's name with .glsl.", parse_text, &output,
     .alias = "--output"},
    {0}}};
// clang-format on

/* "01-sphere.glsl" is "sphere". */
static void shorten(const char *file_name, char name[NAME_MAX + 1]) {
    size_t digits = strspn(file_name, "0123456789");
    if (digits && file_name[digits] == '-') file_name += digits + 1;
    snprintf(name, NAME_MAX + 1, "%.*s", (int)strcspn(file_name, "."), file_name);
}

static bool is_scene(const zs_gallery_file *file) {
    const char *dot = strrchr(file->name, '.');
    return dot && strcmp(dot, ".glsl") == 0;
}

static size_t list_examples(example *examples) {
    size_t count = 0;
    for (size_t i = 0; count < MOST_EXAMPLES && zs_gallery_get(i, &examples[count].file); i++) {
        shorten(examples[count].file.name, examples[count].name);
        count += is_scene(&examples[count].file);
    }
    return count;
}

static void print_examples(const example *examples, size_t count) {
    for (const example *e = examples; e < examples + count; e++) {
        const char *line = e->file.bytes[0] == '/' ? e->file.bytes + strspn(e->file.bytes, "/ ") : "";
        printf("%-20s %.*s\n", e->name, (int)strcspn(line, "\n"), line);
    }
}

static const example *find_example(const example *examples, size_t count, const char *typed) {
    char name[NAME_MAX + 1];
    const char *names[MOST_EXAMPLES];
    shorten(typed, name);
    for (size_t i = 0; i < count; i++) {
        names[i] = examples[i].name;
        if (strcmp(names[i], name) == 0) return &examples[i];
    }
    usage_error("there is no example '%s'%s. 'zeroset new' lists them.", typed, suggestion(name, names, count));
}

static void copy_out(const zs_gallery_file *file, const char *path) {
    FILE *copy = fopen(path, "wbx");
    if (!copy && errno == EEXIST)
        failure("%s exists already, and is left as it is. -o OUT chooses another name.", path);
    if (!copy) failure("cannot write %s: %s", path, strerror(errno));
    bool written = fwrite(file->bytes, 1, file->size, copy) == file->size;
    if (fclose(copy) != 0 || !written) {
        const char *reason = strerror(errno);
        unlink(path);
        failure("cannot write %s: %s", path, reason);
    }
    puts(path);
}

/* The data files that a scene names go beside it, unless the user has their own. */
static void copy_data(const example *e, const char *scene_path) {
    zs_gallery_file file;
    for (size_t i = 0; zs_gallery_get(i, &file); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s", (int)(basename(scene_path) - scene_path), scene_path, file.name);
        if (!is_scene(&file) && strstr(e->file.bytes, file.name) && access(path, F_OK) != 0) copy_out(&file, path);
    }
}

static void run(char **operands, int count) {
    static example examples[MOST_EXAMPLES];
    size_t example_count = list_examples(examples);
    if (!count) {
        if (output) usage_error("-o needs an example to copy");
        print_examples(examples, example_count);
        return;
    }
    const example *e = find_example(examples, example_count, operands[0]);
    if (output && strcmp(output, "-") == 0) {
        fputs(e->file.bytes, stdout);
        return;
    }
    char own_name[NAME_MAX + 8];
    snprintf(own_name, sizeof own_name, "%s.glsl", e->name);
    copy_out(&e->file, output ? output : own_name);
    copy_data(e, output ? output : own_name);
}

const command new_command = {
    .name = "new",
    .operands = "[EXAMPLE]",
    .summary = "List the gallery, or copy one scene out to start from",
    .details = "The list is a course, from one sphere upward. A copy never overwrites a file.",
    .examples = "zeroset new\n"
                "zeroset new sphere -o ball.glsl\n",
    .most_operands = 1,
    .groups = {&new_options},
    .run = run,
};
