/* The command line's parts. A command is one file that defines a `command`, and one line in main.c. Its options are
 * tables, from which come the parser, --help, the man page and shell completion. */
#ifndef CLI_H
#define CLI_H

#include <zeroset.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

enum { EXIT_USAGE = 2 };

typedef struct option option;
struct option {
    const char *name;  /* "--size" or "-o" */
    const char *value; /* "WxH", "FILE", "DIR", or choices as "auto|cpu|gpu". NULL for a switch. */
    const char *help;
    /* Reads `text` into `target`, or calls bad_value(). */
    void (*parse)(const option *self, const char *text);
    void *target;
    double min, max;   /* of numbers */
    const char *alias; /* another spelling of the name */
};

typedef struct option_group {
    const char *title;
    const option *options; /* an option with no name ends them */
    bool needs_geometry;   /* none of them applies to a mainImage shader */
} option_group;

typedef struct command {
    const char *name, *operands, *summary;
    const char *details;  /* a paragraph */
    const char *examples; /* lines */
    int fewest_operands, most_operands;
    const option_group *groups[10]; /* NULL ends them */
    void (*run)(char **operands, int count);
} command;

#define EACH_COMMAND(c) for (const command *const *at_ = commands, *(c); ((c) = *at_); at_++)
#define EACH_GROUP(g, c) for (const option_group *const *in_ = (c)->groups, *(g); ((g) = *in_); in_++)
#define EACH_OPTION(o, g) for (const option *(o) = (g)->options; (o)->name; (o)++)

/* main.c */
extern const command *const commands[]; /* NULL ends them */
const command *find_command(const char *name);

/* options.c: parsing, and the ways to fail. */
int parse_options(const command *c, char **words, int count); /* moves the operands to the front, and counts them */
bool option_given(const char *name);
const option *geometry_option_given(void); /* the first from a group that needs geometry, or NULL */
_Noreturn void usage_error(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void failure(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void fail(const zs_error *error);
_Noreturn void bad_value(const option *o, const char *text, const char *expected);

/* " (did you mean 'NAME'?)", or "". It lasts until the next call. */
const char *suggestion(const char *typed, const char *const *names, size_t count);

/* values.c: parsers for an option's `parse`, with the type of its `target`. */
void parse_switch(const option *o, const char *text); /* bool */
void parse_text(const option *o, const char *text);   /* const char * */
void parse_int(const option *o, const char *text);    /* int, from min to max */
void parse_float(const option *o, const char *text);  /* float, from min to max */
void parse_double(const option *o, const char *text); /* double, from min to max */
void parse_choice(const option *o, const char *text); /* an enum: the place among the choices of `value` */
void parse_point(const option *o, const char *text);  /* float[3] */
void parse_frames(const option *o, const char *text); /* zs_range */
void parse_list(const option *o, const char *text);   /* text_list: every use of the option adds one */

typedef struct text_list {
    const char **items;
    size_t count;
} text_list;

/* Finite numbers with `separator` between them. Returns how many, or 0 if the text is anything else. */
int read_numbers(const char *text, char separator, double *numbers, int most);
int read_whole_numbers(const char *text, char separator, int *numbers, int most);

/* "#f80", "#ff8800" or a colour's name, as sRGB components from 0 to 1. */
bool read_color(const char *text, double rgb[3]);

int choice_place(const option *o, const char *text, const char *choices);

/* request.c: the options that several commands share, and what they ask for. */
extern const option_group source_options, input_options, picture_options, camera_options, look_options, device_options;

extern struct request {
    zs_scene_params source;
    zs_device_params processor;
    zs_renderer_params renderer;
    zs_frame frame;
    text_list assignments; /* --set */
    zs_scene *scene;
    zs_device *device;
} request;

/* Parsers that fill in `request.renderer`. */
void parse_up(const option *o, const char *text);
void parse_clip(const option *o, const char *text);

/* Loads the scene, prints its notices, and checks the command's options against it. Both results last until exit. */
const zs_scene *request_scene(const char *path);
zs_device *request_device(void);

/* The two halves of request_scene(), for a program that loads the scene itself: before that, and after. */
void request_complete(const char *path);
void request_check(const zs_scene *scene);

/* settings.c: what NAME=VALUE says about one of the scene's parameters. */
bool read_setting(const zs_scene *scene, const char *assignment, zs_setting *setting, zs_error *error);

/* view.c has the command. The viewer runs it, and `zeroset` starts the viewer with the words that it was given. */
extern const command view_command;
extern bool view_paused;
void run_view(char **operands, int count);

/* progress.c: shows an output's notices and, on a terminal, its progress; and lets Ctrl-C cancel it. */
void watch_output(zs_output *output);
void end_watching(const char *if_interrupted); /* if a signal came, prints that (unless NULL) and dies by it */
double seconds_now(void);

/* paths.c: the file's name without its folder and extension, and then `suffix`. The caller frees it. */
char *name_of(const char *path, const char *suffix);

/* The zs_export_format or zs_mesh_format of a file's extension, or -1. Another command's is a usage error. */
int format_of(const char *path, const char *command_name);
void check_output(const zs_output *output); /* of `render` or `join` */

/* help.c */
extern const char tagline[];
void print_overview(FILE *to);
void print_help(const command *c);

#endif
