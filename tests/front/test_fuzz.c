/* A short, seeded run of the fuzz targets. fuzz/run makes long ones, guided by coverage. */
#include "base/file.h"
#include "readers.h"
#include "support/test.h"

/* Replaces a few bytes by a few from elsewhere in the text. */
static text mutated(text original, uint64_t *seed) {
    uint32_t length = (uint32_t)original.length, at = random_below(seed, length), from = random_below(seed, length);
    uint32_t removed = random_below(seed, MIN(6, length - at)), added = random_below(seed, MIN(9, length - from));
    text out = {.arena = original.arena};
    text_append(&out, original.chars, at);
    text_append(&out, original.chars + from, added);
    text_append(&out, original.chars + at + removed, length - at - removed);
    return out;
}

/* Accepted texts are mutated further, so the walk stays among those that get far. */
static void fuzz(arena *a, fuzzed_reader which, const char *seed_path) {
    text current = {.arena = a};
    assert_true(file_read(&current, seed_path, 4096));
    assert_true(feed_reader(which, current.chars, current.length));
    uint64_t seed = 1;
    int accepted = 0, refused = 0;
    for (int i = 0; i < 150; i++) {
        text next = mutated(current, &seed);
        bool good = feed_reader(which, next.chars, next.length);
        *(good ? &accepted : &refused) += 1;
        if (good) current = next;
    }
    assert_true(accepted > 0 && refused > 0);
}

ARENA_TEST(damaged_source_is_refused_or_valid) { fuzz(a, READ_SOURCE, SOURCE_DIR "/tests/front/fuzz/seed.source"); }
ARENA_TEST(damaged_formulas_are_refused_or_valid) {
    fuzz(a, READ_FORMULA, SOURCE_DIR "/tests/front/fuzz/seed.formula");
}
ARENA_TEST(damaged_tables_are_refused_or_valid) { fuzz(a, READ_TABLE, SOURCE_DIR "/tests/front/fuzz/seed.table"); }
ARENA_TEST(damaged_exports_are_refused_or_valid) { fuzz(a, READ_EXPORT, SOURCE_DIR "/tests/front/fuzz/seed.export"); }

TEST(programs_spelt_at_random_are_valid) {
    uint64_t seed = 1;
    for (int i = 0; i < 40; i++) {
        char choices[300];
        for (size_t n = 0; n < sizeof choices; n++) choices[n] = (char)random_below(&seed, 256);
        assert_true(feed_reader(READ_SPIRV, choices, sizeof choices));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_source_is_refused_or_valid),  cmocka_unit_test(damaged_formulas_are_refused_or_valid),
        cmocka_unit_test(damaged_tables_are_refused_or_valid), cmocka_unit_test(damaged_exports_are_refused_or_valid),
        cmocka_unit_test(programs_spelt_at_random_are_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
