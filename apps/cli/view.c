/* zeroset view: the command's options, which `zeroset` checks and the viewer then reads. */
#include "cli.h"

bool view_paused;

// clang-format off
static const option_group view_options = {"The window", (const option[]){
    {"--paused", NULL, "Start with the time standing still.", parse_switch, &view_paused},
    {0}}};
// clang-format on

const command view_command = {
    .name = "view",
    .operands = "FILE",
    .summary = "Play with a scene in a window that reloads it on save",
    .details = "Drag to orbit, right-drag to pan, scroll to zoom, and fly with W, A, S, D, Q and E. The camera and the "
               "sliders are kept for the next time, and Ctrl+C copies them as options for 'render'.",
    .examples = "zeroset view ball.glsl\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .groups = {&view_options, &picture_options, &camera_options, &look_options, &source_options, &input_options,
               &device_options},
    .run = run_view,
};
