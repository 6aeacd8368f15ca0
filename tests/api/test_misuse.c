/* Wrong arguments to the C library are a usage error, never a crash, and leave its objects working. */
#include <limits.h>
#include <math.h>

#include "support/picture.h"
#include "support/shell.h"

#define REFUSED(...)                                                                                                   \
    do {                                                                                                               \
        zs_error error = {0};                                                                                          \
        check_refusal((__VA_ARGS__), &error, #__VA_ARGS__);                                                            \
    } while (0)

static void check_refusal(bool succeeded, const zs_error *error, const char *call) {
    if (succeeded || error->code != ZS_ERROR_USAGE || !error->message[0])
        fail_msg("%s gave status %d: %s", call, error->code, error->message);
}

static const char BALL[] = "uniform float r = 1.0; float scene(vec3 p) { return length(p) - r; }";
static const char *const NO_NAME[] = {NULL};
static const float NOT_NUMBERS[6] = {NAN, NAN, NAN, NAN, NAN, NAN};
static studio s;

static int open_studio(void **state __attribute__((unused))) {
    s = studio_open(&(picture_params){.source = BALL, .renderer = {.quick = true, .show = ZS_SHOW_NORMAL}});
    return 0;
}

static int close_studio(void **state __attribute__((unused))) {
    studio_close(&s);
    return 0;
}

#define LOAD(...) zs_scene_load(&(zs_scene_params){__VA_ARGS__}, &error)
#define OPEN(...) zs_device_open(&(zs_device_params){__VA_ARGS__}, &error)

TEST(scenes_and_devices) {
    REFUSED(zs_scene_load(NULL, &error));
    REFUSED(LOAD(0));
    REFUSED(LOAD(.source = BALL, .equation = "x"));
    REFUSED(LOAD(.source = BALL, .define_count = 1));
    REFUSED(LOAD(.source = BALL, .defines = NO_NAME, .define_count = 1));
    REFUSED(LOAD(.source = BALL, .include_dir_count = 1));
    REFUSED(LOAD(.source = BALL, .include_dirs = NO_NAME, .include_dir_count = 1));
    REFUSED(zs_scene_find_fields(NULL, NULL, NULL, &error));
    REFUSED(zs_scene_find_fields(s.scene, NULL, NULL, &error));

    REFUSED(OPEN(.kind = 7));
    REFUSED(OPEN(.kind = ZS_DEVICE_CPU, .threads = -1));
    REFUSED(OPEN(.kind = ZS_DEVICE_CPU, .threads = INT_MAX));
    REFUSED(OPEN(.kind = ZS_DEVICE_CPU, .vector_bits = 100));
    zs_device_close(MUST(zs_device_open(NULL, &error)));
}

#define CREATE(...) zs_renderer_create(s.scene, s.device, &(zs_renderer_params){__VA_ARGS__}, &error)
#define DRAW(...) zs_render(s.renderer, &(zs_frame){.width = 4, .height = 4, __VA_ARGS__}, NULL, &error)
#define DRAW_SIZED(w, h) zs_render(s.renderer, &(zs_frame){.width = (w), .height = (h)}, NULL, &error)
#define SET(...) .settings = &(zs_setting){__VA_ARGS__}, .setting_count = 1

TEST(renderers) {
    REFUSED(zs_renderer_create(NULL, s.device, NULL, &error));
    REFUSED(zs_renderer_create(s.scene, NULL, NULL, &error));
    REFUSED(CREATE(.format = -1));
    REFUSED(CREATE(.show = 99));
    REFUSED(CREATE(.samples = INT_MAX));
    REFUSED(CREATE(.background = NOT_NUMBERS));
    REFUSED(CREATE(.tonemap = ""));
    REFUSED(CREATE(.clip_size = NAN));

    REFUSED(zs_render(NULL, &(zs_frame){.width = 4, .height = 4}, NULL, &error));
    REFUSED(zs_render(s.renderer, NULL, NULL, &error));
    REFUSED(DRAW_SIZED(0, 0));
    REFUSED(DRAW_SIZED(INT_MAX, INT_MIN));
    REFUSED(DRAW(.region = {INT_MAX, 0, INT_MAX, 1}));
    REFUSED(DRAW(.time = NAN));
    REFUSED(DRAW(.number = -1));
    REFUSED(DRAW(.fps = INFINITY));
    REFUSED(DRAW(.mouse = {NAN}));
    REFUSED(DRAW(.date = NOT_NUMBERS));
    REFUSED(DRAW(.eye = NOT_NUMBERS));
    REFUSED(DRAW(.fov = NAN));
    REFUSED(DRAW(.orbit = INFINITY));
    REFUSED(DRAW(.setting_count = 1));
    REFUSED(DRAW(SET(NULL, 1, {1})));
    REFUSED(DRAW(SET("r", 9, {1})));
    REFUSED(DRAW(SET("r", 1, {NAN})));

    zs_camera camera;
    REFUSED(zs_renderer_get_camera(NULL, NULL, &camera, &error));
    REFUSED(zs_renderer_get_camera(s.renderer, NULL, &camera, &error));
    REFUSED(zs_renderer_get_camera(s.renderer, &(zs_frame){.width = 4, .height = 4}, NULL, &error));

    picture p = studio_render(&s, &(zs_frame){.width = 5, .height = 5, .eye = (float[]){0, 0, 5}});
    assert_true(picture_at(&p, 2, 2)[2] > 0.99F); /* the normal faces the eye */
    picture_free(&p);
}

TEST(diagnoses_and_exports) {
    zs_diagnosis diagnosis;
    REFUSED(zs_diagnose(NULL, s.device, NULL, &diagnosis, &error));
    REFUSED(zs_diagnose(s.scene, NULL, NULL, &diagnosis, &error));
    REFUSED(zs_diagnose(s.scene, s.device, &(zs_frame){0}, NULL, &error));
    REFUSED(zs_diagnose(s.scene, s.device, &(zs_frame){.time = NAN}, &diagnosis, &error));
    MUST(zs_diagnose(s.scene, s.device, NULL, &diagnosis, &error));

    REFUSED(zs_export(NULL, s.device, NULL, &error));
    REFUSED(zs_export(s.scene, NULL, NULL, &error));
    REFUSED(zs_export(s.scene, s.device, &(zs_export_params){.format = 9}, &error));
    REFUSED(zs_export(s.scene, s.device, &(zs_export_params){.frame.setting_count = 1}, &error));
}

TEST(queries) {
    REFUSED(zs_query_create(NULL, s.device, NULL, &error));
    REFUSED(zs_query_create(s.scene, NULL, NULL, &error));
    REFUSED(zs_query_create(s.scene, s.device, &(zs_query_params){.clip = 9}, &error));
    zs_query *q = MUST(zs_query_create(s.scene, s.device, NULL, &error));
    const float point[] = {3, 0, 0};
    const zs_ray ray = {.direction = {1}};
    float distance;
    zs_hit hit;
    REFUSED(zs_query_points(NULL, NULL, point, 1, &distance, NULL, &error));
    REFUSED(zs_query_points(q, NULL, NULL, 1, &distance, NULL, &error));
    REFUSED(zs_query_points(q, &(zs_frame){.time = NAN}, point, 1, &distance, NULL, &error));
    REFUSED(zs_query_rays(NULL, NULL, &ray, 1, &hit, &error));
    REFUSED(zs_query_rays(q, NULL, NULL, 1, &hit, &error));
    REFUSED(zs_query_rays(q, NULL, &ray, 1, NULL, &error));
    REFUSED(zs_query_rays(q, NULL, &(zs_ray){0}, 1, &hit, &error));
    MUST(zs_query_points(q, NULL, NULL, 0, NULL, NULL, &error));
    MUST(zs_query_points(q, NULL, point, 1, &distance, NULL, &error));
    assert_float_equal(distance, 2, 1e-6);
    zs_query_destroy(q);
}

#define MESH(...) zs_mesh_create(s.scene, s.device, &(zs_mesh_params){__VA_ARGS__}, &error)

TEST(meshes_and_files) {
    REFUSED(zs_mesh_create(NULL, s.device, NULL, &error));
    REFUSED(zs_mesh_create(s.scene, NULL, NULL, &error));
    REFUSED(MESH(.resolution = INT_MAX));
    REFUSED(MESH(.cell = NAN));
    REFUSED(MESH(.thickness = -1));
    REFUSED(MESH(.simplify = NAN));
    REFUSED(MESH(.bounds = NOT_NUMBERS));
    REFUSED(MESH(.threads = -1));

    REFUSED(zs_file_create(NULL, NULL, &error));
    REFUSED(zs_file_commit(NULL, &error));
    zs_file *file = MUST(zs_file_create("a.stl", NULL, &error));
    zs_mesh *mesh = MUST(MESH(.resolution = 4));
    REFUSED(zs_mesh_write(NULL, &(zs_mesh_layout){0}, file, &error));
    REFUSED(zs_mesh_write(mesh, &(zs_mesh_layout){0}, NULL, &error));
    REFUSED(zs_mesh_write(mesh, &(zs_mesh_layout){.format = 9}, file, &error));
    REFUSED(zs_mesh_write(mesh, &(zs_mesh_layout){.scale = NAN}, file, &error));
    MUST(zs_mesh_write(mesh, NULL, file, &error));
    MUST(zs_file_commit(file, &error));
    REFUSED(zs_file_commit(file, &error));
    REFUSED(zs_mesh_write(mesh, NULL, file, &error));
    zs_file_destroy(file);
    zs_mesh_destroy(mesh);
    assert_string_equal(shell("ls -A"), "a.stl");
}

#define SMALL .frame.width = 4, .frame.height = 4
#define JOB(...) zs_render_job(s.scene, s.device, &(zs_job){.output.path = "%d.png", SMALL, __VA_ARGS__}, &error)

TEST(jobs_and_joins) {
    const zs_job job = {.output.path = "a.png", SMALL};
    REFUSED(zs_render_job(NULL, s.device, &job, &error));
    REFUSED(zs_render_job(s.scene, NULL, &job, &error));
    REFUSED(zs_render_job(s.scene, s.device, NULL, &error));
    REFUSED(zs_render_job(s.scene, s.device, &(zs_job){SMALL}, &error));
    REFUSED(JOB(.duration = NAN));
    REFUSED(JOB(.duration = INFINITY));
    REFUSED(JOB(.shutter = NAN));
    REFUSED(JOB(.shutter = 180, .shutter_samples = INT_MAX));
    REFUSED(JOB(.bits = -8));
    REFUSED(JOB(.layers = UINT_MAX));
    REFUSED(JOB(.output.quality = INT_MIN));
    REFUSED(JOB(.output.frames = {-1, 1, 1}));
    REFUSED(JOB(.output.frames = {INT_MAX, 9, INT_MAX}));
    REFUSED(JOB(.frame.time = NAN));
    REFUSED(JOB(.frame.setting_count = 1));
    REFUSED(JOB(.frame.setting_count = 1, .frame.settings = &(zs_setting){0}));
    REFUSED(JOB(.frame.setting_count = 1, .frame.settings = &(zs_setting){"r", INT_MAX, {0}}));
    REFUSED(JOB(.renderer.show = 99));

    REFUSED(zs_join(NULL, 0, &job.output, &error));
    REFUSED(zs_join(NULL, 1, &job.output, &error));
    REFUSED(zs_join(NO_NAME, 1, &job.output, &error));
    REFUSED(zs_join((const char *[]){"."}, 1, NULL, &error));
    assert_string_equal(shell("ls -A"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(scenes_and_devices),
                                       cmocka_unit_test(renderers),
                                       cmocka_unit_test(diagnoses_and_exports),
                                       cmocka_unit_test(queries),
                                       IN_FOLDER(meshes_and_files),
                                       IN_FOLDER(jobs_and_joins)};
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
