/* Running programs as a user would: in bash, in an empty folder, with this build's zeroset first on the PATH. */
#ifndef SUPPORT_SHELL_H
#define SUPPORT_SHELL_H

#include "support/test.h"

/* A test that starts in an empty folder of its own. */
#define IN_FOLDER(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

void put_file(const char *path, const char *content);

/* Runs a script under `set -e -o pipefail`, and fails the test unless it exits with `status`. Returns what it printed
 * on both streams, without the last newline. That lasts until the next script. */
const char *shell_status(int status, const char *format, ...) PRINTF_LIKE(2, 3);
#define shell(...) shell_status(0, __VA_ARGS__)

/* The number that a script prints. */
#define shell_number(...) number_in(shell(__VA_ARGS__))
double number_in(const char *output);

#define assert_contains(whole, part) assert_contains_at(whole, part, __FILE__, __LINE__)
void assert_contains_at(const char *whole, const char *part, const char *file, int line);

#endif
