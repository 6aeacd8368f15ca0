/* Decides how to lift a function: which overload, which parameter is the point, which result is the distance, and which
 * of its calls to take the other values from. The shader's own march loop is the evidence. */
#include <string.h>

#include "base/nearest.h"
#include "render/lift_probe.h"

enum { MOST_CALLS_TRIED = 6 };

typedef struct planner {
    arena *arena;
    const front_unit *unit;
    ir_module *module;
    front_symbols symbols;
} planner;

/* One function under consideration. */
typedef struct subject {
    const front_function *function;
    front_ports ports;
    lift_plan plan;
    bool called, marched;
} subject;

static planner planner_new(arena *a, const front_unit *unit) {
    ir_module *m = ir_module_new(a);
    return (planner){a, unit, m, front_read(m, unit)};
}

static int likeness_to_point(const front_port *port) {
    bool named = !strcmp(port->name, "p") || !strncmp(port->name, "pos", 3);
    return !strcmp(port->type, "vec3") ? 2 + named : !strcmp(port->type, "vec4");
}

/* Returns false unless the function takes a point and gives a float. */
static bool consider(const planner *pl, size_t index, subject *s) {
    const front_function *f = &pl->symbols.functions.items[index];
    *s = (subject){f, front_get_ports(pl->arena, pl->unit, f), .plan = {.function = index}};
    int best = 0;
    for (size_t i = 0; i < s->ports.inputs.count; i++) {
        const front_port *port = &s->ports.inputs.items[i];
        if (likeness_to_point(port) > best) s->plan.position = port->first;
        best = MAX(best, likeness_to_point(port));
    }
    if (f->from_library || !best || !s->ports.floats.count) return false;
    s->plan.distance = s->ports.floats.items[0].first;
    route way = lift_route(pl->module, &pl->symbols, s->plan);
    s->called = way.steps.count;
    s->marched = way.loop;
    return true;
}

/* The march is the first loop whose point depends on the pixel. An earlier one may be placing objects. */
static void choose_call(const planner *pl, subject *s) {
    for (lift_plan trial = s->plan; trial.call < MOST_CALLS_TRIED; trial.call++) {
        if (!lift_route(pl->module, &pl->symbols, trial).loop) return;
        lift_plan next = trial;
        next.call++;
        bool chosen = !trial.call && !lift_route(pl->module, &pl->symbols, next).loop;

        if (chosen || probe_march_follows_pixel(pl->arena, pl->unit, trial)) {
            s->plan = trial;
            return;
        }
    }
}

/* The distance is the first float that steers the march. Gives how many do. */
static size_t choose_distance(const planner *pl, subject *s) {
    mark_set steering = probe_steering(pl->arena, pl->unit, s->plan);
    size_t count = 0;
    for (size_t i = 0; i < s->ports.floats.count; i++)
        if (steering.has[s->ports.floats.items[i].first] && !count++) s->plan.distance = s->ports.floats.items[i].first;
    return count;
}

static void take_part(const planner *pl, subject *s, const char *part) {
    text known = {.arena = pl->arena};
    for (size_t i = 0; i < s->ports.floats.count; i++) {
        const front_port *port = &s->ports.floats.items[i];
        s->plan.distance = port->first;
        if (!strcmp(port->name, part)) return;
        text_printf(&known, "%s%s%s", i ? ", " : "", s->function->name, port->name);
    }
    front_fail_at(pl->arena, pl->unit, pl->module, s->function->loc, "'%s' has no part '%s': there is %s",
                  s->function->name, part, known.chars);
}

static const char *input_name(const planner *pl, const subject *s, field_input input) {
    uint32_t arg_count = s->function->func->body->param_count;
    if (input >= arg_count) {
        const char *name = pl->module->vars.items[input - arg_count]->name;
        if (!strcmp(name, FRONT_FRAG_COORD)) return "'gl_FragCoord'";
        return arena_printf(pl->arena, "'%.*s'", (int)strcspn(name, "."), name);
    }
    const front_port *port = s->ports.inputs.items;
    while (input >= port->first + port->count) port++;
    return arena_printf(pl->arena, "'%s'", port->name);
}

_Noreturn static void fail_with_unknowns(const planner *pl, const subject *s) {
    mark_set inputs = probe_inputs(pl->arena, pl->unit, s->plan);
    text names = {.arena = pl->arena};
    text_append(&names, "", 0);
    for (field_input i = 0; i < inputs.count; i++) {
        if (!inputs.has[i]) continue;
        const char *name = input_name(pl, s, i);
        if (!strstr(names.chars, name) && probe_input_is_unknown(pl->arena, pl->unit, s->plan, i))
            text_printf(&names, "%s%s", names.length ? ", " : "", name);
    }
    front_fail_at(pl->arena, pl->unit, pl->module, s->function->loc,
                  "'%s' needs a value for %s, which %s. Write a float scene(vec3 p) that chooses the value and calls "
                  "it, and lift that",
                  s->function->name, names.length ? names.chars : "an input",
                  s->called ? "the shader makes different for each pixel" : "nothing in the file supplies");
}

_Noreturn static void fail_without_function(const planner *pl, const char *name) {
    nearest meant = {.typed = name};
    for (size_t i = 0; i < pl->symbols.functions.count; i++) {
        const front_function *f = &pl->symbols.functions.items[i];
        if (f->from_library) continue;
        if (!strcmp(f->name, name))
            front_fail_at(pl->arena, pl->unit, pl->module, f->loc,
                          "'%s' is no distance function: it must take a vec3, and give a float, vector or struct",
                          name);
        nearest_offer(&meant, f->name);
    }
    name_list candidates = meant.best ? (name_list){0} : lift_candidates(pl->arena, pl->unit);
    const char *other = candidates.count ? candidates.items[0] : meant.best;
    front_fail_at(pl->arena, pl->unit, pl->module, (ir_loc){0}, "there is no function '%s'%s", name,
                  other ? arena_printf(pl->arena, ": try --field %s", other) : "");
}

/* Of overloads, the one that the shader marches, and then the one that needs least. */
static bool is_better(const subject *s, const subject *than) {
    if (!than->function || s->marched != than->marched) return !than->function || s->marched;
    return s->function->func->body->param_count < than->function->func->body->param_count;
}

lift_plan lift_plan_for(arena *a, const front_unit *unit, const char *name) {
    planner pl = planner_new(a, unit);
    const char *part = name + strcspn(name, "."), *function = arena_printf(a, "%.*s", (int)(part - name), name);
    subject best = {0}, s;
    for (size_t i = 0; i < pl.symbols.functions.count; i++)
        if (!strcmp(pl.symbols.functions.items[i].name, function) && consider(&pl, i, &s) && is_better(&s, &best))
            best = s;
    if (!best.function) fail_without_function(&pl, function);
    choose_call(&pl, &best);
    if (*part) take_part(&pl, &best, part);
    else if (best.marched && best.ports.floats.count > 1) choose_distance(&pl, &best);
    if (probe_distance_is_unknown(a, unit, best.plan)) fail_with_unknowns(&pl, &best);
    return best.plan;
}

/* Whether the function's first call is part of a function that has been listed. Without `mainImage`, any call is. */
static bool is_part(const planner *pl, const subject *s, ir_func_list listed) {
    route way = lift_route(pl->module, &pl->symbols, s->plan);
    ir_func_list reached = ir_reachable(pl->module, listed.items, listed.count);
    for (size_t i = 0; !way.entry && i < reached.count; i++)
        if (reached.items[i] == s->function->func) return true;
    for (size_t i = 0; i < way.steps.count; i++) {
        const ir_inst *inst = way.steps.items[i].inst;
        for (size_t k = 0; inst->op == IR_CALL && k < listed.count; k++)
            if (inst->callee == listed.items[k]) return true;
    }
    return false;
}

/* A vector that steers with all its components is a normal or a direction. */
static bool qualifies(const planner *pl, subject *s) {
    if (lift_route(pl->module, &pl->symbols, s->plan).entry) {
        if (!s->marched) return false;
        choose_call(pl, s);
        size_t steering = choose_distance(pl, s);
        if (!steering || (steering >= 3 && !strncmp(s->function->signature, "vec", 3))) return false;
    }
    return !probe_distance_is_unknown(pl->arena, pl->unit, s->plan);
}

name_list lift_candidates(arena *a, const front_unit *unit) {
    planner pl = planner_new(a, unit);
    size_t *places = NEW_ARRAY(a, size_t, pl.module->func_count); /* counted from 1 */
    for (size_t i = 0; i < pl.symbols.functions.count; i++) places[pl.symbols.functions.items[i].func->id] = i + 1;
    name_list names = {0};
    ir_func_list listed = {0};
    /* The reader makes a function after all that it calls. */
    for (uint32_t id = pl.module->func_count; id--;) {
        subject s;
        if (!places[id] || !consider(&pl, places[id] - 1, &s) || is_part(&pl, &s, listed) || !qualifies(&pl, &s))
            continue;
        PUSH(a, listed, s.function->func);
        PUSH(a, names, s.function->name);
    }
    return names;
}
