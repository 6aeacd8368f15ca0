/* The zeroset program: finds the command and runs it. */
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

extern const command render_command;
extern const command export_command;
extern const command mesh_command;
extern const command join_command;
extern const command check_command;
extern const command bench_command;
extern const command new_command;
extern const command help_command;

const command *const commands[] = {
    &render_command, //
    &view_command,   //
    &export_command, //
    &mesh_command,   //
    &join_command,   //
    &check_command,  //
    &bench_command,  //
    &new_command,    //
    &help_command,   //
    NULL,
};

const command *find_command(const char *name) {
    const size_t last = COUNT_OF(commands) - 1;
    const char *names[COUNT_OF(commands)];
    names[last] = "--version";
    for (size_t i = 0; commands[i]; i++) {
        names[i] = commands[i]->name;
        if (strcmp(names[i], name) == 0) return commands[i];
    }
    if (strchr(name, '.')) usage_error("a command comes before the file, as in 'zeroset render %s'", name);
    if (name[0] == '-' && name[strspn(name, "-")] != 'v')
        usage_error("a command comes before its options, as in 'zeroset render FILE %s'", name);
    usage_error("unknown command '%s'%s", name, suggestion(name, names, COUNT_OF(names)));
}

static char **given_words; /* from the command's name on */

/* The viewer is a program of its own, beside this one, so that this one needs no GTK. */
void run_view(char **operands __attribute__((unused)), int count __attribute__((unused))) {
    char self[PATH_MAX], viewer[PATH_MAX + 16];
    if (!realpath("/proc/self/exe", self)) failure("cannot find this program's folder: %s", strerror(errno));
    snprintf(viewer, sizeof viewer, "%.*szeroset-view", (int)(basename(self) - self), self);
    given_words[0] = viewer;
    execv(viewer, given_words);
    failure("cannot start %s: %s. The viewer is built where GTK 4 is installed, and packaged as zeroset-view.", viewer,
            strerror(errno));
}

static void run(char **words, int count) {
    const command *c = find_command(words[0]);
    given_words = words;
    static char **sorted; /* a copy, since parsing moves the words about */
    sorted = calloc((size_t)count, sizeof *sorted);
    if (!sorted) failure("out of memory");
    memcpy(sorted, words + 1, (size_t)count * sizeof *sorted);
    c->run(sorted, parse_options(c, sorted, count - 1));
    free(sorted);
}

int main(int argc, char **argv) {
    /* A file that grows past its limit is then an error like a full disk, which is reported and cleaned up after. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* a parent that ignores it would have us lose ffmpeg's exit status */
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) printf("zeroset %s\n", zs_version());
    else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) print_overview(stdout);
    else run(argv + 1, argc - 1);
    if (fflush(stdout) != 0 || ferror(stdout)) failure("cannot write to standard output: %s", strerror(errno));
    zs_scene_destroy(request.scene);
    zs_device_close(request.device);
    return EXIT_SUCCESS;
}
