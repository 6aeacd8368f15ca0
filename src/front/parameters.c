/* Describes a scene's parameters: their initial values, and the controls that their comments ask for. */
#include <math.h>
#include <stdlib.h>

#include "front/spirv.h"
#include "front/unit.h"

static const char *skip_blanks(const char *c) { return c + strspn(c, " \t"); }

/* Reads a number and the character that must follow it. Returns NULL if they are not there. */
static const char *read_bound(const char *c, char follower, double *value) {
    char *end = NULL;
    *value = c ? read_decimal(c, &end) : 0;
    if (!c || end == c || !isfinite(*value)) return NULL;
    return *skip_blanks(end) == follower ? skip_blanks(end) + 1 : NULL;
}

static void read_control(arena *a, zs_parameter *p, place at) {
    const char *line = source_line(a, at), *comment = strstr(line, "//");
    if (!comment) return;
    comment = skip_blanks(comment + strspn(comment, "/"));
    const char *first = arena_printf(a, "%.*s", (int)strcspn(comment, " \t[:,."), comment);
    const char *range = skip_blanks(comment + strlen(first));
    if (among(first, "color colour") && p->type == ZS_PARAMETER_FLOAT && p->count >= 3) p->control = ZS_CONTROL_COLOR;
    if (!among(first, "slider") || *range != '[') return;
    p->control = ZS_CONTROL_SLIDER;
    if (!read_bound(read_bound(range + 1, ',', &p->min), ']', &p->max) || p->min >= p->max)
        fail_at(a, at, "write the slider of '%s' as slider[min, max], with min below max", p->name);
}

static void read_initial(zs_parameter *p, const spirv_id *constant) {
    const spirv_type *type = constant->type;
    p->count = (int)type->size;
    p->type = type->scalar == IR_F32   ? ZS_PARAMETER_FLOAT
              : type->scalar == IR_I32 ? ZS_PARAMETER_INT
                                       : ZS_PARAMETER_BOOL;
    for (int i = 0; i < p->count; i++) {
        ir_word w = constant->words[i];
        p->initial[i] = type->scalar == IR_F32 ? (double)w.f : type->is_unsigned ? (double)w.u : (double)w.i;
    }
}

static const spirv_id *initial_value(const spirv_module *m, const char *name) {
    for (const spirv_inst *inst = m->insts; inst->op != SpvOpFunction; inst++)
        if (inst->op == SpvOpVariable && inst->count > 3 && !strcmp(m->ids[inst->words[1]].name, name))
            return &m->ids[inst->words[3]];
    return NULL;
}

void describe_parameters(arena *a, front_unit *unit) {
    for (size_t i = 0; i < unit->parameters.count; i++) {
        const declarator *v = &unit->parameters.items[i];
        zs_parameter p = {.name = v->name->word->text};
        const char *compiled = v->name->word->users ? arena_printf(a, SCENE_PREFIX "%s", p.name) : p.name;
        const spirv_id *initial = initial_value(unit->spirv, compiled);
        if (!initial) fail_at(a, place_of(v->name), "the initial value of '%s' must be a constant", p.name);
        read_initial(&p, initial);
        read_control(a, &p, place_of(v->end));
        PUSH(a, unit->facts.parameters, p);
    }
}
