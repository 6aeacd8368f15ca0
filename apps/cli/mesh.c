/* zeroset mesh: a scene's shape as an STL, PLY, OBJ or GLB file. */
#include <math.h>
#include <stdlib.h>

#include "cli.h"

static const char *output_path;
static zs_mesh_params params;
static float bounds[6];
static double scale = 1, fit;

static void parse_bounds(const option *o, const char *text) {
    double numbers[6];
    if (read_numbers(text, ',', numbers, 6) != 6) bad_value(o, text, "six numbers, such as -1,-1,-1,1,1,1");
    for (int i = 0; i < 6; i++) bounds[i] = (float)numbers[i];
    params.bounds = bounds;
}

// clang-format off
static const option_group shape_options = {"The shape (lengths are in the scene's units)", (const option[]){
    {"--resolution", "N", "Cells along the longest side. Default: 256.", parse_int, &params.resolution, 2, 16384},
    {"--cell", "SIZE", "The side of a cell, in place of --resolution.", parse_float, &params.cell, 1e-9, 1e9},
    {"--bounds", "X0,Y0,Z0,X1,Y1,Z1", "Cut the shape to this box. Default: the whole shape.", parse_bounds},
    {"--thickness", "SIZE", "Make a wall this thick around the surface, in place of the solid inside it.", parse_float,
     &params.thickness, 1e-9, 1e9},
    {"--clip", "SHAPE:R", "Cut an equation to ball:R or box:R. Default: ball:2, or --bounds.", parse_clip},
    {"--simplify", "SHARE", "Keep about this share of the triangles, such as 0.1.", parse_float, &params.simplify,
     1e-6, 1},
    {0}}};

static const option_group file_options = {"The file", (const option[]){
    {"-o", "FILE", "A .stl, .ply, .obj or .glb file. Default: the scene's name, with .stl.", parse_text, &output_path,
     .alias = "--output"},
    {"--scale", "MM", "Millimetres to one unit of the scene. Default: 1.", parse_double, &scale, 1e-9, 1e9},
    {"--fit", "MM", "Scale the longest side to this many millimetres.", parse_double, &fit, 1e-3, 1e9},
    {"--up", "y|z", "The scene's vertical axis. Default: y.", parse_up},
    {0}}};
// clang-format on

static zs_mesh_format mesh_format(const char *path) {
    int format = format_of(path, "mesh");
    if (format < 0) usage_error("cannot write a mesh to '%s': its name must end in .stl, .ply, .obj or .glb", path);
    return (zs_mesh_format)format;
}

static double side_of(const zs_mesh *mesh, int axis) { return (double)mesh->high[axis] - mesh->low[axis]; }
static const char *plural(size_t count, const char *one, const char *many) { return count == 1 ? one : many; }

static void print_facts(const char *path, const zs_mesh *mesh, const zs_mesh_layout *layout) {
    bool turned = layout->format == (layout->z_up ? ZS_MESH_GLB : ZS_MESH_STL);
    double mm = layout->scale;
    printf("%s: %zu triangles, from cells of %.4g mm\n", path, mesh->triangle_count, mm * mesh->cell);
    printf("size: %.5g x %.5g x %.5g mm\n", mm * side_of(mesh, 0), mm * side_of(mesh, turned ? 2 : 1),
           mm * side_of(mesh, turned ? 1 : 2));
    printf("volume: %.6g mm^3\n", mm * mm * mm * mesh->volume);
    printf("pieces: %zu", mesh->pieces);
    if (mesh->cavities) printf(", with %zu sealed %s", mesh->cavities, plural(mesh->cavities, "cavity", "cavities"));
    putchar('\n');
    if (mesh->specks)
        fprintf(stderr, "zeroset: %zu %s finer than a cell %s left out; a greater --resolution keeps more\n",
                mesh->specks, plural(mesh->specks, "speck", "specks"), plural(mesh->specks, "was", "were"));
    if (mesh->incomplete)
        fputs("zeroset: part of the shape is missing: a fine wire needs a greater --resolution, and a surface with no "
              "inside needs --thickness\n",
              stderr);
}

/* The file is started first, so that one which cannot be written costs no waiting. */
static zs_mesh *make_file(const char *path, zs_mesh_layout *layout, zs_error *error) {
    zs_file *file = zs_file_create(path, request.scene, error);
    zs_mesh *mesh = file ? zs_mesh_create(request.scene, request.device, &params, error) : NULL;
    if (mesh && fit > 0) layout->scale = fit / fmax(side_of(mesh, 0), fmax(side_of(mesh, 1), side_of(mesh, 2)));
    bool ok = mesh && zs_mesh_write(mesh, layout, file, error) && params.frame.progress(params.frame.user, 1) &&
              zs_file_commit(file, error);
    zs_file_destroy(file);
    if (ok) return mesh;
    zs_mesh_destroy(mesh);
    return NULL;
}

static void run(char **operands, int count __attribute__((unused))) {
    zs_mesh_layout layout = {output_path ? mesh_format(output_path) : ZS_MESH_STL, scale, request.renderer.z_up};
    if (option_given("--scale") && option_given("--fit")) usage_error("--scale and --fit both set the size: give one");
    request_scene(operands[0]);
    request_device();
    zs_output watched = {0};
    watch_output(&watched);
    params.frame = request.frame;
    params.frame.progress = watched.progress;
    params.clip = request.renderer.clip;
    params.clip_size = request.renderer.clip_size;
    params.threads = request.processor.threads;
    params.colorless = layout.format == ZS_MESH_STL;

    char *path = output_path ? NULL : name_of(operands[0], ".stl");
    zs_error error;
    zs_mesh *mesh = make_file(path ? path : output_path, &layout, &error);
    end_watching(mesh ? NULL : "interrupted");
    if (mesh) print_facts(path ? path : output_path, mesh, &layout);
    bool ok = mesh != NULL;
    zs_mesh_destroy(mesh);
    free(path);
    if (!ok) fail(&error);
}

const command mesh_command = {
    .name = "mesh",
    .operands = "FILE",
    .summary = "Make a closed mesh of a shape, to print or to use in other programs",
    .details = "Sharp edges and thin walls are kept. One unit of the scene is a millimetre, unless --scale or --fit "
               "says otherwise. STL is written z up in millimetres, and GLB y up in metres. PLY and OBJ keep the "
               "scene's axes, in millimetres.",
    .examples = "zeroset mesh die.glsl --fit 20 -o die.stl\n"
                "zeroset mesh gyroid.glsl --bounds -3,-3,-3,3,3,3 --thickness 0.2 --simplify 0.1 -o gyroid.glb\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .groups = {&shape_options, &file_options, &source_options, &input_options, &device_options},
    .run = run,
};
