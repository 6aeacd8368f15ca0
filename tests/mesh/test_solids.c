/* Meshes have the volumes, pieces and corners that geometry gives their shapes. */
#include <math.h>

#include "mesh/check.h"

#define COARSE .resolution = 32, .colorless = true
#define BALL_VOLUME (4 * M_PI / 3)

ARENA_TEST(a_tilted_box_keeps_its_edges_and_corners_on_both_devices) {
    for (zs_device_kind kind = ZS_DEVICE_CPU; kind <= ZS_DEVICE_GPU; kind++) {
        const zs_mesh *mesh = MUST(try_meshing(a, FIELD("box(turn(p - 7.0), vec3(1, 0.5, 0.7))"),
                                               (zs_device_params){.kind = kind}, (zs_mesh_params){COARSE}, &error));
        check_mesh(a, mesh);
        assert_within(mesh->volume, 2.8, 1e-4);
        assert_within(mesh->high[0] - mesh->low[0], 2 * (0.8 + 0.576 * 0.5 + 0.168 * 0.7), 1e-3);
        assert_within(mesh->cell, (mesh->high[0] - mesh->low[0]) / 32, 0.01);
    }
}

ARENA_TEST(pieces_cavities_and_handles_are_those_of_the_shape) {
    const zs_mesh *mesh =
        checked_mesh(a, FIELD("min(abs(length(p) - 0.75) - 0.25, length(vec2(length(p.xz) - 2.0, p.y)) - 0.4)"),
                     (zs_mesh_params){.cell = 0.08F, .colorless = true});
    assert_int_equal(mesh->pieces, 2);
    assert_int_equal(mesh->cavities, 1);
    assert_int_equal(handles_of(mesh), 1);
    assert_within(mesh->volume, BALL_VOLUME * (1 - 0.125) + 2 * M_PI * M_PI * 2 * 0.16, 0.005);
    assert_within(mesh->area, 4 * M_PI * (1 + 0.25) + 4 * M_PI * M_PI * 2 * 0.4, 0.005);
}

/* The grid falls differently on each of the 125. */
ARENA_TEST(drilled_balls_get_no_specks_or_pinholes_wherever_the_grid_falls) {
    const zs_mesh *mesh =
        checked_mesh(a, FIELD("max(length(fract(p) - 0.5) - 0.4, 0.2 - length(turn(fract(p) - 0.5).xz))"),
                     (zs_mesh_params){.bounds = (float[]){0, 0, 0, 5, 5, 5}, .cell = 0.0713F, .colorless = true});
    assert_int_equal(mesh->pieces, 125);
    assert_int_equal(handles_of(mesh), 125);
    assert_int_equal(mesh->specks, 0);
}

ARENA_TEST(bounds_cut_an_endless_field_that_is_steeper_than_a_distance) {
    const zs_mesh *mesh = checked_mesh(a, FIELD("20.0 * (length(mod(p + 2.0, 4.0) - 2.0) - 1.0)"),
                                       (zs_mesh_params){.bounds = (float[]){0, 0, -2, 4, 2, 2}, .cell = 0.05F});
    assert_int_equal(mesh->pieces, 2);
    assert_within(mesh->volume, BALL_VOLUME / 2, 0.003);
    assert_true(mesh->low[0] >= -1e-5F && mesh->low[1] >= -1e-5F && mesh->high[0] <= 4.00001F);
}

ARENA_TEST(a_field_that_is_zero_inside_is_solid) {
    const zs_mesh *mesh = checked_mesh(a, FIELD("length(max(abs(turn(p)) - 1.0, 0.0))"), (zs_mesh_params){COARSE});
    assert_within(mesh->volume, 8, 1e-4);
}

ARENA_TEST(walls_far_thinner_than_a_cell_stay_sealed_around_curves_and_corners) {
    const zs_mesh *mesh = checked_mesh(a, FIELD("min(abs(length(p) - 0.8) - 0.002, abs(box(p, vec3(1))) - 0.005)"),
                                       (zs_mesh_params){COARSE});
    assert_int_equal(mesh->pieces, 2);
    assert_int_equal(mesh->cavities, 2);
    assert_false(mesh->incomplete);
    assert_int_equal(handles_of(mesh), 0);
    assert_within(mesh->volume, 4 * M_PI * 0.64 * 0.004 + 24 * 0.01, 0.005);
}

/* Each of the 27 is tilted in its own way. The walls are from 1/50 of a cell thick to 4/5. */
ARENA_TEST(thin_walls_stay_sealed_at_slanted_corners) {
    const char *hollow = "uniform float w = 0.0;\n"
                         "float scene(vec3 p) {\n"
                         "    vec4 u = normalize(sin(dot(floor(p), vec3(1, 3, 9)) * vec4(1.1, 2.3, 3.7, 5.3) + 1.0));\n"
                         "    p = fract(p) - 0.5;\n"
                         "    vec3 q = abs(p + 2.0 * cross(u.xyz, cross(u.xyz, p) + u.w * p)) - 0.25;\n"
                         "    return abs(length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0)) - 0.5 * w;\n"
                         "}\n";
    static const double walls[] = {0.02, 0.1, 0.4, 0.8};
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        zs_mesh_params params = {.bounds = (float[]){0, 0, 0, 3, 3, 3}, .cell = 0.06F, .colorless = true};
        params.frame = (zs_frame){.settings = &(zs_setting){"w", 1, {0.06 * walls[i]}}, .setting_count = 1};
        const zs_mesh *mesh = checked_mesh(a, hollow, params);
        assert_int_equal(mesh->pieces, 27);
        assert_int_equal(mesh->cavities, 27);
    }
}

ARENA_TEST(a_thin_gap_parts_a_solid_and_a_thin_fin_joins_one) {
    const zs_mesh *parted =
        checked_mesh(a, FIELD("max(box(p, vec3(1)), 0.002 - abs(turn(p).x))"), (zs_mesh_params){COARSE});
    assert_int_equal(parted->pieces, 2);
    assert_within(8 - parted->volume, 0.004 * 2 * 2.5, 0.02);

    const zs_mesh *finned =
        checked_mesh(a, FIELD("min(box(p, vec3(0.5)), box(p, vec3(1, 0.003, 1)))"), (zs_mesh_params){COARSE});
    assert_int_equal(finned->pieces, 1);
    assert_int_equal(handles_of(finned), 0);
    assert_within(finned->volume - 1, 3 * 0.006, 0.1);
}

ARENA_TEST(solids_that_just_touch_have_no_gap_between_them) {
    const zs_mesh *mesh = checked_mesh(a, FIELD("box(vec3(abs(p.x) - 1.0, p.yz), vec3(1))"), (zs_mesh_params){COARSE});
    assert_int_equal(mesh->pieces, 1);
    assert_false(mesh->incomplete);
    assert_within(mesh->area, 40, 1e-3);
}

ARENA_TEST(a_surface_with_no_inside_is_reported_and_takes_a_thickness) {
    const char *shape = FIELD("min(length(p) - 0.5, abs(length(p) - 1.0))");
    assert_true(checked_mesh(a, shape, (zs_mesh_params){COARSE})->incomplete);
    const zs_mesh *walls = checked_mesh(a, shape, (zs_mesh_params){COARSE, .thickness = 0.02F});
    assert_false(walls->incomplete);
    assert_within(walls->volume, 4 * M_PI * (1 + 0.25) * 0.02, 0.01);
}

ARENA_TEST(a_wire_that_slips_through_the_grid_is_reported) {
    const char *pinned = FIELD("min(length(p) - 0.5, box(p, vec3(1, 0.001, 0.001)))");
    assert_true(checked_mesh(a, pinned, (zs_mesh_params){COARSE})->incomplete);
}

/* The negative side is all of the clipping ball but this cone and its reflection. */
ARENA_TEST(the_solid_side_of_an_equation_is_not_one_that_buries_it) {
    const zs_mesh *mesh =
        checked_mesh(a, EQUATION("p.y * p.y - 3.0 * dot(p.xz, p.xz)"), (zs_mesh_params){.resolution = 64});
    assert_within(mesh->volume, 8 * BALL_VOLUME * (1 - sqrt(0.75)), 0.01);
}

/* The zeros are the planes x = 0.5, twice over, and x = -0.5. The pole between them is no surface. */
ARENA_TEST(an_equations_wall_is_as_thick_at_a_double_root_and_absent_at_a_pole) {
    const zs_mesh *mesh =
        checked_mesh(a, EQUATION("(p.x - 0.5) * (p.x - 0.5) * (p.x + 0.5) / p.x"),
                     (zs_mesh_params){COARSE, .bounds = (float[]){-1, -1, -1, 1, 1, 1}, .thickness = 0.02F});
    assert_int_equal(mesh->pieces, 2);
    assert_within(mesh->volume, 2 * 4 * 0.02, 0.05);
}

ARENA_TEST(noise_and_nan_give_a_manifold_that_simplifying_keeps_and_threads_do_not_change) {
    const char *rough = FIELD("length(p) - 1.0 + 0.2 * sin(97.0 * p.x * p.y) * sin(61.0 * p.z) * sqrt(p.y + 0.8)");
    zs_mesh_params params = {.resolution = 20, .bounds = (float[]){-1, -1, -1, 1, 1, 1}, .simplify = 0.5F};
    const zs_mesh *meshes[2];
    for (int i = 0; i < 2; i++) {
        params.threads = 1 + 2 * i;
        meshes[i] = MUST(try_meshing(a, rough, (zs_device_params){.threads = params.threads}, params, &error));
    }
    check_mesh(a, meshes[0]);
    assert_int_equal(meshes[0]->triangle_count, meshes[1]->triangle_count);
    assert_memory_equal(meshes[0]->indices, meshes[1]->indices, 12 * meshes[0]->triangle_count);
    assert_memory_equal(meshes[0]->vertices, meshes[1]->vertices, sizeof(zs_vertex) * meshes[0]->vertex_count);
}

ARENA_TEST(simplifying_keeps_the_share_asked_for_and_the_shape) {
    const char *drilled = FIELD("max(length(p) - 1.0, 0.6 - length(p.xz))");
    const zs_mesh *full = checked_mesh(a, drilled, (zs_mesh_params){COARSE});
    const zs_mesh *simple = checked_mesh(a, drilled, (zs_mesh_params){COARSE, .simplify = 0.25F});
    assert_within((double)simple->triangle_count, 0.25 * (double)full->triangle_count, 0.1);
    assert_int_equal(handles_of(simple), 1);
    assert_within(simple->volume, BALL_VOLUME * 0.8 * 0.8 * 0.8, 0.01);
}

ARENA_TEST(simplifying_keeps_the_sides_of_a_thin_wall_apart) {
    const zs_mesh *mesh =
        checked_mesh(a, FIELD("abs(length(p) - 1.0) - 0.004"), (zs_mesh_params){COARSE, .simplify = 0.01F});
    assert_true(mesh->triangle_count < 10000);
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * mesh->triangle_count; t += 3) {
        double middle[3] = {0};
        for (int i = 0; i < 9; i++) middle[i % 3] += mesh->vertices[t[i / 3]].position[i % 3] / 3;
        const zs_vertex *v = &mesh->vertices[*t];
        bool outer = hypotf(hypotf(v->position[0], v->position[1]), v->position[2]) > 1;
        assert_true(!outer || hypot(hypot(middle[0], middle[1]), middle[2]) > 0.996);
    }
}

static bool stop_midway(void *user, double done) {
    double *last = user;
    assert_true(done >= *last && done <= 1);
    *last = done;
    return done < 0.5;
}

ARENA_TEST(progress_only_rises_and_can_cancel) {
    double last = 0;
    zs_error error;
    zs_mesh_params params = {COARSE, .frame = {.progress = stop_midway, .user = &last}};
    assert_null(try_meshing(a, FIELD("length(p) - 1.0"), (zs_device_params){0}, params, &error));
    assert_int_equal(error.code, ZS_ERROR_CANCELLED);
    assert_true(last >= 0.5);
}

ARENA_TEST(unsound_parameters_are_refused) {
    const zs_mesh_params cases[] = {
        {.resolution = 1},
        {.resolution = 1 << 20},
        {.cell = NAN},
        {.thickness = -1},
        {.resolution = 8, .cell = 0.1F},
        {.simplify = 2},
        {.threads = -1},
        {.bounds = (float[]){0, 0, 0, 1, 0, 1}},
        {.bounds = (float[]){0, 0, 0, 1, 1, INFINITY}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        zs_error error;
        assert_null(try_meshing(a, FIELD("length(p) - 1.0"), (zs_device_params){0}, cases[i], &error));
        assert_int_equal(error.code, ZS_ERROR_USAGE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tilted_box_keeps_its_edges_and_corners_on_both_devices),
        cmocka_unit_test(pieces_cavities_and_handles_are_those_of_the_shape),
        cmocka_unit_test(drilled_balls_get_no_specks_or_pinholes_wherever_the_grid_falls),
        cmocka_unit_test(bounds_cut_an_endless_field_that_is_steeper_than_a_distance),
        cmocka_unit_test(a_field_that_is_zero_inside_is_solid),
        cmocka_unit_test(walls_far_thinner_than_a_cell_stay_sealed_around_curves_and_corners),
        cmocka_unit_test(thin_walls_stay_sealed_at_slanted_corners),
        cmocka_unit_test(a_thin_gap_parts_a_solid_and_a_thin_fin_joins_one),
        cmocka_unit_test(solids_that_just_touch_have_no_gap_between_them),
        cmocka_unit_test(a_surface_with_no_inside_is_reported_and_takes_a_thickness),
        cmocka_unit_test(a_wire_that_slips_through_the_grid_is_reported),
        cmocka_unit_test(the_solid_side_of_an_equation_is_not_one_that_buries_it),
        cmocka_unit_test(an_equations_wall_is_as_thick_at_a_double_root_and_absent_at_a_pole),
        cmocka_unit_test(noise_and_nan_give_a_manifold_that_simplifying_keeps_and_threads_do_not_change),
        cmocka_unit_test(simplifying_keeps_the_share_asked_for_and_the_shape),
        cmocka_unit_test(simplifying_keeps_the_sides_of_a_thin_wall_apart),
        cmocka_unit_test(progress_only_rises_and_can_cancel),
        cmocka_unit_test(unsound_parameters_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
