/* Guesses what the author meant, where glslang only says what it found. */
#include "base/embedded.h"
#include "base/nearest.h"
#include "front/unit.h"

static bool ends_condition(const token *first, const token *t) {
    if (!is(t, ")")) return false;
    for (int depth = 1; depth;) {
        t--;
        depth += closes(t) - opens(t);
    }
    return t > first && among(t[-1].word->text, "if for while");
}

void check_semicolon(arena *a, token_list tokens, place at) {
    for (const token *t = tokens.items + 1; t < tokens.items + tokens.count; t++) {
        if (t->source != at.source || t->line != at.line) continue;
        const token *last = t - 1;
        bool ends_value =
            last->kind == TOKEN_SYMBOL ? among(last->word->text, ") ] ++ --") : !among(last->word->text, "else do");
        bool starts_statement = t->kind == TOKEN_NAME || is(t, "}");
        if (ends_value && starts_statement && last->source == at.source && last->line < at.line &&
            !ends_condition(tokens.items, last))
            fail_at(a, place_of(last), "a ';' is missing at the end of this line");
        return;
    }
}

/* Offers the names that are declared: those that follow another name, their type. Of ours, only the public ones. */
static void offer_names(nearest *meant, token_list tokens) {
    for (const token *t = tokens.items + 1; t < tokens.items + tokens.count; t++) {
        bool declared = t->kind == TOKEN_NAME && t[-1].kind == TOKEN_NAME && !among(t[-1].word->text, "return else");
        if (declared && (!t->ours || (t->word->library && strncasecmp(t->word->text, "zs", 2) != 0)))
            nearest_offer(meant, t->word->text);
    }
}

static void offer_members(nearest *meant, token_list tokens) {
    for (const token *t = tokens.items + 1; t < tokens.items + tokens.count; t++)
        if (t->member && !is(t - 1, ".") && strcmp(t->word->text, meant->typed) != 0)
            nearest_offer(meant, t->word->text);
}

static const char *suggestion(arena *a, const nearest *meant) {
    bool close = meant->best && 3 * meant->distance <= strlen(meant->typed);
    return close ? arena_printf(a, " (is it '%s'?)", meant->best) : "";
}

static bool is_library_function(arena *a, const char *name) {
    const char *definition = arena_printf(a, " %s(", name);
    for (const embedded_file *file = embedded_files; file->path; file++) {
        if (!is_library_path(file->path)) continue;
        for (const char *c = file->bytes; (c = strstr(c, definition)); c++) {
            const char *line = c;
            while (line > file->bytes && line[-1] != '\n') line--;
            if (strcspn(line, " ") == (size_t)(c - line)) return true;
        }
    }
    return false;
}

static const char *hint_for_name(arena *a, const preprocessor *pp, const char *name) {
    nearest meant = {.typed = name};
    offer_names(&meant, pp->users);
    offer_names(&meant, pp->ours);
    for (const char *c = builtin_functions; *c; c += strcspn(c, " "), c += *c == ' ')
        nearest_offer(&meant, arena_printf(a, "%.*s", (int)strcspn(c, " "), c));
    if (meant.best && !strcmp(meant.best, name)) return "";
    if (is_library_function(a, name)) return " (the library has it: #include <zeroset.glsl>)";
    return suggestion(a, &meant);
}

const char *hint_for(arena *a, const preprocessor *pp, const char *message) {
    if (*message != '\'') return "";
    const char *name = arena_printf(a, "%.*s", (int)strcspn(message + 1, "'"), message + 1);
    if (strstr(message, "undeclared identifier") || strstr(message, "no matching overloaded"))
        return hint_for_name(a, pp, name);
    const char *unreadable = arena_printf(a, " %s" UNREADABLE_SUFFIX ";", name);
    if (!strstr(message, "no such field")) return "";
    for (size_t i = 0; i < pp->tables.count; i++)
        if (strstr(pp->tables.items[i].declarations, unreadable))
            return " (that column of the table is empty, or has units or separators in its numbers)";
    nearest meant = {.typed = name};
    offer_members(&meant, pp->users);
    offer_members(&meant, pp->ours);
    return suggestion(a, &meant);
}
