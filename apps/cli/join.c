/* zeroset join: parts that were rendered apart, to one output. */
#include <limits.h>

#include "cli.h"

static zs_output output;

// clang-format off
static const option_group join_options = {"The output", (const option[]){
    {"-o", "OUT", "A still, numbered stills, a film or -, as for 'render'.", parse_text, &output.path,
     .alias = "--output"},
    {"--frames", "FIRST:LAST[:STEP]", "Join only these. Default: all, from frame 0.", parse_frames, &output.frames},
    {"--quality", "N", "Of a JPEG, MP4 or WebM, from 1 to 100. Default: 90.", parse_int, &output.quality, 1, 100},
    {0}}};
// clang-format on

static void run(char **operands, int count) {
    if (!output.path) usage_error("'join' needs -o OUT");
    check_output(&output);
    zs_error error;
    watch_output(&output);
    bool ok = zs_join((const char *const *)operands, (size_t)count, &output, &error);
    end_watching(ok ? NULL : "interrupted");
    if (!ok) fail(&error);
}

const command join_command = {
    .name = "join",
    .operands = "PARTS...",
    .summary = "Assemble frames or regions that were rendered apart",
    .details = "PARTS are stills from 'render --frames' or 'render --region', in any order, or folders of them. Each "
               "records where it belongs and what it was made from, so a gap or a stale part is refused.",
    .examples = "zeroset join frames -o film.mp4\n"
                "zeroset join strips/*.png -o poster.png\n",
    .fewest_operands = 1,
    .most_operands = INT_MAX,
    .groups = {&join_options},
    .run = run,
};
