/* The Vulkan device: buffers, launches, progress and failures. tests/ir checks the opcodes. */
#include <pthread.h>
#include <string.h>

#include "ir/build.h"
#include "ir/device.h"
#include "support/test.h"
#include "support/vulkan.h"

enum { KERNEL_STAMP, KERNEL_SLOPES, KERNEL_SPIN, KERNEL_MARCH };
enum { UNIFORM_WIDTH, UNIFORM_AMOUNT, UNIFORM_WORDS };

static struct {
    zs_device *device;
    arena *arena;
    device_code *code;
} gpu;

typedef void kernel_body(ir_builder *b, ir_resource *out, ir_value *place, ir_value *amount, ir_value *xy);

/* word = 3 word + amount, so the order of launches shows. */
static void stamp(ir_builder *b, ir_resource *out, ir_value *place, ir_value *amount, ir_value *xy) {
    (void)xy;
    ir_store(b, out, place, IR(b, IADD, IR(b, IMUL, ir_load(b, out, place), ir_int(b, 3)), amount));
}

/* 1000 ddx + ddy of x x y. */
static void slopes(ir_builder *b, ir_resource *out, ir_value *place, ir_value *amount, ir_value *xy) {
    (void)amount;
    ir_value *v = IR(b, I2F, IR(b, IMUL, IR(b, IMUL, &xy[0], &xy[0]), &xy[1]));
    ir_store(b, out, place, IR(b, F2I, IR(b, FMA, IR(b, DDX, v), ir_float(b, 1000), IR(b, DDY, v))));
}

/* Counts to `amount` at x = 3, and to 1 elsewhere. */
static void spin(ir_builder *b, ir_resource *out, ir_value *place, ir_value *amount, ir_value *xy) {
    ir_value *limit = IR(b, SELECT, IR(b, IEQ, &xy[0], ir_int(b, 3)), amount, ir_int(b, 1));
    ir_value *count = ir_loop(b, (ir_value *[]){ir_int(b, 0)}, 1);
    ir_exit_if(b, IR(b, IEQ, count, limit), &count, 1);
    ir_store(b, out, place, ir_end_loop(b, (ir_value *[]){IR(b, IADD, count, ir_int(b, 1))}));
}

/* t starts at 0, and each step is t + 1. Stores the step that takes t past x x. */
static void march(ir_builder *b, ir_resource *out, ir_value *place, ir_value *amount, ir_value *xy) {
    (void)amount;
    ir_value *t = ir_loop(b, (ir_value *[]){ir_float(b, 0)}, 1);
    ir_value *step = IR(b, FADD, t, ir_float(b, 1)), *next = IR(b, FADD, t, step);
    ir_exit_if(b, IR(b, FLT, IR(b, I2F, IR(b, IMUL, &xy[0], &xy[0])), next), &step, 1);
    ir_store(b, out, place, IR(b, F2I, ir_end_loop(b, &next)));
}

static void compile_kernels(void *data) {
    (void)data;
    ir_module *m = ir_module_new(gpu.arena);
    ir_add_uniform(m, "inputs", UNIFORM_WORDS);
    kernel_body *bodies[] = {
        [KERNEL_STAMP] = stamp, [KERNEL_SLOPES] = slopes, [KERNEL_SPIN] = spin, [KERNEL_MARCH] = march};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        ir_builder builder = {0}, *b = &builder;
        ir_func *kernel = ir_func_new(m, "kernel");
        ir_value *xy = ir_begin(b, m, kernel, (ir_type[]){IR_I32, IR_I32}, 2);
        ir_value *place =
            IR(b, IADD, IR(b, IMUL, &xy[1], ir_read_uniform(b, IR_I32, ir_int(b, UNIFORM_WIDTH))), &xy[0]);
        bodies[i](b, ir_add_resource(m, "out"), place, ir_read_uniform(b, IR_I32, ir_int(b, UNIFORM_AMOUNT)), xy);
        ir_finish(b, NULL, 0);
        PUSH(gpu.arena, m->kernels, kernel);
    }
    gpu.code = MUST(gpu.device->ops->compile(gpu.device, m, &error));
}

static int open_gpu(void **state) {
    (void)state;
    gpu.device = validated_gpu_open();
    gpu.arena = MUST(arena_create(&error));
    return !MUST(arena_try(gpu.arena, compile_kernels, NULL, &error));
}

static int close_gpu(void **state) {
    (void)state;
    gpu.device->ops->destroy_code(gpu.device, gpu.code);
    gpu.device->ops->close(gpu.device);
    arena_destroy(gpu.arena);
    return 0;
}

static device_buffer *new_buffer(size_t words) {
    return MUST(gpu.device->ops->create_buffer(gpu.device, words, &error));
}

/* Reads a buffer and destroys it. */
static uint32_t *take_words(arena *a, device_buffer *buffer) {
    uint32_t *words = NEW_ARRAY(a, uint32_t, buffer->words);
    MUST(gpu.device->ops->read(gpu.device, buffer, 0, buffer->words, words, &error));
    gpu.device->ops->destroy_buffer(gpu.device, buffer);
    return words;
}

static device_launch launch_of(arena *a, uint32_t kernel, int width, int height, device_buffer **out, int amount) {
    ir_word uniforms[] = {[UNIFORM_WIDTH] = {.i = width}, [UNIFORM_AMOUNT] = {.i = amount}};
    return (device_launch){
        gpu.code, kernel, 0, 0, width, height, arena_copy(a, uniforms, UNIFORM_WORDS, sizeof(ir_word)), out};
}

static bool run(const device_launch *launches, size_t count, zs_error *error) {
    return gpu.device->ops->run(gpu.device, launches, count, (device_progress){0}, error);
}

ARENA_TEST(a_buffer_larger_than_the_staging_buffer_keeps_what_is_written_and_is_zero_elsewhere) {
    enum { OFFSET = 5, COUNT = 2500000 };
    uint32_t *written = NEW_ARRAY(a, uint32_t, OFFSET + COUNT + 1);
    for (uint32_t i = 0; i < COUNT; i++) written[OFFSET + i] = i + 1;
    device_buffer *buffer = new_buffer(OFFSET + COUNT + 1);
    MUST(gpu.device->ops->write(gpu.device, buffer, OFFSET, COUNT, written + OFFSET, &error));
    assert_memory_equal(take_words(a, buffer), written, sizeof(uint32_t) * (OFFSET + COUNT + 1));
}

TEST(a_buffer_past_the_limit_is_an_error_that_gives_both_sizes) {
    zs_error error = {0};
    assert_null(gpu.device->ops->create_buffer(gpu.device, (size_t)1 << 32, &error));
    assert_int_equal(error.code, ZS_ERROR_MEMORY);
    assert_non_null(strstr(error.message, "16384 MiB, and the GPU's largest is"));
}

typedef struct watcher {
    double last;
    int reports, stop_at;
} watcher;

static bool watch(void *user, double done) {
    watcher *w = user;
    assert_true(done >= w->last && done <= 1);
    w->last = done;
    return ++w->reports != w->stop_at;
}

/* The kernel has not run before, so the device begins with a small piece of it. */
ARENA_TEST(a_launch_in_pieces_reports_progress_and_runs_its_range_once) {
    enum { WIDTH = 1001, HEIGHT = 603 };
    device_buffer *out = new_buffer((size_t)WIDTH * HEIGHT);
    device_launch launch = launch_of(a, KERNEL_STAMP, WIDTH, HEIGHT, &out, 7);
    launch.x = 3, launch.y = 2, launch.width -= 4, launch.height -= 5;
    watcher w = {0};
    MUST(gpu.device->ops->run(gpu.device, &launch, 1, (device_progress){watch, &w}, &error));
    assert_true(w.last > 0);
    const uint32_t *words = take_words(a, out);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(words[y * WIDTH + x], x >= 3 && x < WIDTH - 1 && y >= 2 && y < HEIGHT - 3 ? 7 : 0);
}

static device_launch *stamps(arena *a, int count, int width, device_buffer **out, uint32_t *expected) {
    device_launch *launches = NEW_ARRAY(a, device_launch, (size_t)count);
    for (int i = 0; i < count; i++) {
        launches[i] = launch_of(a, KERNEL_STAMP, width, 1, out, i + 1);
        *expected = *expected * 3 + (uint32_t)i + 1;
    }
    return launches;
}

ARENA_TEST(more_launches_than_a_batch_holds_run_in_order_with_their_own_uniforms) {
    device_buffer *out = new_buffer(130);
    uint32_t expected = 0;
    MUST(run(stamps(a, 150, 130, &out, &expected), 150, &error));
    const uint32_t *words = take_words(a, out);
    for (int i = 0; i < 130; i++) assert_int_equal(words[i], expected);
}

/* A buffer that was read comes back with its next launch, unasked. */
ARENA_TEST(a_read_gives_the_latest_words_whatever_came_between) {
    const device_ops *ops = gpu.device->ops;
    device_buffer *buffers[] = {new_buffer(2), new_buffer(2)};
    uint32_t expected[2] = {0}, words[2];
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        uint32_t which = random_below(&seed, 2), step = random_below(&seed, 3), count = 1 + random_below(&seed, 2);
        if (step == 0) MUST(run(stamps(a, 1, 2, &buffers[which], &expected[which]), 1, &error));
        if (step == 1) words[0] = words[1] = expected[which] = (uint32_t)i;
        if (step == 1) MUST(ops->write(gpu.device, buffers[which], 0, 2, words, &error));
        if (step == 2) MUST(ops->read(gpu.device, buffers[which], 0, count, words, &error));
        if (step == 2) assert_int_equal(words[count - 1], expected[which]);
    }
    for (int i = 0; i < 2; i++) ops->destroy_buffer(gpu.device, buffers[i]);
}

ARENA_TEST(cancelling_stops_the_run_and_leaves_the_device_usable) {
    device_buffer *out = new_buffer(1), *next = new_buffer(1);
    uint32_t finished = 0, expected = 0;
    watcher w = {.stop_at = 2};
    zs_error failure = {0};
    assert_false(gpu.device->ops->run(gpu.device, stamps(a, 150, 1, &out, &finished), 150, (device_progress){watch, &w},
                                      &failure));
    assert_int_equal(failure.code, ZS_ERROR_CANCELLED);
    assert_int_not_equal(*take_words(a, out), finished);
    MUST(run(stamps(a, 2, 1, &next, &expected), 2, &error));
    assert_int_equal(*take_words(a, next), expected);
}

typedef struct worker {
    pthread_t thread;
    device_buffer *out;
    device_launch *launches;
    uint32_t expected;
    zs_error error;
} worker;

enum { WORKER_LAUNCHES = 40 };

static void *work(void *data) {
    worker *w = data;
    for (int i = 0; i < WORKER_LAUNCHES && run(&w->launches[i], 1, &w->error);) i++;
    return NULL;
}

ARENA_TEST(threads_share_a_device) {
    worker *workers = NEW_ARRAY(a, worker, 2);
    for (int i = 0; i < 2; i++) {
        worker *w = &workers[i];
        w->out = new_buffer(1);
        w->launches = stamps(a, WORKER_LAUNCHES, 1, &w->out, &w->expected);
        for (int n = 0; n < WORKER_LAUNCHES && i; n++) w->launches[n].kernel = KERNEL_SPIN;
        assert_int_equal(pthread_create(&w->thread, NULL, work, w), 0);
    }
    for (int i = 0; i < 2; i++) {
        pthread_join(workers[i].thread, NULL);
        assert_int_equal(workers[i].error.code, ZS_OK);
        assert_int_equal(*take_words(a, workers[i].out), i ? 1 : workers[i].expected);
    }
}

ARENA_TEST(derivatives_are_differences_across_each_two_by_two_block) {
    enum { WIDTH = 22, HEIGHT = 10 };
    device_buffer *out = new_buffer((size_t)WIDTH * HEIGHT);
    device_launch launch = launch_of(a, KERNEL_SLOPES, WIDTH, HEIGHT, &out, 0);
    MUST(run(&launch, 1, &error));
    const uint32_t *words = take_words(a, out);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) assert_int_equal(words[y * WIDTH + x], 1000 * (2 * (x & ~1) + 1) * y + x * x);
}

/* Mesa's older software driver is the one that cuts loops short. */
ARENA_TEST(a_long_loop_gives_the_right_count_or_an_error) {
    const int trips[] = {60000, 100000, 5};
    for (size_t i = 0; i < COUNT_OF(trips); i++) {
        device_buffer *out = new_buffer(8);
        device_launch launch = launch_of(a, KERNEL_SPIN, 8, 1, &out, trips[i]);
        zs_error error = {0};
        bool ok = run(&launch, 1, &error);
        const uint32_t *words = take_words(a, out);
        if (ok) assert_memory_equal(words, ((int[]){1, 1, 1, trips[i], 1, 1, 1, 1}), 8 * sizeof(int));
        else assert_true(trips[i] > 65535 && error.code == ZS_ERROR_DEVICE && strstr(error.message, "65,535 trips"));
    }
}

ARENA_TEST(an_invocation_keeps_its_results_while_its_neighbours_loop_on) {
    device_buffer *out = new_buffer(8);
    device_launch launch = launch_of(a, KERNEL_MARCH, 8, 1, &out, 0);
    MUST(run(&launch, 1, &error));
    assert_memory_equal(take_words(a, out), ((int[]){1, 2, 4, 8, 16, 16, 32, 32}), 8 * sizeof(int));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_larger_than_the_staging_buffer_keeps_what_is_written_and_is_zero_elsewhere),
        cmocka_unit_test(a_buffer_past_the_limit_is_an_error_that_gives_both_sizes),
        cmocka_unit_test(a_launch_in_pieces_reports_progress_and_runs_its_range_once),
        cmocka_unit_test(more_launches_than_a_batch_holds_run_in_order_with_their_own_uniforms),
        cmocka_unit_test(a_read_gives_the_latest_words_whatever_came_between),
        cmocka_unit_test(cancelling_stops_the_run_and_leaves_the_device_usable),
        cmocka_unit_test(threads_share_a_device),
        cmocka_unit_test(derivatives_are_differences_across_each_two_by_two_block),
        cmocka_unit_test(an_invocation_keeps_its_results_while_its_neighbours_loop_on),
        cmocka_unit_test(a_long_loop_gives_the_right_count_or_an_error),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
