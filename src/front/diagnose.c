/* Turns glslang's complaints into messages about the user's own file. */
#include <stdlib.h>

#include "base/nearest.h"
#include "front/unit.h"

static const char numbered_error[] = "ERROR: 0:";

/* Reads "ERROR: 0:LINE: message". */
static place error_place(const front_unit *unit, const char *error, const char **message) {
    char *rest = NULL;
    size_t line = strtoul(error + strlen(numbered_error), &rest, 10);
    *message = rest + strspn(rest, ": ");
    return unit->lines.items[MIN(line, unit->lines.count - 1)];
}

bool relax_constants(const front_unit *unit, decl_list users, const char *log) {
    const char *error = strstr(log, numbered_error), *message = NULL;
    const char *complaint = "'=' : global const initializers must be constant";
    place at = error ? error_place(unit, error, &message) : (place){0};
    if (!error || strncmp(message, complaint, strlen(complaint)) != 0) return false;
    bool relaxed = false;
    for (decl *d = users.items; d < users.items + users.count; d++) {
        if (!is(d->first, "const") || d->first->source != at.source) continue;
        if (at.line < d->first->line || at.line > d->end[-1].line) continue;
        d->first++;
        relaxed = true;
    }
    return relaxed;
}

/* glslang writes "'name' : complaint", with the name often empty, and names tokens as its grammar does. */
static const char *reword(arena *a, const char *message) {
    static const char *const tokens[][2] = {{"SEMICOLON", "';'"},
                                            {"COMMA", "','"},
                                            {"LEFT_PAREN", "'('"},
                                            {"RIGHT_PAREN", "')'"},
                                            {"LEFT_BRACE", "'{'"},
                                            {"RIGHT_BRACE", "'}'"},
                                            {"LEFT_BRACKET", "'['"},
                                            {"RIGHT_BRACKET", "']'"},
                                            {"IDENTIFIER", "name"},
                                            {"EQUAL", "'='"},
                                            {"INTCONSTANT", "number"},
                                            {"FLOATCONSTANT", "number"},
                                            {"COLON", "':'"},
                                            {"DOT", "'.'"},
                                            {"' :", "':"},
                                            {"  ", " "}};
    if (!strncmp(message, "'' :", 4)) message += 4 + strspn(message + 4, " ");
    text out = {.arena = a};
    text_append(&out, "", 0);
    for (const char *c = message; *c && *c != '\n';) {
        size_t i = 0;
        bool starts_word = c > message && (c[-1] == ' ' || *c == '\'' || *c == ' ');
        while (i < COUNT_OF(tokens) && (!starts_word || strncmp(c, tokens[i][0], strlen(tokens[i][0])) != 0)) i++;
        if (i < COUNT_OF(tokens)) text_printf(&out, "%s", tokens[i][1]);
        else text_append(&out, c, 1);
        c += i < COUNT_OF(tokens) ? strlen(tokens[i][0]) : 1;
    }
    while (out.length && out.chars[out.length - 1] == ' ') out.chars[--out.length] = 0;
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

/* The parser misses a semicolon only at the next statement, which is usually on a later line. */
static void check_semicolon(arena *a, token_list tokens, place at) {
    for (const token *t = tokens.items + 1; t < tokens.items + tokens.count; t++) {
        if (t->source != at.source || t->line != at.line) continue;
        const token *last = t - 1;
        bool ends_value = last->kind != TOKEN_SYMBOL || among(last->word->text, ") ] ++ --");
        if (ends_value && (t->kind == TOKEN_NAME || is(t, "}")) && last->source == at.source && last->line < at.line)
            fail_at(a, place_of(last), "a ';' is missing at the end of this line");
        return;
    }
}

/* Offers the names that are declared: those that follow another name, their type. */
static void offer_names(nearest *meant, token_list tokens) {
    for (const token *t = tokens.items + 1; t < tokens.items + tokens.count; t++)
        if (t->kind == TOKEN_NAME && t[-1].kind == TOKEN_NAME && !is(t - 1, "return") && !is(t - 1, "else") &&
            (!t->ours || t->word->library))
            nearest_offer(meant, t->word->text);
}

static const char *suggestion(arena *a, const preprocessor *pp, const char *message) {
    if (*message != '\'' || (!strstr(message, "undeclared identifier") && !strstr(message, "no matching overloaded")))
        return "";
    nearest meant = {.typed = arena_printf(a, "%.*s", (int)strcspn(message + 1, "'"), message + 1)};
    offer_names(&meant, pp->users);
    offer_names(&meant, pp->ours);
    bool other = meant.best && strcmp(meant.best, meant.typed) != 0 && strlen(meant.typed) > 3;
    return other ? arena_printf(a, " (is it '%s'?)", meant.best) : "";
}

void fail_with_log(arena *a, const front_unit *unit, const preprocessor *pp, const char *log) {
    const char *recursion = strstr(log, "Recursion detected"), *error = strstr(log, numbered_error);
    if (recursion) fail_with_recursion(a, unit, recursion);
    const char *message = log;
    place at = error ? error_place(unit, error, &message) : (place){unit->main, 0};
    message = reword(a, message);
    if (!strncmp(message, "syntax error", strlen("syntax error")) && at.line) check_semicolon(a, pp->users, at);
    fail_at(a, at, "%s%s", message, suggestion(a, pp, message));
}

static const char *language_at(const token *t) {
    bool named = t[1].kind == TOKEN_NAME;
    if (is(t, "@") && among(t[1].word->text, "fragment vertex compute group location builtin")) return "WGSL";
    if (is(t, "fn") && named && is(t + 2, "(") && (is(t + 3, ")") || (t[3].kind == TOKEN_NAME && is(t + 4, ":"))))
        return "WGSL";
    if (is(t, "using") && is(t + 1, "namespace")) return "Metal or C++";
    if (is(t, ":") && !strncasecmp(t[1].word->text, "SV_", 3)) return "HLSL";
    return named && among(t->word->text, "float2 float3 float4 half3 half4 cbuffer") ? "HLSL" : NULL;
}

void refuse_other_languages(arena *a, token_list tokens) {
    for (const token *t = tokens.items; t->kind != TOKEN_END; t++) {
        /* A GLSL file may borrow another language's words, by a macro or as the name of a struct. */
        const char *language = macro_is_defined(t) || t->word->users ? NULL : language_at(t);
        if (language) fail_at(a, place_of(t), "this file is %s, and zeroset reads GLSL", language);
    }
}
