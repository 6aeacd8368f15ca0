/* zeroset help: also the commands' tables as a man page, and as completion for shells. */
#include <string.h>

#include "cli.h"

/* Prints one line of the man page. Each % of `format` takes the next text, escaped for roff. */
static void roff(const char *format, const char *const *texts) {
    for (; *format; format++) {
        if (*format != '%') putchar(*format);
        for (const char *c = *format == '%' ? *texts++ : NULL; c && *c; c++) {
            const char *escaped = *c == '-' ? "\\-" : *c == '\'' ? "\\(aq" : *c == '\\' ? "\\e" : NULL;
            if (escaped) fputs(escaped, stdout);
            else putchar(*c);
        }
    }
    putchar('\n');
}
#define ROFF(format, ...) roff(format, (const char *[]){__VA_ARGS__})

/* The first command that has these options. */
static const command *first_with(const option_group *group) {
    EACH_COMMAND (c)
        EACH_GROUP (g, c)
            if (g == group) return c;
    return NULL;
}

static void print_man_command(const command *c) {
    ROFF(".SH \"ZEROSET %\"\n\\fBzeroset %\\fR \\fI%\\fR [\\fIOPTIONS\\fR]\n.PP\n%.", c->name, c->name, c->operands,
         c->summary);
    if (c->details) ROFF("\\&%", c->details);
    if (c->examples) ROFF(".PP\n.EX\n%.EE", c->examples);
    EACH_GROUP (g, c) {
        ROFF(".SS \"%\"", g->title);
        if (first_with(g) != c) ROFF("As for \\fBzeroset %\\fR.", first_with(g)->name);
        else
            EACH_OPTION (o, g)
                ROFF(".TP\n\\fB%%%\\fR \\fI%\\fR\n\\&%", o->name, o->alias ? ", " : "", o->alias, o->value, o->help);
    }
}

static void print_man(void) {
    ROFF(".nr HY 0\n.TH ZEROSET 1 \"\" \"zeroset %\"\n.ad l\n.SH NAME\nzeroset \\- %", zs_version(), tagline);
    puts(".SH SYNOPSIS\n.nf");
    EACH_COMMAND (c) ROFF("\\fBzeroset %\\fR \\fI%\\fR [\\fIOPTIONS\\fR]", c->name, c->operands);
    puts(".fi");
    EACH_COMMAND (c) print_man_command(c);
    puts(
        ".SH \"EXIT STATUS\"\n0 on success, 1 after a failure, and 2 for wrong usage.\n"
        ".SH ENVIRONMENT\n.TP\n.B XDG_CACHE_HOME\nCompiled code is kept in its folder zeroset. Default: ~/.cache.\n"
        ".TP\n.B ZEROSET_NO_CACHE\nSet it to 1 to neither read nor write that.\n"
        ".SH \"SEE ALSO\"\nThe manual, with a tutorial and the scene library, is installed in share/doc/zeroset/docs.");
}

static void print_choices(const char *value) {
    for (; *value; value++) putchar(*value == '|' ? ' ' : *value);
}

static void print_bash_command(const command *c) {
    printf("    %s)\n        case $previous in\n", c->name);
    EACH_GROUP (g, c)
        EACH_OPTION (o, g) {
            if (!o->value || !strchr(o->value, '|')) continue;
            printf("        %s) words='", o->name);
            print_choices(o->value);
            puts("' ;;");
        }
    fputs("        *) [[ $current == -* ]] && words='--help", stdout);
    EACH_GROUP (g, c)
        EACH_OPTION (o, g) printf(" %s %s", o->name, o->alias ? o->alias : "");
    puts("' ;;\n        esac ;;");
}

/* Where no word fits, the shell offers files. */
static void print_bash(void) {
    puts("_zeroset() {\n    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
         "    case ${COMP_WORDS[1]} in");
    EACH_COMMAND (c) print_bash_command(c);
    fputs("    esac\n    [[ $COMP_CWORD == 1 || $previous == help ]] && words='", stdout);
    EACH_COMMAND (c) printf("%s ", c->name);
    puts("'\n    [[ $previous == new && $current != -* ]] && words=$(\"${COMP_WORDS[0]}\" new | cut -d' ' -f1)\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n}\n"
         "complete -o default -F _zeroset zeroset");
}

static void print_zsh(void) {
    fputs("#compdef zeroset\nif (( CURRENT == 2 )); then compadd", stdout);
    EACH_COMMAND (c) printf(" %s", c->name);
    puts("; return; fi\nshift words; (( CURRENT-- ))\ncase $words[1] in");
    EACH_COMMAND (c) {
        printf("%s) _arguments --help '*:file:_files'", c->name);
        EACH_GROUP (g, c)
            EACH_OPTION (o, g) {
                bool choices = o->value && strchr(o->value, '|');
                printf(" '*%s%s", o->name, !o->value ? "" : choices ? ":choice:(" : ":value:_files");
                if (choices) print_choices(o->value);
                fputs(choices ? ")'" : "'", stdout);
            }
        puts(" ;;");
    }
    puts("esac");
}

static enum { AS_TEXT, AS_MAN, AS_BASH, AS_ZSH } format;

// clang-format off
static const option_group help_options = {"The form", (const option[]){
    {"--format", "text|man|bash|zsh", "Print all the commands as a man page, or as a shell's completion.",
     parse_choice, &format},
    {0}}};
// clang-format on

static void run(char **operands, int count) {
    if (count && format != AS_TEXT) usage_error("--format covers all the commands, so it takes none");
    switch (format) {
    case AS_TEXT: count ? print_help(find_command(operands[0])) : print_overview(stdout); break;
    case AS_MAN: print_man(); break;
    case AS_BASH: print_bash(); break;
    case AS_ZSH: print_zsh(); break;
    }
}

const command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .summary = "Describe a command and its options",
    .most_operands = 1,
    .groups = {&help_options},
    .run = run,
};
