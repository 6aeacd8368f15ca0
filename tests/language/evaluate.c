/* Runs a random program directly, by the rules of GLSL ES 3.00 and with variables that start at zero. */
#include <string.h>

#include "language/program.h"

typedef struct machine {
    int32_t *cells;
    uint32_t trace, bumps;
    int32_t returned;
} machine;

typedef enum flow { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } flow;

static int32_t evaluate(machine *m, const expression *e);
static flow run_block(machine *m, const statement *s);

static int32_t *locate(machine *m, const place *p) {
    int cell = p->first;
    for (int i = 0; i < p->index_count; i++)
        cell +=
            (int)((uint32_t)evaluate(m, p->indices[i].index) % (uint32_t)p->indices[i].length) * p->indices[i].stride;
    return &m->cells[cell];
}

static bool holds(machine *m, const expression *e) { return evaluate(m, e) & 1; }

static int32_t evaluate(machine *m, const expression *e) {
    const expression *const *x = e->operands;
    int32_t values[3] = {0};
    switch (e->kind) {
    case EXPRESSION_NUMBER: return e->number;
    case EXPRESSION_READ: return *locate(m, &e->place);
    case EXPRESSION_AND: return holds(m, x[0]) && holds(m, x[1]);
    case EXPRESSION_OR: return holds(m, x[0]) || holds(m, x[1]);
    case EXPRESSION_CHOICE: return evaluate(m, x[holds(m, x[0]) ? 1 : 2]);
    case EXPRESSION_BUMP:
        values[0] = evaluate(m, x[0]);
        m->bumps += (uint32_t)values[0];
        return values[0] >> 1;
    case EXPRESSION_OPERATION:
        for (int i = 0; i < 3 && x[i]; i++) values[i] = evaluate(m, x[i]);
        return e->operation->apply(values[0], values[1], values[2]);
    }
    return 0;
}

static void copy(machine *m, const variable *to, const variable *from, int turn) {
    int32_t cells[MAX_CELLS];
    for (int i = 0; i < to->count; i++) cells[i] = m->cells[from->first + (i + turn) % to->count];
    memcpy(&m->cells[to->first], cells, (size_t)to->count * sizeof *cells);
}

static void zero(machine *m, const variable *v) { memset(&m->cells[v->first], 0, (size_t)v->count * sizeof *m->cells); }

static void trace(machine *m, int32_t value) { m->trace = m->trace * 31 + (uint32_t)value; }

static int32_t call(machine *m, const function *f, int32_t seed, const variable *const *arguments) {
    m->cells[f->seed->first] = seed;
    for (int i = 0; i < f->parameter_count; i++) {
        if (f->directions[i] == DIRECTION_OUT) zero(m, f->parameters[i]);
        else copy(m, f->parameters[i], arguments[i], 0);
    }
    int32_t result = run_block(m, f->body) == FLOW_RETURN ? m->returned : evaluate(m, f->result);
    for (int i = 0; i < f->parameter_count; i++)
        if (f->directions[i] != DIRECTION_IN) copy(m, arguments[i], f->parameters[i], 0);
    return result;
}

static void assign(machine *m, const statement *s) {
    int32_t value = evaluate(m, s->value), *cell = locate(m, &s->place);
    if (s->place.kind == CELL_INT) *cell = s->number ? (int32_t)((uint32_t)*cell + (uint32_t)value) : value;
    else *cell = value & (s->place.kind == CELL_FLOAT ? 1023 : 1);
}

static flow run_switch(machine *m, const statement *s) {
    int selector = evaluate(m, s->value) & 7;
    const statement *start = NULL;
    for (const statement *label = s->body; label; label = label->next)
        if (label->kind == STATEMENT_CASE && (label->number == selector || (label->number < 0 && !start)))
            start = label;
    flow result = run_block(m, start);
    return result == FLOW_BREAK ? FLOW_ON : result;
}

static flow run_loop(machine *m, const statement *s) {
    int32_t *count = &m->cells[s->variable->first];
    *count = 0;
    for (bool must = s->kind == STATEMENT_DO; must || *count < evaluate(m, s->value); must = false) {
        *count += s->kind != STATEMENT_FOR;
        flow result = run_block(m, s->body);
        if (result == FLOW_RETURN) return result;
        if (result == FLOW_BREAK) break;
        *count += s->kind == STATEMENT_FOR;
    }
    return FLOW_ON;
}

static flow run_statement(machine *m, const statement *s) {
    switch (s->kind) {
    case STATEMENT_DECLARE: zero(m, s->variable); break;
    case STATEMENT_ASSIGN: assign(m, s); break;
    case STATEMENT_COPY: copy(m, s->variable, s->arguments[0], s->number); break;
    case STATEMENT_TRACE: trace(m, evaluate(m, s->value)); break;
    case STATEMENT_CALL: trace(m, call(m, s->callee, evaluate(m, s->value), s->arguments)); break;
    case STATEMENT_CASE: break;
    case STATEMENT_IF: return run_block(m, holds(m, s->value) ? s->body : s->other);
    case STATEMENT_SWITCH: return run_switch(m, s);
    case STATEMENT_FOR:
    case STATEMENT_WHILE:
    case STATEMENT_DO: return run_loop(m, s);
    case STATEMENT_BREAK: return FLOW_BREAK;
    case STATEMENT_CONTINUE: return FLOW_CONTINUE;
    case STATEMENT_RETURN: m->returned = evaluate(m, s->value); return FLOW_RETURN;
    }
    return FLOW_ON;
}

static flow run_block(machine *m, const statement *s) {
    flow result = FLOW_ON;
    for (; s && result == FLOW_ON; s = s->next)
        if (!s->removed) result = run_statement(m, s);
    return result;
}

void program_evaluate(arena *a, const random_program *p, int x, int y, int32_t *results) {
    machine m = {.cells = arena_copy(a, p->initial_cells, (size_t)p->cell_count, sizeof(int32_t))};
    m.cells[p->y->first] = y;
    const variable *no_arguments[MAX_PARAMETERS] = {p->y, p->y, p->y, p->y};
    results[0] = call(&m, p->last, x, no_arguments);
    results[1] = (int32_t)m.trace;
    results[2] = (int32_t)m.bumps;
}
