/* Turns statements into IFs and LOOPs. A jump becomes a Boolean that the IFs around it yield, with the value if it
 * is a `return`, until it reaches an EXIT_IF or the function's end. So no flag is carried from trip to trip. */
#include "front/reader.h"
#include "front/statements.h"

/* What has happened by some point in the code. At most one flag is true. */
typedef struct flow {
    ir_value *jumped[JUMP_KINDS];
    ir_value **returned; /* NULL if nothing can have been */
} flow;

typedef struct flow_reader {
    reader *r;
    ir_builder *b;
    const spirv_type *return_type;
} flow_reader;

typedef LIST(ir_value *) yield_list;

static flow read_list(const flow_reader *f, const statement_list *list, const statement *loop);

static bool is_known(const ir_value *v, bool truth) { return ir_is_const(v) && v->def->bits.u == truth; }

static flow no_jump(const flow_reader *f) {
    flow none = {0};
    for (int i = 0; i < JUMP_KINDS; i++) none.jumped[i] = ir_bool(f->b, false);
    return none;
}

static ir_value *either(ir_builder *b, ir_value *x, ir_value *y) {
    return is_known(x, false) ? y : is_known(y, false) ? x : IR(b, OR, x, y);
}

static yield_list yields_of(const flow_reader *f, flow state, unsigned jumps) {
    yield_list yields = {0};
    for (int i = 0; i < JUMP_KINDS; i++)
        if (jumps & JUMP_BIT(i)) PUSH(f->r->arena, yields, state.jumped[i]);
    if (!(jumps & JUMP_BIT(JUMP_RETURN))) return yields;
    ir_value **value = state.returned ? state.returned : zeros(f->r, f->return_type);
    for (uint32_t i = 0; i < f->return_type->size; i++) PUSH(f->r->arena, yields, value[i]);
    return yields;
}

static flow flow_from(const flow_reader *f, ir_value *results, unsigned jumps) {
    flow state = no_jump(f);
    for (int i = 0; i < JUMP_KINDS; i++)
        if (jumps & JUMP_BIT(i)) state.jumped[i] = results++;
    if (jumps & JUMP_BIT(JUMP_RETURN)) state.returned = addresses_of(f->r, results, f->return_type->size);
    return state;
}

/* Ends an IF. Most flags turn out to be constants or the condition itself. */
static flow join(const flow_reader *f, ir_value *condition, const flow arms[2], unsigned jumps) {
    yield_list yields = yields_of(f, arms[1], jumps);
    flow state = flow_from(f, ir_end_if(f->b, yields.items, (uint32_t)yields.count), jumps);
    for (int i = 0; i < JUMP_KINDS; i++) {
        ir_value *x = arms[0].jumped[i] == condition ? ir_bool(f->b, true) : arms[0].jumped[i], *y = arms[1].jumped[i];
        if (!ir_is_const(x) || !ir_is_const(y)) continue;
        state.jumped[i] = x == y ? x : is_known(x, true) ? condition : IR(f->b, NOT, condition);
    }
    return state;
}

static void start_second_arm(const flow_reader *f, flow first, unsigned jumps) {
    yield_list yields = yields_of(f, first, jumps);
    ir_else(f->b, yields.items, (uint32_t)yields.count);
}

static flow read_if(const flow_reader *f, const statement *s) {
    move_to(f->r, s->inst);
    ir_value *condition = s->condition ? s->condition : *scalars_of(f->r, s->inst->words[0]);
    flow arms[2];
    ir_if(f->b, condition);
    arms[0] = read_list(f, &s->arms[0], NULL);
    if (s->phi) { /* part of an expression, so without jumps */
        ir_else(f->b, scalars_of(f->r, s->phi_values[0]), 1);
        ir_value *value = ir_end_if(f->b, scalars_of(f->r, s->phi_values[1]), 1);
        f->r->operands[s->phi].scalars = addresses_of(f->r, value, 1);
        return arms[0];
    }
    start_second_arm(f, arms[0], s->exits.jumps);
    arms[1] = read_list(f, &s->arms[1], NULL);
    return join(f, condition, arms, s->exits.jumps);
}

static void exit_if(const flow_reader *f, ir_value *condition, flow state, const statement *loop) {
    if (state.jumped[JUMP_RETURN] == condition) state.jumped[JUMP_RETURN] = ir_bool(f->b, true);
    yield_list results = yields_of(f, state, loop->exits.jumps);
    ir_exit_if(f->b, condition, results.items, (uint32_t)results.count);
}

static flow read_loop(const flow_reader *f, const statement *s) {
    move_to(f->r, s->inst);
    ir_loop(f->b, NULL, 0);
    uint32_t discarding_calls = f->r->discarding_calls;
    for (int i = 0; i < 2; i++) read_list(f, &s->arms[i], s);
    /* `discard` only returns from its own function. The callers go on to no effect, but must come to an end. */
    if (f->r->discarding_calls != discarding_calls)
        exit_if(f, ir_get(f->b, discarded_flag(f->r), ir_int(f->b, 0)), no_jump(f), s);
    bool has_exit = false;
    IR_EACH (inst, f->b->region) has_exit |= inst->op == IR_EXIT_IF;
    if (!has_exit) exit_if(f, ir_bool(f->b, false), no_jump(f), s);
    flow state = flow_from(f, ir_end_loop(f->b, NULL), s->exits.jumps);
    if (s->exits.always && s->exits.jumps) state.jumped[JUMP_RETURN] = ir_bool(f->b, true);
    return state;
}

/* The operands of OpSwitch: the selector, the default's label, then pairs of a literal and a label. */
static ir_value *selects_case(const flow_reader *f, const spirv_inst *branch, uint32_t label) {
    ir_value *selector = *scalars_of(f->r, branch->words[0]), *listed = ir_bool(f->b, false);
    bool is_default = label == branch->words[1];
    for (uint32_t i = 2; i < branch->count; i += 2)
        if ((branch->words[i + 1] == label) != is_default)
            listed = either(f->b, listed, IR(f->b, IEQ, selector, ir_int(f->b, (int32_t)branch->words[i])));
    return is_default ? IR(f->b, NOT, listed) : listed;
}

static flow read_switch(const flow_reader *f, const statement *s) {
    move_to(f->r, s->inst);
    ir_value *previous = ir_bool(f->b, false);
    for (statement *one = s->arms[0].first; one; one = one->next) {
        ir_value *selected = selects_case(f, s->inst, one->case_label);
        previous = one->condition = one->fallen_into ? either(f->b, previous, selected) : selected;
    }
    flow state = read_list(f, &s->arms[0], NULL);
    state.jumped[JUMP_END_SWITCH] = ir_bool(f->b, false);
    return state;
}

static flow read_jump(const flow_reader *f, const statement *s) {
    flow state = no_jump(f);
    state.jumped[s->jump] = ir_bool(f->b, true);
    if (s->inst && s->inst->op == SpvOpReturnValue) state.returned = scalars_of(f->r, s->inst->words[0]);
    if (s->inst && s->inst->op == SpvOpKill) ir_set(f->b, discarded_flag(f->r), ir_int(f->b, 0), ir_bool(f->b, true));
    return state;
}

static flow read_statement(const flow_reader *f, const statement *s) {
    switch (s->kind) {
    case STATEMENT_IF: return read_if(f, s);
    case STATEMENT_LOOP: return read_loop(f, s);
    case STATEMENT_SWITCH: return read_switch(f, s);
    case STATEMENT_JUMP: return read_jump(f, s);
    case STATEMENT_CODE: break;
    }
    for (const spirv_inst *inst = s->inst; inst < s->end; inst++) read_instruction(f->r, inst);
    return no_jump(f);
}

/* Reads up to the first statement that may jump, inclusive. No SPIR-V value outlives such a run. */
static flow read_run(const flow_reader *f, const statement **at) {
    for (;;) {
        const statement *s = *at;
        flow state = read_statement(f, s);
        *at = s->next;
        if (!s->next || s->exits.jumps) return state;
    }
}

/* `loop` is the loop that the list stands directly in, or NULL. */
static flow read_list(const flow_reader *f, const statement_list *list, const statement *loop) {
    flow state = no_jump(f);
    for (const statement *s = list->first; s;) {
        ir_value *stopped = ir_bool(f->b, false);
        for (int i = 0; i < JUMP_KINDS; i++) stopped = either(f->b, stopped, state.jumped[i]);
        if (is_known(stopped, true)) break;
        if (is_known(stopped, false)) {
            state = read_run(f, &s);
        } else {
            ir_if(f->b, stopped);
            start_second_arm(f, state, list->exits.jumps);
            state = join(f, stopped, (flow[]){state, read_run(f, &s)}, list->exits.jumps);
        }
        ir_value *leaves = loop ? either(f->b, state.jumped[JUMP_BREAK], state.jumped[JUMP_RETURN]) : NULL;
        if (!leaves || is_known(leaves, false)) continue;
        exit_if(f, leaves, state, loop);
        state.jumped[JUMP_BREAK] = state.jumped[JUMP_RETURN] = ir_bool(f->b, false);
        state.returned = NULL;
    }
    return state;
}

ir_value **read_body(reader *r, const spirv_inst *entry, const spirv_type *return_type) {
    statement_list body = statements_from(r->arena, r->ids, entry->words[0]);
    flow state = read_list(&(flow_reader){r, r->b, return_type}, &body, NULL);
    return state.returned ? state.returned : zeros(r, return_type);
}
