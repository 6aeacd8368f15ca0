/* What is found in fields, however they are spelled. */
#include <string.h>

#include "render/scene.h"
#include "shortcut/shortcut.h"
#include "support/test.h"

static shortcuts find(arena *a, const char *source) {
    zs_scene *scene = MUST(zs_scene_load(&(zs_scene_params){.source = source}, &error));
    ir_module *m = ir_module_new(a);
    front_symbols symbols = front_read(m, scene->unit);
    ir_func *field = NULL;
    ir_func_list around = {0};
    for (size_t i = 0; i < symbols.functions.count; i++) {
        const front_function *f = &symbols.functions.items[i];
        if (strcmp(f->name, "scene") == 0) field = f->func;
        if (strcmp(f->name, "other") == 0) PUSH(a, around, f->func);
    }
    shortcuts found = shortcuts_find(m, field, symbols.initialiser, around);
    zs_scene_destroy(scene);
    return found;
}

ARENA_TEST(a_union_splits_into_planes_and_parts) {
    shortcuts found = find(a, "vec2 nearer(vec2 a, vec2 b) { return a.x < b.x ? a : b; }\n"
                              "float scene(vec3 p) {\n"
                              "    float d = min(length(p) - 1.0, dot(p, normalize(vec3(1, 1, 0))) + 2.0);\n"
                              "    if (p.y + iTime < d) d = p.y + iTime;\n"
                              "    return 0.5 * nearer(vec2(d, 0), vec2(length(p - 3.0) - 1.0, 1)).x;\n"
                              "}");
    assert_int_equal(found.plane_count, 2);
    assert_int_equal(found.part_count, 2);
    assert_null(found.survey);
}

ARENA_TEST(an_intersection_or_a_curved_floor_stays_whole) {
    shortcuts found = find(a, "float scene(vec3 p) { return max(min(length(p) - 1.0, p.y), p.x); }");
    assert_int_equal(found.plane_count, 0);
    assert_int_equal(found.part_count, 1);
    found = find(a, "float scene(vec3 p) { return min(p.y + p.x * p.z, 1e9); }");
    assert_int_equal(found.plane_count, 0);
    assert_int_equal(found.part_count, 1);
}

/* If it had no value, rays would take it for NaN, and creep through it. */
ARENA_TEST(the_empty_part_of_a_field_of_planes_is_far) {
    ir_func *distance = find(a, "float scene(vec3 p) { return p.y; }").distance;
    const ir_inst *part = distance->body->first;
    while (part->op != IR_SELECT) part = part->next;
    assert_true(part->args[1]->def->bits.f > 1e9F && part->args[1]->def->bits.f < 0.5F * SHORTCUT_NOTHING);
}

static shortcuts find_in_loop(arena *a, const char *step) {
    return find(a, arena_printf(a,
                                "float scene(vec3 p) {\n"
                                "    float d = 1e3;\n"
                                "    for (int i = 0; i < 100; i++) {\n"
                                "        float e = length(p - sin(vec3(1, 2, 3) * float(i) + iTime)) - 0.1;\n"
                                "        %s\n"
                                "    }\n"
                                "    return d;\n"
                                "}",
                                step));
}

ARENA_TEST(a_loop_is_a_union_by_what_it_does) {
    static const char *const unions[] = {
        "d = min(d, e);",
        "d = e < d ? e : d;",
        "if (d > e) d = e;",
        "if (i != 7) d = min(d, e);",
        "if (i % 3 == 0) continue; d = min(d, length(sin(p * e)) + length(cos(p * e)));",
        "float h = max(0.2 - abs(d - e), 0.0); d = min(d, e) - h * h / 0.8;",
        "float h = clamp(0.5 + 2.5 * (e - d), 0.0, 1.0); d = mix(e, d, h) - 0.2 * h * (1.0 - h);",
    };
    static const char *const others[] = {"d += e;",
                                         "d = min(d, e) - 0.001;",
                                         "d = abs(d - e);",
                                         "if (e + 100.0 < d) d = e;",
                                         "d = min(0.99 * d, e);",
                                         "d = i < 90 ? min(d, e) : max(d, -e);",
                                         "d = iTime > 2.0 ? d + e : min(d, e);"};
    for (size_t i = 0; i < COUNT_OF(unions); i++) assert_non_null(find_in_loop(a, unions[i]).survey);
    for (size_t i = 0; i < COUNT_OF(others); i++) assert_null(find_in_loop(a, others[i]).survey);
}

ARENA_TEST(a_curve_may_carry_its_last_point) {
    assert_non_null(find(a, "#include <zeroset.glsl>\n"
                            "float scene(vec3 p) {\n"
                            "    float d = 1e3;\n"
                            "    vec3 last = vec3(1, iTime, 0);\n"
                            "    for (int i = 0; i < 100; i++) {\n"
                            "        vec3 next = last + 0.1 * sin(last.yzx);\n"
                            "        d = min(d, sdCapsule(p, last, next, 0.05));\n"
                            "        last = next;\n"
                            "    }\n"
                            "    return d;\n"
                            "}")
                        .survey);
}

ARENA_TEST(a_plane_that_a_loop_starts_from_is_found_unless_it_blends) {
    const char *loop = "float scene(vec3 p) {\n"
                       "    float d = p.y;\n"
                       "    for (int i = 0; i < 100; i++) { float e = length(p - float(i)); d = min(d, e)%s; }\n"
                       "    return d;\n"
                       "}";
    assert_int_equal(find(a, arena_printf(a, loop, "")).plane_count, 1);
    assert_int_equal(find(a, arena_printf(a, loop, " - pow(max(1.0 - abs(d - e), 0.0), 2.0) / 4.0")).plane_count, 0);
    assert_int_equal(find(a, arena_printf(a, loop, " - 0.25 * max(1e-5 - abs(d - e), 0.0)")).plane_count, 0);
}

ARENA_TEST(trips_are_skipped_only_if_all_that_they_carry_follows_the_distance) {
    const char *loop = "float scene(vec3 p) {\n"
                       "    float d = 1e3, tint = 0.0;\n"
                       "    for (int i = 0; i < 100; i++) {\n"
                       "        float e = length(p - float(i)) - 0.1;\n"
                       "        if (%s) tint = float(i);\n"
                       "        d = min(d, e);\n"
                       "    }\n"
                       "    return d - 0.01 * tint;\n"
                       "}";
    assert_non_null(find(a, arena_printf(a, loop, "e < d")).survey);
    assert_null(find(a, arena_printf(a, loop, "e < 0.01")).survey);
    assert_null(find(a, arena_printf(a, loop, "p.y > 5.0 + float(i)")).survey);
}

static shortcuts find_painted(arena *a, const char *loops, const char *step) {
    return find(a,
                arena_printf(a,
                             "#include <zeroset.glsl>\n"
                             "Surface scene(vec3 p) {\n"
                             "    Surface all = paint(p.y, matte(vec3(0.5)));\n"
                             "    %s {\n"
                             "        Surface one = paint(distance(p, vec3(i, j, 1)) - 0.1, plastic(hash3(i + j)));\n"
                             "        %s\n"
                             "    }\n"
                             "    return all;\n"
                             "}",
                             loops, step));
}

ARENA_TEST(a_loop_of_painted_shapes_is_a_union_that_its_floor_joins_after) {
    const char *loop = "int j = 0; for (int i = 0; i < 100; i++)";
    shortcuts found = find_painted(a, loop, "all = opUnion(all, one);");
    assert_non_null(found.survey);
    assert_non_null(found.whole);
    assert_int_equal(found.plane_count, 1);
    assert_non_null(find_painted(a, loop, "all = opSmoothUnion(all, one, 0.2);").survey);

    /* This colour counts the shapes that were nearer than the floor. */
    found = find_painted(
        a, loop, "if (one.distance < all.distance) all = paint(one.distance, matte(all.material.color + 0.1));");
    assert_non_null(found.survey);
    assert_int_equal(found.plane_count, 0);
}

ARENA_TEST(a_nest_is_a_union_if_the_outer_loop_only_counts) {
    const char *grid = "for (int i = 0; i < 30; i++) for (float j = 0.0; j < 9.0; j += 0.3)",
               *step = "all = opUnion(all, one);";
    assert_non_null(find_painted(a, grid, step).survey);
    assert_null(find_painted(a, "for (int i = 0; i < 30; i++) for (int j = 0; j < i; j++)", step).survey);
    assert_null(find_painted(a, "for (int i = 0; i < 30; i++, all.distance -= 0.01) for (int j = 0; j < 30; j++)", step)
                    .survey);
}

ARENA_TEST(a_halo_comes_from_the_parts_that_glow) {
    const char *scene = "#include <zeroset.glsl>\n"
                        "Surface scene(vec3 p) {\n"
                        "    Surface dull = paint(min(p.y, length(p - 3.0) - 1.0), matte(vec3(1)));\n"
                        "    return opUnion(dull, paint(length(p) - 1.0, glowing(matte(vec3(1)), vec3(1), %s)));\n"
                        "}";
    assert_int_equal(find(a, arena_printf(a, scene, "0.1")).glowing_parts, 2 << SHORTCUT_FIRST_PART);
    assert_int_equal(find(a, arena_printf(a, scene, "0.0")).glowing_parts, 0);
}

ARENA_TEST(a_field_that_shares_a_global_is_left_alone) {
    shortcuts found = find(a, "float last;\n"
                              "float scene(vec3 p) { last = p.x; return min(length(p) - 1.0, p.y); }\n"
                              "float other() { return last; }");
    assert_int_equal(found.plane_count, 0);
    assert_null(found.beyond);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_union_splits_into_planes_and_parts),
        cmocka_unit_test(an_intersection_or_a_curved_floor_stays_whole),
        cmocka_unit_test(the_empty_part_of_a_field_of_planes_is_far),
        cmocka_unit_test(a_loop_is_a_union_by_what_it_does),
        cmocka_unit_test(a_curve_may_carry_its_last_point),
        cmocka_unit_test(a_plane_that_a_loop_starts_from_is_found_unless_it_blends),
        cmocka_unit_test(trips_are_skipped_only_if_all_that_they_carry_follows_the_distance),
        cmocka_unit_test(a_loop_of_painted_shapes_is_a_union_that_its_floor_joins_after),
        cmocka_unit_test(a_nest_is_a_union_if_the_outer_loop_only_counts),
        cmocka_unit_test(a_halo_comes_from_the_parts_that_glow),
        cmocka_unit_test(a_field_that_shares_a_global_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
