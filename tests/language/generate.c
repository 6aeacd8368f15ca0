/* Makes random programs, and prints them. */
#include <string.h>

#include "language/program.h"
#include "support/test.h"

enum {
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_BOOL,
    TYPE_IVEC3,
    TYPE_VEC2,
    TYPE_MAT2,
    TYPE_ARRAY,
    TYPE_RECORD,
    TYPE_RECORDS,
    TYPES
};
enum { MAX_DEPTH = 4, MAX_LOOPS = 3, MAX_CALLS = 2, GLOBALS = 3 };

static const struct {
    const char *name, *length;
    int cells;
} types[TYPES] = {{"int", "", 1},  {"float", "", 1},  {"bool", "", 1},   {"ivec3", "", 3},     {"vec2", "", 2},
                  {"mat2", "", 4}, {"int", "[5]", 5}, {"Record", "", 6}, {"Record", "[2]", 12}};

static const char prelude[] = "struct Record { int count; vec2 at; int list[3]; };\n"
                              "const int primes[4] = int[4](2, 3, 5, 7);\n"
                              "int trace, bumps;\n"
                              "int bump(int n) { bumps += n; return n >> 1; }\n"
                              "void note(int n) { trace = trace * 31 + n; }\n"
                              "#define ODD(n) (((n) & 1) != 0)\n";

typedef struct generator {
    arena *arena;
    uint64_t seed;
    random_program program;
    LIST(const variable *) scope;
    int statements_left, calls_left, function_count;
} generator;

/* Where a statement stands. */
typedef struct context {
    int depth, loops;
    bool in_switch;
} context;

#define TEXT(...) arena_printf(g->arena, __VA_ARGS__)

static int below(generator *g, int limit) { return (int)random_below(&g->seed, (uint32_t)limit); }
static const expression *new_expression(generator *g, int depth);
static statement *new_block(generator *g, context where, int count);

/* ---- Variables ---- */

static variable *new_variable(generator *g, int type) {
    variable *v = NEW(g->arena, variable);
    *v = (variable){TEXT("v%d", g->program.cell_count), type, g->program.cell_count, types[type].cells, false};
    g->program.cell_count += v->count;
    PUSH(g->arena, g->scope, v);
    return v;
}

static int any_type(generator *g) { return below(g, 3) ? below(g, TYPES) : TYPE_INT; }

static const char *declaration(generator *g, const variable *v) {
    return TEXT("%s %s%s", types[v->type].name, v->name, types[v->type].length);
}

/* A variable in scope, of `type` unless that is negative, or NULL. The latest are the likeliest. */
static const variable *pick(generator *g, int type, bool to_write) {
    int count = (int)g->scope.count, start = below(g, 2) ? below(g, count) : below(g, MIN(count, 4));
    for (int i = 0; i < count; i++) {
        const variable *v = g->scope.items[count - 1 - (start + i) % count];
        if ((type < 0 || v->type == type) && !(to_write && v->read_only)) return v;
    }
    return NULL;
}

static void add_index(generator *g, place *p, int length, int stride, int depth) {
    if (depth <= 0 || below(g, 2)) {
        int index = below(g, length);
        p->first += index * stride;
        p->text = TEXT("%s[%d]", p->text, index);
        return;
    }
    const expression *index = new_expression(g, depth - 1);
    p->indices[p->index_count++] = (__typeof__(*p->indices)){index, length, stride};
    p->text = TEXT("%s[int(uint(%s) %% %du)]", p->text, index->text, length);
}

static void add_member(generator *g, place *p, int depth) {
    static const char *const names[] = {"count", "at", "list"};
    int member = below(g, 3);
    p->text = TEXT("%s.%s", p->text, names[member]);
    p->first += member == 2 ? 3 : member;
    p->kind = member == 1 ? CELL_FLOAT : CELL_INT;
    if (member) add_index(g, p, member + 1, 1, depth);
}

static place new_place(generator *g, const variable *v, int depth) {
    bool of_floats = v->type == TYPE_FLOAT || v->type == TYPE_VEC2 || v->type == TYPE_MAT2;
    place p = {.text = v->name, .first = v->first};
    p.kind = of_floats ? CELL_FLOAT : v->type == TYPE_BOOL ? CELL_BOOL : CELL_INT;
    if (v->type == TYPE_MAT2 || v->type == TYPE_RECORDS) add_index(g, &p, 2, v->count / 2, depth);
    if (v->type >= TYPE_RECORD) add_member(g, &p, depth);
    else if (v->count > 1) add_index(g, &p, v->type == TYPE_MAT2 ? 2 : v->count, 1, depth);
    return p;
}

/* ---- Expressions ---- */

/* Fills each $a, $b and $c of `pattern` with a new operand. */
static void fill(generator *g, expression *e, const char *pattern, int depth) {
    text out = {.arena = g->arena};
    for (const char *mark; (mark = strchr(pattern, '$')); pattern = mark + 2) {
        const expression *operand = e->operands[mark[1] - 'a'] = new_expression(g, depth - 1);
        text_printf(&out, "%.*s%s", (int)(mark - pattern), pattern, operand->text);
    }
    text_printf(&out, "%s", pattern);
    e->text = TEXT("(%s)", out.chars);
}

static expression *new_number(generator *g, int32_t number) {
    expression *e = NEW(g->arena, expression);
    *e = (expression){.kind = EXPRESSION_NUMBER, .number = number, .text = TEXT(number < 0 ? "(%d)" : "%d", number)};
    return e;
}

static const expression *new_expression(generator *g, int depth) {
    static const char *const patterns[] = {[EXPRESSION_BUMP] = "bump($a)",
                                           [EXPRESSION_AND] = "int(ODD($a) && ODD($b))",
                                           [EXPRESSION_OR] = "int(ODD($a) || ODD($b))",
                                           [EXPRESSION_CHOICE] = "ODD($a) ? $b : $c"};
    int roll = below(g, depth > 0 ? 20 : 6);
    if (roll == 0) return new_number(g, below(g, 4) ? below(g, 12) - 3 : (int32_t)random_bits(&g->seed) | 1);
    expression *e = NEW(g->arena, expression);
    if (roll < 6) {
        e->kind = EXPRESSION_READ;
        e->place = new_place(g, pick(g, roll < 3 ? TYPE_INT : -1, false), depth);
        e->text = e->place.kind == CELL_INT ? e->place.text : TEXT("int(%s)", e->place.text);
    } else if (roll < 16) {
        e->kind = EXPRESSION_OPERATION;
        e->operation = &operations[below(g, 3) ? below(g, (int)operation_count) : 0];
        fill(g, e, e->operation->text, depth);
    } else {
        e->kind = (expression_kind)(EXPRESSION_BUMP + roll - 16);
        fill(g, e, patterns[e->kind], depth);
    }
    return e;
}

/* ---- Statements ---- */

static statement *new_statement(generator *g, statement_kind kind) {
    statement *s = NEW(g->arena, statement);
    s->kind = kind;
    if (kind != STATEMENT_DECLARE && kind != STATEMENT_CASE) PUSH(g->arena, g->program.removable, s);
    return s;
}

static statement *new_valued(generator *g, statement_kind kind, const char *before, const char *after) {
    statement *s = new_statement(g, kind);
    s->value = new_expression(g, 2);
    s->head = TEXT("%s%s%s", before, s->value->text, after);
    return s;
}

static statement *new_assignment(generator *g, const variable *v) {
    static const char *const after[] = {[CELL_INT] = ";", [CELL_FLOAT] = " & 1023);", [CELL_BOOL] = ");"};
    place p = new_place(g, v, 1);
    bool adds = p.kind == CELL_INT && below(g, 2);
    const char *conversion = p.kind == CELL_INT ? "" : p.kind == CELL_FLOAT ? "float(" : "ODD(";
    statement *s =
        new_valued(g, STATEMENT_ASSIGN, TEXT("%s %s %s", p.text, adds ? "+=" : "=", conversion), after[p.kind]);
    s->place = p;
    s->number = adds;
    return s;
}

/* Most new variables are given a value, in one cell at least. */
static statement *new_declaration(generator *g) {
    statement *s = new_statement(g, STATEMENT_DECLARE);
    s->variable = new_variable(g, any_type(g));
    s->head = TEXT("%s;", declaration(g, s->variable));
    if (below(g, 4)) s->next = new_assignment(g, s->variable);
    return s;
}

static statement *new_copy(generator *g) {
    statement *s = new_statement(g, STATEMENT_COPY);
    s->variable = pick(g, -1, true);
    s->arguments[0] = pick(g, s->variable->type, false);
    const char *to = s->variable->name, *from = s->arguments[0]->name;
    s->number = s->variable->type == TYPE_IVEC3 || s->variable->type == TYPE_VEC2;
    if (s->variable->type == TYPE_IVEC3) s->head = TEXT("%s.zxy = %s;", to, from);
    else s->head = TEXT("%s = %s%s;", to, from, s->number ? ".yx" : "");
    return s;
}

/* Each argument is a variable of its own, since GLSL leaves open the order in which results are copied out. */
static statement *new_call(generator *g) {
    const function *callee = g->program.first;
    for (int n = below(g, g->function_count); n > 0; n--) callee = callee->next;
    const variable *arguments[MAX_PARAMETERS] = {0};
    statement *first = NULL, **link = &first;
    const char *list = "";
    for (int i = 0; i < callee->parameter_count; i++) {
        const variable *v = pick(g, callee->parameters[i]->type, true);
        for (int j = 0; j < i; j++)
            if (arguments[j] == v) v = NULL;
        if (!v) {
            *link = new_statement(g, STATEMENT_DECLARE);
            v = (*link)->variable = new_variable(g, callee->parameters[i]->type);
            (*link)->head = TEXT("%s;", declaration(g, v));
            link = &(*link)->next;
        }
        arguments[i] = v;
        list = TEXT("%s, %s", list, v->name);
    }
    *link = new_valued(g, STATEMENT_CALL, TEXT("note(%s(", callee->name), TEXT("%s));", list));
    (*link)->callee = callee;
    memcpy((*link)->arguments, arguments, sizeof arguments);
    return first;
}

static statement *new_jump(generator *g, context where) {
    int roll = below(g, 5);
    bool continues = roll < 2 && where.loops;
    if (!continues && (roll == 4 || !(where.loops || where.in_switch)))
        return new_valued(g, STATEMENT_RETURN, "return ", ";");
    statement *s = new_statement(g, continues ? STATEMENT_CONTINUE : STATEMENT_BREAK);
    s->head = continues ? "continue;" : "break;";
    return s;
}

static statement **end_of(statement **link) {
    while (*link) link = &(*link)->next;
    return link;
}

static statement *new_if(generator *g, context where) {
    statement *s = new_valued(g, STATEMENT_IF, "if (ODD(", ")) {");
    s->tail = "}";
    s->body = new_block(g, where, below(g, 3));
    if (!s->body || below(g, 3) == 0) *end_of(&s->body) = new_jump(g, where);
    if (below(g, 2)) s->other = new_block(g, where, 1 + below(g, 2));
    if (below(g, 10) == 0) *end_of(&s->other) = new_jump(g, where);
    return s;
}

/* Each case is a block, so that no label jumps past a declaration. */
static statement *new_switch(generator *g, context where) {
    statement *s = new_valued(g, STATEMENT_SWITCH, "switch (", " & 7) {");
    s->tail = "} break; }";
    where.in_switch = true;
    int cases = 2 + below(g, 3), fallback = below(g, cases + 1), first = below(g, 8);
    for (int i = 0; i < cases; i++) {
        statement *label = *end_of(&s->body) = new_statement(g, STATEMENT_CASE);
        label->number = i == fallback ? -1 : (first + 3 * i) % 8;
        label->head = TEXT("%s%s: {", i ? "} " : "", i == fallback ? "default" : TEXT("case %d", label->number));
        label->next = new_block(g, where, below(g, 3));
        if (below(g, 3)) *end_of(&s->body) = new_jump(g, where);
    }
    return s;
}

static int32_t low_bits(int32_t a, int32_t b, int32_t c) { return (a | b | c) & 3; }
static const operation few = {"$a & 3", low_bits};

static statement *new_loop(generator *g, context where) {
    statement *s = new_statement(g, below(g, 2) ? STATEMENT_FOR : below(g, 2) ? STATEMENT_WHILE : STATEMENT_DO);
    expression *limit = new_number(g, below(g, 6));
    if (below(g, 2)) {
        *limit = (expression){.kind = EXPRESSION_OPERATION, .operation = &few};
        fill(g, limit, few.text, 2);
    }
    s->value = limit;
    variable *counter = new_variable(g, TYPE_INT);
    counter->read_only = true;
    s->variable = counter;
    const char *i = counter->name, *test = TEXT("%s < %s", i, limit->text);
    if (s->kind == STATEMENT_FOR) s->head = TEXT("for (int %s = 0; %s; %s++) {", i, test, i);
    else s->head = TEXT("int %s = 0; %s { ++%s;", i, s->kind == STATEMENT_DO ? "do" : TEXT("while (%s)", test), i);
    s->tail = s->kind == STATEMENT_DO ? TEXT("} while (%s);", test) : "}";
    where.loops++;
    s->body = new_block(g, where, 1 + below(g, 4));
    g->scope.count--;
    return s;
}

static statement *new_any(generator *g, context where) {
    int roll = below(g, where.depth < MAX_DEPTH && g->statements_left > 0 ? 20 : 11);
    g->statements_left--;
    where.depth++;
    if (roll < 2) return new_declaration(g);
    if (roll < 3) return new_copy(g);
    if (roll < 6) return new_assignment(g, pick(g, -1, true));
    if (roll < 9 && g->function_count && g->calls_left-- > 0) return new_call(g);
    if (roll < 11) return new_valued(g, STATEMENT_TRACE, "note(", ");");
    if (roll < 15 || where.loops == MAX_LOOPS) return new_if(g, where);
    return roll < 16 ? new_switch(g, where) : new_loop(g, where);
}

static statement *new_block(generator *g, context where, int count) {
    size_t scope = g->scope.count;
    statement *first = NULL;
    for (int i = 0; i < count; i++) *end_of(&first) = new_any(g, where);
    g->scope.count = scope;
    return first;
}

/* ---- Programs ---- */

static void add_function(generator *g, int size, int parameter_count) {
    static const char *const directions[] = {"", "out ", "inout "};
    size_t scope = g->scope.count;
    function *f = NEW(g->arena, function);
    f->name = TEXT("f%d", g->function_count);
    f->seed = new_variable(g, TYPE_INT);
    f->head = TEXT("int %s(int %s", f->name, f->seed->name);
    f->parameter_count = parameter_count;
    for (int i = 0; i < parameter_count; i++) {
        f->parameters[i] = new_variable(g, any_type(g));
        f->directions[i] = (direction)below(g, 3);
        f->head = TEXT("%s, %s%s", f->head, directions[f->directions[i]], declaration(g, f->parameters[i]));
    }
    g->statements_left = size;
    g->calls_left = MAX_CALLS;
    while (g->statements_left > 0) *end_of(&f->body) = new_any(g, (context){0});
    f->result = new_expression(g, 3);
    g->scope.count = scope;

    if (g->program.last) g->program.last->next = f;
    else g->program.first = f;
    g->program.last = f;
    g->function_count++;
}

random_program program_generate(arena *a, uint64_t seed, int size) {
    generator state = {.arena = a, .seed = seed * 0x9E3779B97F4A7C15U}, *g = &state;
    random_program *p = &g->program;
    const variable *counted = new_variable(g, TYPE_INT);
    int start = below(g, 100);
    p->y = new_variable(g, TYPE_INT);
    p->globals = TEXT("%sint %s = %d, %s;\n", prelude, counted->name, start, p->y->name);
    for (int i = 0; i < GLOBALS; i++)
        p->globals = TEXT("%s%s;\n", p->globals, declaration(g, new_variable(g, any_type(g))));

    int helpers = 1 + below(g, 2);
    for (int i = 0; i < helpers; i++) add_function(g, size / 2 / helpers, below(g, MAX_PARAMETERS + 1));
    add_function(g, size / 2, 0);
    p->initial_cells = NEW_ARRAY(a, int32_t, (size_t)p->cell_count);
    p->initial_cells[counted->first] = start;
    return *p;
}

static void print_block(text *out, const statement *s, int depth) {
    for (; s; s = s->next) {
        if (s->removed) continue;
        text_printf(out, "%*s%s\n", 2 * depth, "", s->head);
        print_block(out, s->body, depth + 1);
        if (s->other) text_printf(out, "%*s} else {\n", 2 * depth, "");
        print_block(out, s->other, depth + 1);
        if (s->tail) text_printf(out, "%*s%s\n", 2 * depth, "", s->tail);
    }
}

const char *program_print(arena *a, const random_program *p) {
    text out = {.arena = a};
    text_printf(&out, "%s", p->globals);
    for (const function *f = p->first; f; f = f->next) {
        text_printf(&out, "%s) {\n", f->head);
        print_block(&out, f->body, 1);
        text_printf(&out, "  return %s;\n}\n", f->result->text);
    }
    text_printf(&out, "ivec3 run(int x, int y) { %s = y; int r = %s(x); return ivec3(r, trace, bumps); }\n", p->y->name,
                p->last->name);
    return out.chars;
}
