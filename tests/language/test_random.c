/* Random programs give the same results by their own evaluation, and from the front end through every back end.
 *
 * `language_random FIRST COUNT [SIZE]` tries other seeds. A program that fails is shrunk, and printed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cpu/cpu.h"
#include "front/front.h"
#include "ir/build.h"
#include "ir/device.h"
#include "language/program.h"
#include "pass/pass.h"
#include "support/test.h"
#include "support/vulkan.h"

/* Not a multiple of any vector's width, so some lanes are idle from the start. */
enum { WIDTH = 13, HEIGHT = 9, WORDS = WIDTH * HEIGHT * RESULT_WORDS };

typedef struct route {
    const char *name;
    zs_device *device; /* NULL for a vector width that this processor lacks */
    bool optimised;
} route;

static route routes[6];
static int first_seed = 1, seed_count = 12, size = 24;

typedef struct trial {
    arena *arena;
    const route *route;
    const front_unit *unit;
    ir_module *module;
} trial;

static void build_kernel(void *data) {
    trial *t = data;
    ir_module *m = t->module = ir_module_new(t->arena);
    front_symbols symbols = front_read(m, t->unit);
    const front_function *run = symbols.functions.items;
    while (strcmp(run->name, "run") != 0) run++;

    ir_builder builder = {0}, *b = &builder;
    ir_func *kernel = ir_func_new(m, "kernel");
    ir_value *xy = ir_begin(b, m, kernel, (ir_type[]){IR_I32, IR_I32}, 2);
    ir_call(b, symbols.initialiser, NULL);
    ir_value *results = ir_call(b, run->func, (ir_value *[]){&xy[0], &xy[1]});
    ir_value *place = IR(b, IMUL, IR(b, IADD, IR(b, IMUL, &xy[1], ir_int(b, WIDTH)), &xy[0]), ir_int(b, RESULT_WORDS));
    for (int i = 0; i < RESULT_WORDS; i++)
        ir_store(b, ir_add_resource(m, "results"), IR(b, IADD, place, ir_int(b, i)), &results[i]);
    ir_finish(b, NULL, 0);
    PUSH(t->arena, m->kernels, kernel);
    if (t->route->optimised) pass_pipeline(m);
}

static bool run_on(arena *a, const route *r, const front_unit *unit, int32_t *words, zs_error *error) {
    trial t = {a, r, unit, NULL};
    const device_ops *ops = r->device->ops;
    device_code *code = arena_try(a, build_kernel, &t, error) ? ops->compile(r->device, t.module, error) : NULL;
    if (!code) return false;
    device_buffer *out = MUST(ops->create_buffer(r->device, WORDS, &error));
    device_buffer **resources = NEW_ARRAY(a, device_buffer *, t.module->resources.count);
    for (size_t i = 0; i < t.module->resources.count; i++) resources[i] = out;
    device_launch launch = {code, 0, 0, 0, WIDTH, HEIGHT, NEW_ARRAY(a, ir_word, t.module->uniform_words), resources};
    bool ok = ops->run(r->device, &launch, 1, (device_progress){0}, error) &&
              ops->read(r->device, out, 0, WORDS, words, error);
    ops->destroy_buffer(r->device, out);
    ops->destroy_code(r->device, code);
    return ok;
}

typedef struct comparison {
    const random_program *program;
    const route *first, *end; /* narrowed to the first route that disagrees, if `fault` is set */
    zs_error fault;
} comparison;

static void compare(arena *a, void *data) {
    comparison *c = data;
    int32_t expected[WORDS], actual[WORDS];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        program_evaluate(a, c->program, i % WIDTH, i / WIDTH, &expected[i * RESULT_WORDS]);
    const front_unit *unit =
        front_compile_scene(a, &(zs_scene_params){.path = "random.glsl", .source = program_print(a, c->program)});
    for (const route *r = c->first; r < c->end; r++) {
        bool ok = !r->device || run_on(a, r, unit, actual, &c->fault);
        for (int i = 0; ok && r->device && i < WORDS; i++) {
            int pixel = i / RESULT_WORDS;
            ok = actual[i] == expected[i] ||
                 error_set(&c->fault, ZS_ERROR_SCENE, "run(%d, %d)[%d] is %d, not %d", pixel % WIDTH, pixel / WIDTH,
                           i % RESULT_WORDS, actual[i], expected[i]);
        }
        if (ok) continue;
        c->first = r;
        c->end = r + 1;
    }
}

/* Removes each statement that the failure does not need. */
static void shrink(comparison *c) {
    for (size_t i = 0; i < c->program->removable.count; i++) {
        comparison smaller = {c->program, c->first, c->end, {0}};
        c->program->removable.items[i]->removed = true;
        with_arena(compare, &smaller);
        if (smaller.fault.code) *c = smaller;
        else c->program->removable.items[i]->removed = false;
    }
}

static void try_seed(arena *a, void *data) {
    int seed = *(const int *)data;
    random_program program = program_generate(a, (uint64_t)seed, size);
    comparison c = {&program, routes, routes + COUNT_OF(routes), {0}};
    compare(a, &c);
    if (!c.fault.code) return;
    shrink(&c);
    fputs(program_print(a, &program), stderr);
    fail_msg("seed %d, %s: %s", seed, c.first->name, c.fault.message);
}

TEST(random_programs_give_their_own_results_on_every_back_end) {
    zs_error lacking;
    routes[0] = (route){"interpreted as read", MUST(interpreter_open(&error)), false};
    routes[1] = (route){"interpreted after the passes", MUST(interpreter_open(&error)), true};
    routes[2] = (route){"CPU, four vectors of 128 bits",
                        MUST(cpu_open(&(zs_device_params){ZS_DEVICE_CPU, 1, 128}, 4, &error)), true};
    routes[3] =
        (route){"CPU, one vector of 256 bits", cpu_open(&(zs_device_params){ZS_DEVICE_CPU, 1, 256}, 1, &lacking), true};
    routes[4] = (route){"CPU, 512 bits", cpu_open(&(zs_device_params){ZS_DEVICE_CPU, 1, 512}, 0, &lacking), true};
    routes[5] = (route){"Vulkan", validated_gpu_open(), true};
    for (int seed = first_seed; seed < first_seed + seed_count; seed++) with_arena(try_seed, &seed);
    for (size_t i = 0; i < COUNT_OF(routes); i++) zs_device_close(routes[i].device);
}

int main(int argc, char **argv) {
    int *settings[] = {&first_seed, &seed_count, &size};
    for (int i = 1; i < argc && i <= 3; i++) *settings[i - 1] = (int)strtol(argv[i], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_programs_give_their_own_results_on_every_back_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
