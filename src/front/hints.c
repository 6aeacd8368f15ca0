/* Guesses what the author meant, where glslang only says what it found. */
#include "base/embedded.h"
#include "base/nearest.h"
#include "front/unit.h"

static const char needs_library[] = " (the library has it: #include <zeroset.glsl>)";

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

static void offer_all(arena *a, nearest *meant, const char *names) {
    for (const char *c = names; *c; c += strcspn(c, " "), c += *c == ' ')
        nearest_offer(meant, arena_printf(a, "%.*s", (int)strcspn(c, " "), c));
}

/* What follows the name in each of the library's definitions, up to `closer`. NULL if there is none. */
static const char *library_forms(arena *a, const char *name, const char *opener, const char *closer) {
    const char *definition = arena_printf(a, " %s%s", name, opener);
    text forms = {.arena = a};
    for (const embedded_file *file = embedded_files; file->path; file++) {
        for (const char *c = file->bytes; is_library_path(file->path) && (c = strstr(c, definition)); c++) {
            const char *line = c, *form = c + 1 + strlen(name);
            while (line > file->bytes && line[-1] != '\n') line--;
            if (strcspn(line, " ") != (size_t)(c - line) || *line == '/') continue;
            text_printf(&forms, "%s%.*s", forms.length ? " or " : "", (int)strcspn(form, closer) + 1, form);
        }
    }
    return forms.chars;
}

static const char *hint_for_name(arena *a, const preprocessor *pp, const char *name) {
    nearest meant = {.typed = name};
    offer_names(&meant, pp->users);
    offer_all(a, &meant, builtin_functions);
    if (meant.best && !strcmp(meant.best, name)) return "";
    offer_names(&meant, pp->ours);
    const char *forms = library_forms(a, name, "(", ")");
    if (meant.best && !strcmp(meant.best, name)) return forms ? arena_printf(a, " (it takes %s)", forms) : "";
    return forms ? needs_library : suggestion(a, &meant);
}

static void offer_structs(nearest *meant, token_list tokens) {
    for (const token *t = tokens.items + 1; t < tokens.items + tokens.count; t++)
        if (is(t - 1, "struct")) nearest_offer(meant, t->word->text);
}

void check_types(arena *a, const preprocessor *pp, place at) {
    for (token *t = pp->users.items; t->kind != TOKEN_END; t++) {
        if (t->source != at.source || t->line != at.line || !skip_type(t) || t[1].kind != TOKEN_NAME) continue;
        const char *name = t->word->text;
        nearest meant = {.typed = name};
        offer_all(a, &meant, builtin_types);
        offer_structs(&meant, pp->users);
        offer_structs(&meant, pp->ours);
        if (meant.best && !strncmp(meant.best, name, among(meant.best, "mat2 mat3 mat4") ? 4 : MAX_NAME_LENGTH))
            continue;
        const char *hint = library_forms(a, name, " {", "{") ? needs_library : suggestion(a, &meant);
        if (*hint) fail_at(a, at, "'%s' is not a type%s", name, hint);
    }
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
