/* shape OUT.stl: measures a drilled ball with a point and a ray, and meshes it. */
#include <zeroset.h>

static const char BEAD[] = "float scene(vec3 p) { return max(length(p) - 5.0, 3.0 - length(p.xz)); }";

static bool measure(const zs_scene *scene, zs_device *device, zs_error *error) {
    const float point[] = {7, 0, 0};
    const zs_ray ray = {.origin = {4, 10, 0}, .direction = {0, -1, 0}};
    float distance, gradient[3];
    zs_hit hit;
    zs_query *query = zs_query_create(scene, device, NULL, error);
    bool ok = query && zs_query_points(query, NULL, point, 1, &distance, gradient, error) &&
              zs_query_rays(query, NULL, &ray, 1, &hit, error);
    if (ok) printf("distance %.2f, slope in x %.2f, hit at height %.2f\n", distance, gradient[0], hit.position[1]);
    zs_query_destroy(query);
    return ok;
}

static bool save_mesh(const zs_scene *scene, zs_device *device, const char *path, zs_error *error) {
    zs_mesh *mesh = zs_mesh_create(scene, device, &(zs_mesh_params){.resolution = 100}, error);
    zs_file *file = mesh ? zs_file_create(path, scene, error) : NULL;
    bool ok = file && zs_mesh_write(mesh, &(zs_mesh_layout){.format = ZS_MESH_STL}, file, error) &&
              zs_file_commit(file, error);
    if (ok) printf("volume %.0f\n", mesh->volume);
    zs_file_destroy(file);
    zs_mesh_destroy(mesh);
    return ok;
}

int main(int argc, char **argv) {
    zs_error error = {.message = "usage: shape OUT.stl"};
    zs_scene *scene = argc == 2 ? zs_scene_load(&(zs_scene_params){.source = BEAD}, &error) : NULL;
    zs_device *device = scene ? zs_device_open(&(zs_device_params){0}, &error) : NULL;
    bool ok = device && measure(scene, device, &error) && save_mesh(scene, device, argv[1], &error);
    if (!ok) fprintf(stderr, "%s\n", error.message);
    zs_device_close(device);
    zs_scene_destroy(scene);
    return !ok;
}
