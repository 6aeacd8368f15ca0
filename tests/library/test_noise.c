/* Hashes and noise: their ranges, their statistics, their continuity, and their sameness on both devices. */
#include <math.h>

#include "support/picture.h"

enum { SAMPLES = 2048 };

/* The rows of noise.glsl. */
enum { HASHES, FLAT, SOLID, BEFORE_WALL, AFTER_WALL, AT_WHOLE, SEEDS, ROWS };

/* The channels of its noises. */
enum { VALUE, GRADIENT, FBM, CELLULAR };

static picture cpu, gpu;

static double at(int row, int channel, int i) { return picture_at(&cpu, i, row)[channel]; }

static void assert_spread(int row, int channel, double low, double high) {
    double sum = 0, squares = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double share = (at(row, channel, i) - low) / (high - low);
        assert_true(share >= 0 && share <= 1);
        sum += share - 0.5;
        squares += (share - 0.5) * (share - 0.5);
    }
    assert_float_equal(sum / SAMPLES, 0, 0.04);
    assert_true(sqrt(squares / SAMPLES) > 0.07);
}

TEST(hashes_fill_their_range_evenly_and_independently_of_their_neighbours) {
    const int strides[] = {1, 16, 256};
    for (int channel = 0; channel < 4; channel++)
        for (size_t s = 0; s < COUNT_OF(strides); s++) {
            int counts[16] = {0}, pairs = SAMPLES - strides[s];
            for (int i = 0; i < pairs; i++) {
                assert_true(at(HASHES, channel, i) >= 0 && at(HASHES, channel, i) < 1);
                counts[(int)(4 * at(HASHES, channel, i)) + 4 * (int)(4 * at(HASHES, channel, i + strides[s]))]++;
            }
            double chi_squared = 0;
            for (int i = 0; i < 16; i++) chi_squared += pow(counts[i] - pairs / 16.0, 2) / (pairs / 16.0);
            assert_true(chi_squared < 37.7); /* one chance in a thousand, with 15 degrees of freedom */
        }
}

TEST(noises_vary_about_the_middle_of_their_ranges) {
    for (int row = FLAT; row <= SOLID; row++)
        for (int channel = 0; channel < 4; channel++) assert_spread(row, channel, channel == GRADIENT ? -1 : 0, 1);
}

TEST(noises_are_continuous_across_the_walls_of_cells) {
    for (int channel = 0; channel < 4; channel++)
        for (int i = 0; i < SAMPLES; i++)
            assert_float_equal(at(BEFORE_WALL, channel, i), at(AFTER_WALL, channel, i), 1e-3);
}

TEST(at_whole_coordinates_value_noise_is_the_hash_and_gradient_noise_is_zero) {
    for (int i = 0; i < SAMPLES; i++) {
        assert_float_equal(at(AT_WHOLE, VALUE, i), at(HASHES, 0, i), 1e-6);
        assert_float_equal(at(AT_WHOLE, GRADIENT, i), 0, 1e-6);
    }
}

TEST(voronoi_finds_the_two_nearest_seeds) {
    for (int i = 0; i < SAMPLES; i++) {
        assert_float_equal(at(SEEDS, 0, i), at(SEEDS, 2, i), 1e-5);
        assert_float_equal(at(SEEDS, 1, i), at(SEEDS, 3, i), 1e-5);
        assert_float_equal(at(SOLID, CELLULAR, i), at(SEEDS, 2, i), 1e-5);
    }
}

TEST(both_devices_draw_the_same_noise) {
    assert_memory_equal(picture_at(&cpu, 0, HASHES), picture_at(&gpu, 0, HASHES), sizeof(float[SAMPLES][4]));
    assert_true(picture_difference(&cpu, &gpu) < 1e-4);
}

static int draw(void **state __attribute__((unused))) {
    picture_params params = {
        .path = SOURCE_DIR "/tests/library/noise.glsl", .raw = true, .frame = {.width = SAMPLES, .height = ROWS}};
    cpu = picture_render(&params);
    params.device = ZS_DEVICE_GPU;
    gpu = picture_render(&params);
    return 0;
}

static int discard(void **state __attribute__((unused))) {
    picture_free(&cpu);
    picture_free(&gpu);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashes_fill_their_range_evenly_and_independently_of_their_neighbours),
        cmocka_unit_test(noises_vary_about_the_middle_of_their_ranges),
        cmocka_unit_test(noises_are_continuous_across_the_walls_of_cells),
        cmocka_unit_test(at_whole_coordinates_value_noise_is_the_hash_and_gradient_noise_is_zero),
        cmocka_unit_test(voronoi_finds_the_two_nearest_seeds),
        cmocka_unit_test(both_devices_draw_the_same_noise),
    };
    return cmocka_run_group_tests(tests, draw, discard);
}
