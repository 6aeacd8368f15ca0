/* Surveys the cells of glsl/render/cells.glsl, a level at a time. If they run out of room, it starts again with more,
 * so that the cells never depend on which threads came first. */
#include "render/field_shortcuts.h"

enum {
    NESTED_BLOCKS = 18, /* ZS_NESTED_BLOCKS */
    BLOCK_WORDS = 5,    /* ZS_BLOCK_WORDS */
    BLOCK_SIDE = 8,
    SPECIAL_LISTS = 2,
    FIRST_BLOCKS = 1 << 12,
    FIRST_LIST_WORDS = 1 << 21,
    MOST_WORDS = 1 << 24, /* in either buffer: a frame that needs more gets coarser cells */
};

/* Values of zsFinestCell. */
static const float FINEST_CELL = 0.005F, COARSEST_CELL = 2;

struct field_cells {
    field_survey *survey;
    uint32_t kernel, record_words;
    size_t most_blocks, most_list_words;
    scratch *cell_scratch, *list_scratch, *block_scratch;
    device_buffer *cells, *lists, *blocks;
    bool ready;
};

field_cells *field_cells_new(arena *a, field_survey *s, const shortcuts *found) {
    field_cells *c = NEW(a, field_cells);
    *c = (field_cells){.survey = s,
                       .kernel = program_add_kernel(s->program, "zsSurveyCells"),
                       .record_words = 1 + found->cell_words,
                       .most_blocks = FIRST_BLOCKS,
                       .most_list_words = FIRST_LIST_WORDS,
                       .cell_scratch = scratch_new(a, s->device),
                       .list_scratch = scratch_new(a, s->device),
                       .block_scratch = scratch_new(a, s->device)};
    return c;
}

void field_use_cells(const field_cells *c, program *p, const field_framing *framing) {
    float centre[4] = {0};
    for (int i = 0; framing && c->ready && i < 4; i++) centre[i] = i < 3 ? framing->target.at[i] : framing->radius;
    program_set(p, "zsCellCentre", centre, 4);
    program_bind(p, SHORTCUT_CELLS, c->cells);
    program_bind(p, SHORTCUT_LISTS, c->lists);
}

static size_t cell_words(const field_cells *c, size_t blocks) {
    return 1 + blocks * BLOCK_SIDE * BLOCK_SIDE * c->record_words;
}

static bool reserve(field_cells *c, zs_error *error) {
    return (c->cells = scratch_reserve(c->cell_scratch, cell_words(c, c->most_blocks), error)) &&
           (c->lists = scratch_reserve(c->list_scratch, c->most_list_words, error)) &&
           (c->blocks = scratch_reserve(c->block_scratch, 1 + c->most_blocks * BLOCK_WORDS, error));
}

/* Goes on while the blocks and the words of lists that it counts have room. */
static bool survey_levels(field_cells *c, const zs_frame *frame, uint32_t *blocks, uint32_t *list_words,
                          zs_error *error) {
    field_survey *s = c->survey;
    const device_ops *ops = s->device->ops;
    *blocks = NESTED_BLOCKS;
    *list_words = SPECIAL_LISTS;
    program_bind(s->program, "zsBlocks", c->blocks);
    if (!ops->write(s->device, c->blocks, 0, 1, blocks, error) ||
        !ops->write(s->device, c->lists, 0, 1, list_words, error))
        return false;
    for (uint32_t first = 0; first < *blocks && *blocks <= c->most_blocks && *list_words <= c->most_list_words;) {
        program_set_int(s->program, "zsFirstBlock", (int32_t)first);
        zs_rect range = {0, 0, BLOCK_SIDE, BLOCK_SIDE * (int)(*blocks - first)};
        first = *blocks;
        if (!field_survey_run(s, frame, c->kernel, range, error) ||
            !ops->read(s->device, c->blocks, 0, 1, blocks, error) ||
            !ops->read(s->device, c->lists, 0, 1, list_words, error))
            return false;
    }
    return true;
}

bool field_survey_cells(field_cells *c, const zs_frame *frame, const field_framing *framing, zs_error *error) {
    field_survey_aim(c->survey, frame, framing, &FIELD_TRUE_SLOPE);
    for (float finest = FINEST_CELL; finest < COARSEST_CELL;) {
        uint32_t blocks, list_words;
        if (!reserve(c, error)) return false;
        c->ready = true;
        field_use_cells(c, c->survey->program, framing);
        program_set_float(c->survey->program, "zsFinestCell", finest);
        if (!survey_levels(c, frame, &blocks, &list_words, error)) return false;
        if (cell_words(c, blocks) > MOST_WORDS || list_words > MOST_WORDS) {
            finest *= 4;
            continue;
        }
        if (blocks <= c->most_blocks && list_words <= c->most_list_words) return true;
        while (c->most_blocks < blocks) c->most_blocks *= 2;
        while (c->most_list_words < list_words) c->most_list_words *= 2;
    }
    c->ready = false;
    field_use_cells(c, c->survey->program, NULL);
    return true;
}
