/* Running programs as a user would. */
#include "support/shell.h"

#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[PATH_MAX];

int enter_folder(void **state __attribute__((unused))) {
    snprintf(folder, sizeof folder, "%s/zeroset-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

int leave_folder(void **state __attribute__((unused))) {
    if (chdir("/") != 0 || setenv("FOLDER", folder, 1) != 0) return -1;
    shell("rm -rf \"$FOLDER\"");
    return 0;
}

void put_file(const char *path, const char *content) {
    FILE *file = fopen(path, "wb");
    if (!file) test_abort(path, __FILE__, __LINE__);
    fputs(content, file);
    assert_int_equal(fclose(file), 0);
}

static int run_script(char *script, int log) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    char *words[] = {"bash", "-c", script, "bash", BINARY_DIR, SOURCE_DIR, NULL};
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, words[0], &actions, NULL, words, environ) == 0) waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* The sanitizers get an exit status of their own, since theirs is also that of an ordinary failure. */
const char *shell_status(int status, const char *format, ...) {
    static char output[1 << 16];
    char script[8192] = "set -e -o pipefail; PATH=$1:$PATH; source_dir=$2; "
                        "export ASAN_OPTIONS=$ASAN_OPTIONS:exitcode=99 UBSAN_OPTIONS=$UBSAN_OPTIONS:exitcode=99\n";
    char *own = script + strlen(script);
    va_list args;
    va_start(args, format);
    vsnprintf(own, sizeof script - strlen(script), format, args);
    va_end(args);

    int log = memfd_create("output", MFD_CLOEXEC);
    if (log < 0) test_abort("cannot keep a script's output", __FILE__, __LINE__);
    int found = run_script(script, log);
    ssize_t length = pread(log, output, sizeof output - 1, 0);
    close(log);
    output[length <= 0 ? 0 : length - (output[length - 1] == '\n')] = 0;
    if (found != status) {
        fprintf(stderr, "$ %s\n%s\n", own, output);
        fail_msg("the script exited with %d, not %d", found, status);
    }
    return output;
}

double number_in(const char *output) {
    char *end;
    double number = strtod(output, &end);
    if (end == output) fail_msg("'%s' is not a number", output);
    return number;
}

void assert_contains_at(const char *whole, const char *part, const char *file, int line) {
    if (strstr(whole, part)) return;
    print_error("'%s' is not in:\n", part);
    test_abort(whole, file, line);
}
