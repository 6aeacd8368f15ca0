/* The cache's folder: what it keeps, and what it does when that is damaged, shared or full. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cache/cache.h"
#include "support/shell.h"

static int enter_cache(void **state) {
    int status = enter_folder(state);
    char *here = MUST(realpath(".", NULL));
    setenv("XDG_CACHE_HOME", here, 1);
    unsetenv("ZEROSET_NO_CACHE");
    free(here);
    return status;
}

static cache_key key(const char *input) { return cache_key_of("test", input, strlen(input)); }
static void put(const char *input, const char *value) { cache_put(key(input), value, strlen(value) + 1); }
static const char *get(arena *a, const char *input) { return cache_get(a, key(input), &(size_t){0}); }

ARENA_TEST(an_entry_is_found_by_its_own_step_and_input_alone) {
    put("one", "first");
    assert_string_equal(get(a, "one"), "first");
    assert_null(get(a, "two"));
    assert_null(cache_get(a, cache_key_of("other", "one", 3), &(size_t){0}));
    assert_string_equal(shell("stat -c %%a zeroset zeroset/*"), "700\n600");
}

ARENA_TEST(a_damaged_entry_is_missing_until_it_is_written_again) {
    static const char *const damages[] = {"printf x | dd of=$f conv=notrunc status=none",
                                          "truncate -s -1 $f",
                                          "truncate -s 0 $f",
                                          "echo >> $f",
                                          "cp other $f",
                                          "rm $f; mkfifo $f"};
    put("two", "other");
    shell("mv zeroset/* other");
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        put("one", "first");
        assert_string_equal(get(a, "one"), "first");
        shell("f=$(echo zeroset/*); %s", damages[i]);
        assert_null(get(a, "one"));
    }
}

ARENA_TEST(a_folder_that_others_can_enter_is_not_used) {
    put("one", "first");
    shell("chmod go+rx zeroset");
    put("two", "second");
    assert_null(get(a, "one"));
    assert_int_equal(shell_number("ls zeroset | wc -l"), 1);
}

ARENA_TEST(a_cache_that_is_off_or_cannot_be_made_keeps_nothing) {
    setenv("ZEROSET_NO_CACHE", "1", 1);
    put("one", "first");
    assert_string_equal(shell("ls"), "");
    unsetenv("ZEROSET_NO_CACHE");
    put_file("zeroset", "in the way");
    put("one", "first");
    assert_null(get(a, "one"));
}

ARENA_TEST(a_full_cache_drops_what_was_used_longest_ago_and_no_other_file) {
    put("used", "kept");
    shell("touch -d '3 days ago' zeroset/* zeroset/notes; cd zeroset\n"
          "for day in 1 2; do truncate -s %d $(printf %%032d $day); touch -d \"$day days ago\" $(printf %%032d $day); "
          "done",
          CACHE_MOST_BYTES / 2);
    assert_non_null(get(a, "used"));
    put("new", "kept");
    assert_non_null(get(a, "used"));
    assert_non_null(get(a, "new"));
    shell("cd zeroset; test -e notes -a -e $(printf %%032d 1) -a ! -e $(printf %%032d 2)");
}

enum { ROUNDS = 200, LONG = 20000 };

static void *keep_writing(void *value) {
    for (int i = 0; i < ROUNDS; i++) put("one", value);
    return NULL;
}

ARENA_TEST(a_reader_sees_whole_entries_while_others_write_them) {
    const char *values[] = {arena_printf(a, "%*s", LONG, "a"), arena_printf(a, "%*s", 2 * LONG, "b")};
    pthread_t writers[2];
    put("one", values[0]);
    for (int i = 0; i < 2; i++) assert_int_equal(pthread_create(&writers[i], NULL, keep_writing, (void *)values[i]), 0);
    int whole = 0;
    for (int i = 0; i < ROUNDS; i++) {
        const char *seen = get(a, "one");
        whole += seen && (strcmp(seen, values[0]) == 0 || strcmp(seen, values[1]) == 0);
    }
    for (int i = 0; i < 2; i++) pthread_join(writers[i], NULL);
    assert_int_equal(whole, ROUNDS);
    assert_int_equal(shell_number("ls zeroset | wc -l"), 1);
}

#define IN_CACHE(name) cmocka_unit_test_setup_teardown(name, enter_cache, leave_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_CACHE(an_entry_is_found_by_its_own_step_and_input_alone),
        IN_CACHE(a_damaged_entry_is_missing_until_it_is_written_again),
        IN_CACHE(a_folder_that_others_can_enter_is_not_used),
        IN_CACHE(a_cache_that_is_off_or_cannot_be_made_keeps_nothing),
        IN_CACHE(a_full_cache_drops_what_was_used_longest_ago_and_no_other_file),
        IN_CACHE(a_reader_sees_whole_entries_while_others_write_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
