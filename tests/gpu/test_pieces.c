/* Cutting launches into pieces. */
#include "gpu/piece.h"
#include "support/test.h"

/* Counts a visit to each index that the shader's entry point would run for this piece. */
static void visit(const device_launch *launch, const piece *p, uint8_t *visits) {
    const piece_layout *l = &p->layout;
    int tile_width = l->is_row ? TILE_INVOCATIONS : TILE_SIDE;
    for (uint32_t group = 0; group < p->groups[0] * p->groups[1]; group++) {
        for (int i = 0; i < TILE_INVOCATIONS; i++) {
            int x = l->start[0] + (int)(group % p->groups[0]) * l->step[0] + i % tile_width;
            int y = l->start[1] + (int)(group / p->groups[0]) * l->step[1] + i / tile_width;
            if (x < l->end[0] && y < l->end[1]) visits[(y - launch->y) * launch->width + x - launch->x]++;
        }
    }
}

ARENA_TEST(pieces_of_changing_sizes_cover_each_index_once) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 200; trial++) {
        device_launch launch = {.x = (int)random_below(&seed, 40) - 20, .y = (int)random_below(&seed, 40) - 20};
        launch.width = 1 + (int)random_below(&seed, trial % 4 ? 200 : 9000);
        launch.height = trial % 4 ? 1 + (int)random_below(&seed, 120) : 1;
        size_t count = (size_t)launch.width * (size_t)launch.height;
        uint8_t *visits = NEW_ARRAY(a, uint8_t, count);
        for (cutter c = cutter_start(&launch); c.done < c.total;) {
            double limit = 1 + random_below(&seed, 50);
            piece p = cutter_next(&c, limit);
            assert_true(piece_tiles(&p) <= limit);
            visit(&launch, &p, visits);
        }
        for (size_t i = 0; i < count; i++) assert_int_equal(visits[i], 1);
    }
}

TEST(a_launch_that_fits_is_one_piece) {
    cutter c = cutter_start(&(device_launch){.width = 3840, .height = 2160});
    piece p = cutter_next(&c, 480 * 270);
    assert_int_equal(p.groups[0], 480);
    assert_int_equal(p.groups[1], 270);
    assert_true(c.done == c.total);
}

TEST(a_small_piece_spans_the_whole_picture) {
    cutter c = cutter_start(&(device_launch){.width = 3840, .height = 2160});
    piece p = cutter_next(&c, 1000);
    assert_true(p.layout.step[0] * p.groups[0] >= 3840 && p.layout.step[1] * p.groups[1] >= 2160);
    assert_true(p.groups[0] >= 10 && p.groups[1] >= 10);
}

TEST(no_piece_has_more_groups_on_an_axis_than_every_device_allows) {
    double tiles = 0;
    for (cutter c = cutter_start(&(device_launch){.width = 64 * 300000, .height = 1}); c.done < c.total;) {
        piece p = cutter_next(&c, 1e9);
        assert_true(p.groups[0] <= 65535);
        tiles += piece_tiles(&p);
    }
    assert_true(tiles == 300000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_of_changing_sizes_cover_each_index_once),
        cmocka_unit_test(a_launch_that_fits_is_one_piece),
        cmocka_unit_test(a_small_piece_spans_the_whole_picture),
        cmocka_unit_test(no_piece_has_more_groups_on_an_axis_than_every_device_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
