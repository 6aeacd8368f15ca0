/* Turns glslang's complaints into messages about the user's own file. */
#include <ctype.h>
#include <stdlib.h>

#include "front/unit.h"

static const char numbered_error[] = "ERROR: 0:", syntax_error[] = "syntax error";

/* Reads "ERROR: 0:LINE: message". */
static size_t error_line(const char *error, const char **message) {
    char *rest = NULL;
    size_t line = strtoul(error + strlen(numbered_error), &rest, 10);
    *message = rest + strspn(rest, ": ");
    return line;
}

bool relax_constants(decl_list users, const char *log, bool and_later) {
    const char *error = strstr(log, numbered_error), *message = NULL;
    const char *complaint = "'=' : global const initializers must be constant";
    size_t line = error ? error_line(error, &message) : 0;
    if (!error || strncmp(message, complaint, strlen(complaint)) != 0) return false;
    decl *blamed = NULL;
    for (decl *d = users.items; d < users.items + users.count && d->assembled_line <= line; d++) blamed = d;
    if (!blamed || !is(blamed->first, "const")) return false;
    blamed->first++;
    for (decl *d = blamed + 1; and_later && d < users.items + users.count; d++)
        d->first += is(d->first, "const") && !among(d->type->word->text, "int uint");
    return true;
}

/* A token as glslang's grammar names it. Those not listed are keywords in capitals. */
static const char *spell_token(arena *a, char *name) {
    static const char symbols[] =
        " SEMICOLON ; COMMA , COLON : DOT . QUESTION ? LEFT_PAREN ( RIGHT_PAREN ) LEFT_BRACE { RIGHT_BRACE }"
        " LEFT_BRACKET [ RIGHT_BRACKET ] LEFT_ANGLE < RIGHT_ANGLE > EQUAL = PLUS + DASH - STAR * SLASH / PERCENT %"
        " BANG ! TILDE ~ CARET ^ AMPERSAND & VERTICAL_BAR | LEFT_OP << RIGHT_OP >> INC_OP ++ DEC_OP -- LE_OP <="
        " GE_OP >= EQ_OP == NE_OP != AND_OP && OR_OP || XOR_OP ^^ ADD_ASSIGN += SUB_ASSIGN -= MUL_ASSIGN *="
        " DIV_ASSIGN /= MOD_ASSIGN %= AND_ASSIGN &= OR_ASSIGN |= XOR_ASSIGN ^= LEFT_ASSIGN <<= RIGHT_ASSIGN >>= ";
    const char *found = strstr(symbols, arena_printf(a, " %s ", name));
    if (found) found += strlen(name) + 2;
    if (found) return arena_printf(a, "'%.*s'", (int)strcspn(found, " "), found);
    if (among(name, "IDENTIFIER TYPE_NAME")) return "name";
    if (strstr(name, "CONSTANT")) return "constant";
    for (char *c = name; *c; c++) *c = (char)tolower(*c);
    return arena_printf(a, "'%s'", name);
}

/* Writes the type at `c` as GLSL does, if glslang has described one there. Gives the length of the description. */
static int spell_type(text *out, const char *c) {
    static const char *const qualifiers[] = {"temp ", "global ", "const ", "uniform ",
                                             "in ",   "out ",    "inout ", "(read only) "};
    for (size_t i = 0; i < COUNT_OF(qualifiers) && out->length && out->chars[out->length - 1] == '\''; i++)
        if (!strncmp(c, qualifiers[i], strlen(qualifiers[i]))) return (int)strlen(qualifiers[i]);
    const char *vector = "-component vector of ", *matrix = " matrix of float";
    if (isdigit(c[0]) && !strncmp(c + 1, vector, strlen(vector))) {
        const char *base = c + 1 + strlen(vector);
        text_printf(out, "%.*svec%c", *base != 'f', base, c[0]);
        return (int)(base - c) + (int)strcspn(base, "' ");
    }
    if (!isdigit(c[0]) || c[1] != 'X' || !c[2] || strncmp(c + 3, matrix, strlen(matrix)) != 0) return 0;
    text_printf(out, "mat%c", c[0]);
    if (c[2] != c[0]) text_printf(out, "x%c", c[2]);
    return 3 + (int)strlen(matrix);
}

/* glslang writes "'name' : complaint", with the name often empty and with stray spaces. */
static const char *reword(arena *a, const char *message) {
    if (!strncmp(message, "'' :", 4)) message += 4 + strspn(message + 4, " ");
    bool names_tokens = !strncmp(message, syntax_error, strlen(syntax_error));
    text out = {.arena = a};
    text_append(&out, "", 0);
    for (const char *c = message; *c && *c != '\n';) {
        int length = names_tokens && isupper(*c) ? (int)strcspn(c, " ,\n") : 0;
        bool stray = *c == ' ' && (strchr(" :\n", c[1]) || (c > message + 1 && c[-1] == '\'' && c[-2] == ' '));
        if (length) text_printf(&out, "%s", spell_token(a, arena_printf(a, "%.*s", length, c)));
        else if (!stray && !(length = spell_type(&out, c))) text_append(&out, c, 1);
        c += MAX(length, 1);
    }
    if (strstr(out.chars, "method, or subroutine call expected"))
        return "this is no function: is a '*' missing before the '('?";
    return original_names(a, out.chars);
}

/* The next line of the log reads "    caller(types calling callee(types". */
_Noreturn static void fail_with_recursion(arena *a, const front_unit *unit, const char *complaint) {
    const char *caller = complaint + strcspn(complaint, "\n");
    caller += strspn(caller, "\n ");
    const char *name = original_names(a, arena_printf(a, "%.*s", (int)strcspn(caller, "("), caller));
    place at = {unit->main, 0};
    for (size_t i = 0; i < unit->functions.count; i++)
        if (!strcmp(unit->functions.items[i].name, name)) at = unit->functions.items[i].place;
    fail_at(a, at, "'%s' calls itself, directly or through other functions: GLSL has no recursion", name);
}

void fail_with_log(arena *a, const front_unit *unit, const preprocessor *pp, const char *log) {
    const char *recursion = strstr(log, "Recursion detected"), *error = strstr(log, numbered_error);
    if (recursion) fail_with_recursion(a, unit, recursion);
    const char *message = log;
    size_t line = error ? error_line(error, &message) : 0;
    place at = unit->lines.items[MIN(line, unit->lines.count - 1)];
    message = reword(a, message);
    if (strstr(message, syntax_error) || strstr(message, "undeclared")) check_types(a, pp, at);
    if (strstr(message, "expecting") && strstr(message, "';'")) check_semicolon(a, pp->users, at);
    fail_at(a, at, "%s%s", message, hint_for(a, pp, message));
}
