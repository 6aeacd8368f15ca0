/* Recovers statements from SPIR-V's structured blocks. Where one arm of an `if` always jumps, what follows the `if`
 * moves into the other arm, which then needs no flag. */
#include "front/statements.h"

/* Moving statements into an arm deepens the tree, and WGSL allows little more than a hundred levels. */
enum { MAX_MOVED_DEPTH = 16 };

typedef struct scope {
    arena *arena;
    const spirv_id *ids;
    uint32_t targets[JUMP_KINDS]; /* the label that each kind of jump goes to */
    uint32_t stop;                /* the label at which the list ends */
    bool in_loop_body;            /* directly */
    int depth;
} scope;

static void gather(const scope *in, statement_list *list, uint32_t label);

static statement *new_statement(const scope *in, statement_kind kind, const spirv_inst *inst) {
    statement *s = NEW(in->arena, statement);
    *s = (statement){.kind = kind, .inst = inst};
    return s;
}

static void append(statement_list *list, statement *s) {
    *(list->last ? &list->last->next : &list->first) = s;
    list->last = s;
    list->exits = (exits){list->exits.jumps | s->exits.jumps, s->exits.always};
}

static void append_jump(const scope *in, statement_list *list, const spirv_inst *inst, jump kind) {
    statement *s = new_statement(in, STATEMENT_JUMP, inst);
    s->jump = kind;
    s->exits = (exits){JUMP_BIT(kind), true};
    append(list, s);
}

static jump jump_to(const scope *in, uint32_t label) {
    jump kind = 0;
    while (kind < JUMP_KINDS && in->targets[kind] != label) kind++;
    return kind;
}

static scope nested(const scope *in, uint32_t stop) {
    scope inner = *in;
    inner.stop = stop;
    inner.in_loop_body = false;
    inner.depth++;
    return inner;
}

static void append_if(statement_list *list, statement *s) {
    exits x = s->arms[0].exits, y = s->arms[1].exits;
    s->exits = (exits){x.jumps | y.jumps, x.always && y.always};
    append(list, s);
}

/* The right side of `&&` and `||` is the first arm. The left side's value comes from the block that branches. */
static void find_phi(const scope *in, statement *s, uint32_t header, uint32_t merge) {
    const spirv_inst *phi = in->ids[merge].def + 1;
    if (phi->op != SpvOpPhi) return;
    bool left_first = phi->words[3] == header;
    s->phi = phi->words[1];
    s->phi_values[0] = phi->words[left_first ? 4 : 2];
    s->phi_values[1] = phi->words[left_first ? 2 : 4];
}

/* Each of these gives the label at which the list goes on. */

static uint32_t gather_if(const scope *in, statement_list *list, const spirv_inst *branch, uint32_t header) {
    uint32_t merge = branch[-1].words[0];
    statement *s = new_statement(in, STATEMENT_IF, branch);
    scope inner = nested(in, merge);
    for (int i = 0; i < 2; i++) gather(&inner, &s->arms[i], branch->words[1 + i]);
    find_phi(in, s, header, merge);

    exits x = s->arms[0].exits, y = s->arms[1].exits;
    bool only_exits_loop = in->in_loop_body && !((x.jumps | y.jumps) & JUMP_BIT(JUMP_CONTINUE));
    if (x.always != y.always && !only_exits_loop && in->depth < MAX_MOVED_DEPTH) {
        inner.stop = in->stop;
        gather(&inner, &s->arms[x.always], merge);
        merge = in->stop;
    }
    append_if(list, s);
    return merge;
}

/* A loop's own condition: a branch with no merge block, whose false side leaves the loop. */
static uint32_t gather_loop_test(const scope *in, statement_list *list, const spirv_inst *branch) {
    statement *s = new_statement(in, STATEMENT_IF, branch);
    append_jump(in, &s->arms[1], branch, JUMP_BREAK);
    append_if(list, s);
    return branch->words[1];
}

static uint32_t gather_loop(const scope *in, statement_list *list, const spirv_inst *branch, uint32_t header) {
    uint32_t merge = branch[-1].words[0], between_trips = branch[-1].words[1];
    statement *s = new_statement(in, STATEMENT_LOOP, branch);
    scope inner = nested(in, between_trips);
    inner.in_loop_body = true;
    inner.targets[JUMP_BREAK] = merge;
    inner.targets[JUMP_CONTINUE] = between_trips;
    inner.targets[JUMP_END_SWITCH] = 0;
    gather(&inner, &s->arms[0], branch->words[0]);
    inner.stop = header;
    inner.targets[JUMP_CONTINUE] = 0;
    exits body = s->arms[0].exits;
    if (!body.always || body.jumps & JUMP_BIT(JUMP_CONTINUE)) gather(&inner, &s->arms[1], between_trips);
    unsigned jumps = body.jumps | s->arms[1].exits.jumps;
    s->exits = (exits){jumps & JUMP_BIT(JUMP_RETURN), !(jumps & JUMP_BIT(JUMP_BREAK))};
    append(list, s);
    return merge;
}

/* glslang numbers the cases' blocks in the order of the source. */
static uint32_t next_case(const spirv_inst *branch, uint32_t after) {
    uint32_t merge = branch[-1].words[0], next = merge;
    for (uint32_t i = 1; i < branch->count; i += 2) {
        uint32_t label = branch->words[i];
        if (label != merge && label > after && (next == merge || label < next)) next = label;
    }
    return next;
}

/* A case that cannot fall through needs no `break` at its end: no later case's condition holds. */
static statement_list without_last_break(statement_list body) {
    statement_list kept = {0};
    for (statement *s = body.first, *next = NULL; s; s = next) {
        next = s->next;
        s->next = NULL;
        if (s->kind != STATEMENT_JUMP || s->jump != JUMP_END_SWITCH) append(&kept, s);
    }
    return kept;
}

static uint32_t gather_switch(const scope *in, statement_list *list, const spirv_inst *branch) {
    uint32_t merge = branch[-1].words[0];
    statement *s = new_statement(in, STATEMENT_SWITCH, branch);
    scope inner = nested(in, 0);
    inner.targets[JUMP_END_SWITCH] = merge;
    bool falls = false;
    for (uint32_t label = next_case(branch, 0); label != merge; label = inner.stop) {
        statement *one = new_statement(in, STATEMENT_IF, branch);
        one->case_label = label;
        one->fallen_into = falls;
        inner.stop = next_case(branch, label);
        gather(&inner, &one->arms[0], label);
        falls = !one->arms[0].exits.always;
        one->arms[0] = without_last_break(one->arms[0]);
        append_if(&s->arms[0], one);
    }
    s->exits.jumps = s->arms[0].exits.jumps & ~JUMP_BIT(JUMP_END_SWITCH);
    append(list, s);
    return merge;
}

static bool ends_block(SpvOp op) { return op >= SpvOpBranch && op <= SpvOpUnreachable; }

static uint32_t gather_block(const scope *in, statement_list *list, uint32_t label) {
    statement *code = new_statement(in, STATEMENT_CODE, in->ids[label].def + 1);
    const spirv_inst *last = code->inst;
    while (!ends_block(last->op)) last++;
    bool selects = last[-1].op == SpvOpSelectionMerge, loops = last[-1].op == SpvOpLoopMerge;
    code->end = last - (selects || loops);
    append(list, code);

    if (loops) return gather_loop(in, list, last, label);
    if (last->op == SpvOpBranch) return last->words[0];
    if (last->op == SpvOpSwitch) return gather_switch(in, list, last);
    if (last->op == SpvOpBranchConditional)
        return selects ? gather_if(in, list, last, label) : gather_loop_test(in, list, last);
    append_jump(in, list, last, JUMP_RETURN);
    return in->stop;
}

static void gather(const scope *in, statement_list *list, uint32_t label) {
    while (label != in->stop && !list->exits.always) {
        if (jump_to(in, label) < JUMP_KINDS) append_jump(in, list, NULL, jump_to(in, label));
        else label = gather_block(in, list, label);
    }
}

statement_list statements_from(arena *a, const spirv_id *ids, uint32_t entry_label) {
    statement_list list = {0};
    gather(&(scope){.arena = a, .ids = ids}, &list, entry_label);
    return list;
}
