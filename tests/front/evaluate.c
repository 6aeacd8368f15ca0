/* Loads scenes, and runs them on the interpreter. */
#include "evaluate.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "ir/build.h"
#include "ir/device.h"
#include "render/scene.h"

typedef struct evaluation {
    const zs_scene *scene;
    float point[3], value;
} evaluation;

static ir_func *entry_point(ir_module *m, const front_symbols *symbols, const zs_scene *scene) {
    if (scene->field) return lift_field(m, symbols, scene->lift);
    const char *name = scene->kind == ZS_SCENE_EQUATION ? "equation" : "scene";
    for (size_t i = 0; i < symbols->functions.count; i++)
        if (!strcmp(symbols->functions.items[i].name, name)) return symbols->functions.items[i].func;
    test_abort("the scene has no entry point", __FILE__, __LINE__);
}

static void build_kernel(ir_module *m, const evaluation *e) {
    front_symbols symbols = front_read(m, e->scene->unit);
    ir_func *entry = entry_point(m, &symbols, e->scene), *kernel = ir_func_new(m, "kernel");
    ir_builder b;
    ir_begin(&b, m, kernel, (const ir_type[]){IR_I32, IR_I32}, 2);
    ir_value *point[] = {ir_float(&b, e->point[0]), ir_float(&b, e->point[1]), ir_float(&b, e->point[2])};
    ir_call(&b, symbols.initialiser, point);
    ir_store(&b, m->resources.items[0], ir_int(&b, 0), IR(&b, AS_INT, ir_call(&b, entry, point)));
    ir_finish(&b, NULL, 0);
    PUSH(m->arena, m->kernels, kernel);
    ir_func_list funcs = ir_reachable(m, &kernel, 1);
    for (size_t i = 0; i < funcs.count; i++) {
        const char *fault = ir_validate(m, funcs.items[i]);
        if (fault) test_abort(fault, __FILE__, __LINE__);
    }
}

static void run(arena *a, void *data) {
    evaluation *e = data;
    ir_module *m = ir_module_new(a);
    ir_add_resource(m, "result");
    build_kernel(m, e);
    e->value = MUST(interpreter_run_once(m, m->kernels.items[0], 1))->f;
}

double evaluate(zs_scene_params params, float x, float y, float z) {
    zs_scene *scene = MUST(zs_scene_load(&params, &error));
    evaluation e = {scene, {x, y, z}, 0};
    with_arena(run, &e);
    zs_scene_destroy(scene);
    return e.value;
}

const char *refusal(zs_scene_params params) {
    static zs_error error;
    if (zs_scene_load(&params, &error)) test_abort("the scene loaded", __FILE__, __LINE__);
    return error.message;
}

const char *notices_of(zs_scene_params params) {
    static char all[4096];
    zs_scene *scene = MUST(zs_scene_load(&params, &error));
    size_t count = 0, length = 0;
    const char *const *notices = zs_scene_get_notices(scene, &count);
    all[0] = 0;
    for (size_t i = 0; i < count; i++)
        length += (size_t)snprintf(all + length, sizeof all - length, "%s\n", notices[i]);
    zs_scene_destroy(scene);
    return all;
}

void assert_near_at(double actual, double expected, const char *file, int line) {
    if (fabs(actual - expected) <= 1e-5 * (1 + fabs(expected))) return;
    char message[80];
    (void)snprintf(message, sizeof message, "%.9g is not %.9g", actual, expected);
    test_abort(message, file, line);
}
