/* Control flow and memory on every back end, each against the same thing written in C. */
#include "support/rig.h"

enum { COUNT = 10 * RIG_COLUMNS, LENGTH = 20 };

static ir_value *plus(ir_builder *b, ir_value *x, int32_t n) { return IR(b, IADD, x, ir_int(b, n)); }
static ir_value *modulo(ir_builder *b, ir_value *x, int32_t n) { return IR(b, UREM, x, ir_int(b, n)); }
static ir_value *equals(ir_builder *b, ir_value *x, int32_t n) { return IR(b, IEQ, x, ir_int(b, n)); }

/* Steps of the Collatz sequence, at most 50: a branch in a loop with two exits and a counter that is a scalar. */
static ir_value *build_collatz(ir_builder *b, ir_value *start) {
    ir_value *carried = ir_loop(b, (ir_value *[]){start, ir_int(b, 0)}, 2), *n = &carried[0], *steps = &carried[1];
    ir_exit_if(b, equals(b, n, 1), &steps, 1);
    ir_exit_if(b, equals(b, steps, 50), (ir_value *[]){IR(b, ISUB, ir_int(b, 0), n)}, 1);
    ir_if(b, equals(b, modulo(b, n, 2), 0));
    ir_else(b, (ir_value *[]){IR(b, SDIV, n, ir_int(b, 2))}, 1);
    ir_value *next = ir_end_if(b, (ir_value *[]){plus(b, IR(b, IMUL, n, ir_int(b, 3)), 1)}, 1);
    return ir_end_loop(b, (ir_value *[]){next, plus(b, steps, 1)});
}

static int32_t collatz(int32_t n) {
    for (int32_t steps = 0;; steps++) {
        if (n == 1) return steps;
        if (steps == 50) return -n;
        n = n % 2 ? 3 * n + 1 : n / 2;
    }
}

/* Fibonacci: each carried value takes the other's place, and both are results. */
static ir_value *build_fibonacci(ir_builder *b, ir_value *limit) {
    ir_value *pair = ir_loop(b, (ir_value *[]){limit, ir_int(b, 1)}, 2);
    ir_exit_if(b, IR(b, ILT, ir_int(b, 5000), &pair[1]), (ir_value *[]){&pair[0], &pair[1]}, 2);
    return ir_end_loop(b, (ir_value *[]){&pair[1], IR(b, IADD, &pair[0], &pair[1])});
}

static int32_t fibonacci(int32_t x, int which) {
    int32_t pair[] = {x, 1};
    while (pair[1] <= 5000) {
        int32_t sum = pair[0] + pair[1];
        pair[0] = pair[1];
        pair[1] = sum;
    }
    return pair[which];
}

/* Too large to inline, so that it stays a call. It counts its calls in a global. */
static ir_func *build_shared(ir_module *m, ir_var *calls) {
    ir_builder b;
    ir_func *func = ir_func_new(m, "shared");
    ir_value *x = ir_begin(&b, m, func, (ir_type[]){IR_I32}, 1), *sum = x;
    for (int i = 0; i < 3; i++) sum = IR(&b, IADD, sum, build_collatz(&b, plus(&b, x, i + 1)));
    ir_set(&b, calls, ir_int(&b, 0), plus(&b, ir_get(&b, calls, ir_int(&b, 0)), 1));
    ir_finish(&b, (ir_value *[]){sum, equals(&b, modulo(&b, sum, 2), 0)}, 2);
    return func;
}

static int32_t shared(int32_t x) {
    int32_t sum = x;
    for (int i = 0; i < 3; i++) sum += collatz(x + i + 1);
    return sum;
}

static void check_flow(arena *a, zs_device *device) {
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    rig_output(&r, build_collatz(b, plus(b, r.index, 1)));
    ir_value *pair = build_fibonacci(b, r.index);
    rig_output(&r, &pair[0]);
    rig_output(&r, &pair[1]);

    ir_var *calls = ir_add_var(r.module, "calls", IR_I32, 1, false);
    ir_func *func = build_shared(r.module, calls);
    rig_output(&r, &ir_call(b, func, &r.index)[1]);
    ir_if(b, equals(b, modulo(b, r.index, 3), 0));
    ir_else(b, (ir_value *[]){ir_call(b, func, (ir_value *[]){plus(b, r.index, 7)})}, 1);
    rig_output(&r, ir_end_if(b, (ir_value *[]){ir_int(b, -1)}, 1));
    ir_value *again = ir_call(b, func, (ir_value *[]){plus(b, r.index, 2)});
    rig_output(&r, &again[0]);
    rig_output(&r, ir_get(b, calls, ir_int(b, 0)));

    const ir_word *out = rig_run(&r, device, true, NULL);
    for (int32_t i = 0; i < COUNT; i++) {
        int32_t wanted[] = {
            collatz(i + 1), fibonacci(i, 0), fibonacci(i, 1), shared(i) % 2 == 0, i % 3 ? -1 : shared(i + 7),
            shared(i + 2),  i % 3 ? 2 : 3};
        for (size_t n = 0; n < COUNT_OF(wanted); n++) assert_int_equal(out[n * COUNT + (size_t)i].i, wanted[n]);
    }
}

ARENA_TEST(lanes_branch_loop_and_call_on_their_own) { on_every_back_end(a, check_flow); }

static void check_arrays(arena *a, zs_device *device) {
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    ir_word squares[LENGTH];
    for (int32_t i = 0; i < LENGTH; i++) squares[i].i = i * i;
    ir_table *table = ir_add_table(r.module, IR_I32, squares, LENGTH);
    ir_var *array = ir_add_var(r.module, "array", IR_I32, LENGTH, false);
    ir_var *flags = ir_add_var(r.module, "flags", IR_BOOL, LENGTH, false);

    /* The first (index mod 20) entries take their squares, and then a third of the lanes forget them. */
    ir_value *own = modulo(b, r.index, LENGTH), *i = ir_loop(b, (ir_value *[]){ir_int(b, 0)}, 1);
    ir_exit_if(b, IR(b, IEQ, i, own), &i, 0);
    ir_set(b, array, i, ir_read_table(b, table, i));
    ir_end_loop(b, (ir_value *[]){plus(b, i, 1)});
    ir_if(b, equals(b, modulo(b, r.index, 3), 0));
    ir_clear(b, array);
    ir_set(b, flags, own, ir_bool(b, true));
    ir_else(b, &i, 0);
    ir_end_if(b, &i, 0);
    rig_output(&r, ir_get(b, array, modulo(b, r.index, 7)));
    rig_output(&r, ir_get(b, array, ir_int(b, 9)));
    rig_output(&r, ir_get(b, flags, ir_int(b, 6)));
    rig_output(&r, ir_read_table(b, table, own));

    const ir_word *out = rig_run(&r, device, true, NULL);
    for (int32_t n = 0; n < COUNT; n++) {
        int32_t filled = n % 3 ? n % LENGTH : 0;
        assert_int_equal(out[n].i, n % 7 < filled ? (n % 7) * (n % 7) : 0);
        assert_int_equal(out[COUNT + n].i, 9 < filled ? 81 : 0);
        assert_int_equal(out[2 * COUNT + n].i, n % 3 == 0 && n % LENGTH == 6);
        assert_int_equal(out[3 * COUNT + n].i, (n % LENGTH) * (n % LENGTH));
    }
}

ARENA_TEST(each_lane_has_arrays_of_its_own) { on_every_back_end(a, check_arrays); }

static void check_resources(arena *a, zs_device *device) {
    ir_word inputs[COUNT];
    for (int32_t i = 0; i < COUNT; i++) inputs[i].i = 1000 + i;
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    r.inputs = 1;
    ir_add_uniform(r.module, "first", 8);
    ir_resource *in = r.module->resources.items[0], *counters = ir_add_resource(r.module, "counters");
    rig_output(&r, ir_load(b, in, plus(b, IR(b, IMUL, r.index, ir_int(b, 2)), -20)));
    rig_output(&r, ir_read_uniform(b, IR_I32, modulo(b, r.index, 8)));
    rig_output(&r, ir_atomic_add(b, counters, modulo(b, r.index, 2), ir_int(b, 1)));
    rig_output(&r, ir_atomic_add(b, counters, plus(b, r.index, COUNT), ir_int(b, 1)));
    ir_store(b, r.module->resources.items[1], plus(b, r.index, -COUNT), r.index);
    ir_store(b, r.module->resources.items[1], plus(b, r.index, 4 * COUNT), r.index);

    const ir_word *out = rig_run(&r, device, true, inputs);
    bool taken[2][COUNT / 2] = {0};
    for (int32_t i = 0; i < COUNT; i++) {
        int32_t place = 2 * i - 20, ticket = out[2 * COUNT + i].i;
        assert_int_equal(out[i].i, 1000 + (place < 0 || place >= COUNT ? COUNT - 1 : place));
        assert_int_equal(out[COUNT + i].i, 1000 + i % 8);
        assert_in_range(ticket, 0, COUNT / 2 - 1);
        assert_false(taken[i % 2][ticket]);
        taken[i % 2][ticket] = true;
        assert_int_equal(out[3 * COUNT + i].i, 0);
    }
}

ARENA_TEST(resources_are_safe_out_of_range_and_count_atomically) { on_every_back_end(a, check_resources); }

/* Where the record of invocation i starts: in blocks of a picture, scattered, or the same for all. The first two run
 * off both ends of the buffer. */
static int32_t record_start(int kind, int32_t i) { return (kind == 0 ? 4 * i - 6 : kind == 1 ? 3 * i - 7 : i >> 20); }

static void check_records(arena *a, zs_device *device) {
    enum { INPUTS = 2, WORDS = INPUTS * COUNT, KINDS = 3 };
    static const int32_t wanted[][5] = {{0, 1, 2, 3, -1}, {0, 1, -1}, {1, 3, -1}, {2, -1}};
    ir_word inputs[WORDS];
    for (int32_t i = 0; i < WORDS; i++) inputs[i].i = 1000 + i;
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    ir_resource *in = r.module->resources.items[0], *out = r.module->resources.items[1];
    in->stable = true;
    r.inputs = INPUTS;
    for (int kind = 0; kind < KINDS; kind++) {
        for (int32_t w = 0; w < (int32_t)COUNT_OF(wanted); w++) {
            /* The index itself, spelt anew so that no two records share a load. */
            ir_value *i = IR(b, IMAX, r.index, ir_int(b, -w)), *words[4] = {i, i, i, i};
            ir_value *start = kind == 2 ? IR(b, SAR, i, ir_int(b, 20))
                                        : plus(b, IR(b, IMUL, i, ir_int(b, 4 - kind)), record_start(kind, 0));
            for (const int32_t *j = wanted[w]; *j >= 0; j++) words[*j] = ir_load(b, in, plus(b, start, *j));
            ir_value *to = plus(b, IR(b, IMUL, r.index, ir_int(b, 4)), (int32_t)r.outputs * COUNT);
            for (int32_t j = 0; j < 4; j++) ir_store(b, out, plus(b, to, j), words[j]);
            r.outputs += 4;
        }
    }

    const ir_word *found = rig_run(&r, device, false, inputs);
    for (int kind = 0; kind < KINDS; kind++) {
        for (size_t w = 0; w < COUNT_OF(wanted); w++) {
            for (int32_t i = 0; i < COUNT; i++, found += 4) {
                for (const int32_t *j = wanted[w]; *j >= 0; j++)
                    assert_int_equal(found[*j].u, 1000 + MIN((uint32_t)(record_start(kind, i) + *j), WORDS - 1U));
            }
        }
    }
}

ARENA_TEST(neighbouring_words_are_loaded_and_stored_as_each_would_be_alone) { on_every_back_end(a, check_records); }

/* Hoisted tables make the uniform block far larger than any uniform buffer that a GPU must offer. */
static void check_large_uniforms(arena *a, zs_device *device) {
    enum { WORDS = 1 << 20, STRIDE = (WORDS - 1) / (COUNT - 1) };
    ir_word *words = NEW_ARRAY(a, ir_word, WORDS);
    for (uint32_t i = 0; i < WORDS; i++) words[i].u = 3 * i;
    rig r = rig_begin(a, COUNT);
    ir_add_uniform(r.module, "block", WORDS);
    rig_output(&r, ir_read_uniform(r.b, IR_I32, IR(r.b, IMUL, r.index, ir_int(r.b, STRIDE))));
    rig_output(&r, ir_read_uniform(r.b, IR_I32, ir_int(r.b, WORDS - 1)));
    const ir_word *out = rig_run(&r, device, true, words);
    for (uint32_t i = 0; i < COUNT; i++) assert_int_equal(out[i].u, 3 * i * STRIDE);
    assert_int_equal(out[COUNT].u, 3 * (WORDS - 1));
}

ARENA_TEST(a_uniform_block_may_hold_a_million_words) { on_every_back_end(a, check_large_uniforms); }

ARENA_TEST(the_validator_sees_a_value_used_outside_its_arm) {
    rig r = rig_begin(a, COUNT);
    ir_if(r.b, equals(r.b, r.index, 0));
    ir_value *inner = plus(r.b, r.index, 1);
    ir_else(r.b, &inner, 0);
    ir_end_if(r.b, &inner, 0);
    ir_finish(r.b, &inner, 1);
    assert_string_equal(ir_validate(r.module, r.b->func), "a yield is not visible");
}

ARENA_TEST(a_function_prints_with_its_regions) {
    ir_module *m = ir_module_new(a);
    ir_builder b;
    ir_value *x = ir_begin(&b, m, ir_func_new(m, "f"), (ir_type[]){IR_F32}, 1);
    ir_if(&b, IR(&b, FLE, x, x));
    ir_else(&b, &x, 1);
    ir_finish(&b, (ir_value *[]){ir_end_if(&b, (ir_value *[]){IR(&b, SQRT, x)}, 1)}, 1);
    text out = {.arena = a};
    ir_print(&out, b.func);
    assert_string_equal(
        out.chars,
        "@f.0 { f0 \n  b1 = FLE f0 f0\n  f3 = IF b1 { \n  } -> f0 { \n    f2 = SQRT f0\n  } -> f2\n} -> f3\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_branch_loop_and_call_on_their_own),
        cmocka_unit_test(each_lane_has_arrays_of_its_own),
        cmocka_unit_test(resources_are_safe_out_of_range_and_count_atomically),
        cmocka_unit_test(neighbouring_words_are_loaded_and_stored_as_each_would_be_alone),
        cmocka_unit_test(a_uniform_block_may_hold_a_million_words),
        cmocka_unit_test(the_validator_sees_a_value_used_outside_its_arm),
        cmocka_unit_test(a_function_prints_with_its_regions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
