/* Links what the compiler finds in a field to the stubs of glsl/render/parts.glsl and cells.glsl, and surveys
 * what those need. */
#include "render/field_shortcuts.h"

#include <string.h>

#include "render/field.h"

void field_fix_shortcuts(program *p, const shortcuts *found) {
    program_fix_int(p, "zsScenePlanes", (int32_t)found->plane_count);
    program_fix_int(p, "zsPartCount", (int32_t)found->part_count);
    program_fix_int(p, "zsCelledParts", (int32_t)found->celled_parts);
    program_fix_int(p, "zsGlowingParts", found->distance ? (int32_t)found->glowing_parts : -1);
    program_fix_int(p, "zsCellWords", (int32_t)found->cell_words);
}

shortcuts field_link_shortcuts(arena *a, program *p) {
    const front_symbols *own = program_own_symbols(p);
    ir_func_list around = {0};
    ir_func *field = NULL;
    for (size_t i = 0; i < own->functions.count; i++) {
        const front_function *f = &own->functions.items[i];
        PUSH(a, around, f->func);
        if (strcmp(f->name, "zsSceneDistance") == 0 && ir_is_op(f->func->body->yields[0], IR_CALL))
            field = f->func->body->yields[0]->def->callee;
    }
    if (!field) return (shortcuts){0};

    shortcuts found = shortcuts_find(program_module(p), field, program_user_symbols(p)->initialiser, around);
    field_fix_shortcuts(p, &found);
    if (found.distance) program_link(p, "zsPartsDistance", found.distance);
    if (found.beyond) program_link(p, "zsPartsBeyond", found.beyond);
    if (found.whole && found.whole->body->yield_count > 1) program_link(p, "zsPartsSurface", found.whole);
    if (found.plane) program_link(p, "zsScenePlane", found.plane);
    if (found.survey) program_link(p, "zsSurveyCell", found.survey);
    return found;
}

void field_add_shortcuts(arena *a, field_survey *s, const shortcuts *found) {
    if (found->survey) s->cells = field_cells_new(a, s, found);
    if (found->part_count) s->boxes = field_boxes_new(a, s, found);
}

bool field_survey_frame(field_survey *s, const zs_frame *frame, const field_framing *framing, field_slope *slope,
                        zs_error *error) {
    return (!s->cells || field_survey_cells(s->cells, frame, framing, error)) &&
           field_find_slope(s, frame, framing, slope, error) &&
           (!s->boxes || field_survey_boxes(s->boxes, frame, framing, slope, error));
}

void field_use_shortcuts(const field_survey *s, program *p, const field_framing *framing) {
    if (s->cells) field_use_cells(s->cells, p, framing);
    if (s->boxes) field_use_boxes(s->boxes, p);
}
