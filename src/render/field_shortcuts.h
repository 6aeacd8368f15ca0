/* The host's side of a field's shortcuts (shortcut/shortcut.h): linking them, and surveying for each frame. */
#ifndef RENDER_FIELD_SHORTCUTS_H
#define RENDER_FIELD_SHORTCUTS_H

#include "render/field_survey.h"
#include "shortcut/shortcut.h"

/* field_shortcuts.c: compiles in what glsl/render/parts.glsl needs to know. */
void field_fix_shortcuts(program *p, const shortcuts *found);

/* Finds the shortcuts of a program from field_program_new(), and links them. */
shortcuts field_link_shortcuts(arena *a, program *p);

/* Adds the kernels that survey them to the survey's program, which has been linked to the same. */
void field_add_shortcuts(arena *a, field_survey *s, const shortcuts *found);

/* field_find_slope(), and with it the frame's cells and boxes if the survey has any. */
bool field_survey_frame(field_survey *s, const zs_frame *frame, const field_framing *framing, field_slope *slope,
                        zs_error *error);

/* Gives a program what that found. A NULL `framing` takes the cells back, as a survey of another moment needs. */
void field_use_shortcuts(const field_survey *s, program *p, const field_framing *framing);

/* field_cells.c: the cells of glsl/render/cells.glsl. */
typedef struct field_cells field_cells;
field_cells *field_cells_new(arena *a, field_survey *s, const shortcuts *found);
bool field_survey_cells(field_cells *c, const zs_frame *frame, const field_framing *framing, zs_error *error);
void field_use_cells(const field_cells *c, program *p, const field_framing *framing);

/* field_boxes.c: the box around each part. */
typedef struct field_boxes field_boxes;
field_boxes *field_boxes_new(arena *a, field_survey *s, const shortcuts *found);

/* Comes straight after field_find_slope(), whose probes show where the parts are. */
bool field_survey_boxes(field_boxes *b, const zs_frame *frame, const field_framing *framing, const field_slope *slope,
                        zs_error *error);
void field_use_boxes(const field_boxes *b, program *p);

#endif
