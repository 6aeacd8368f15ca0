/* Joins a scene's army and equation to the renderer. */
#include "render/field.h"
#include "render/scene.h"

static bool reaches(const program *p, const front_function *caller, const front_function *callee) {
    ir_func_list reached = ir_reachable(program_module(p), &caller->func, 1);
    for (size_t i = 0; i < reached.count; i++)
        if (reached.items[i] == callee->func) return true;
    return false;
}

/* Beside `scene` or an army, `equation` is drawn unless it is a part of them. */
static bool has_equation(const program *p, const zs_scene *scene, bool has_hooks) {
    if (scene->kind == ZS_SCENE_EQUATION) return true;
    const front_function *equation = has_hooks ? program_find(p, "equation", "float(vec3)") : NULL;
    const front_function *field = program_find(p, "scene", NULL), *figure = program_find(p, "onFigure", NULL);
    return equation && !(field && reaches(p, field, equation)) && !(figure && reaches(p, figure, equation));
}

bool field_link_exact(arena *a, program *p, const zs_scene *scene, const zs_renderer_params *params) {
    bool has_hooks = front_get_facts(scene->unit)->uses_library && !scene->field;
    bool army = has_hooks && program_link_hook(p, "zsOnCell", "onCell");
    program_fix_int(p, "zsHasArmy", army);
    program_fix_int(p, "zsHasFigureHook", army && program_link_hook(p, "zsOnFigure", "onFigure"));
    if (army) program_link_hook(p, "zsOnPattern", "onPattern");

    bool equation = has_equation(p, scene, has_hooks) && program_link_hook(p, "zsEquation", "equation");
    if (!equation && (params->clip != ZS_CLIP_DEFAULT || params->clip_size != 0))
        arena_fail(a, ZS_ERROR_USAGE, "--clip applies only to an equation, and this scene draws none");
    program_fix_int(p, "zsHasEquation", equation);
    program_fix_int(p, "zsClipShape", (int32_t)params->clip);
    program_fix(p, "zsClipSize", &params->clip_size, 1);
    program_fix_int(p, "zsHasAxes", params->axes);
    return army || equation;
}

bool field_is_marched(const program *p) { return program_has(p, "zsHasField"); }
