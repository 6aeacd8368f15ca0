/* zs_mesh_write(), and the formats that need little: STL and PLY. */
#include "mesh/write.h"

#include "base/given.h"
#include "io/file.h"

/* A vertex is on a sharp edge if one of its triangles faces further than this cosine from its normal. */
static const float SHARP = 0.94F;

/* In the file's units. Areas, and the spacing of the vertices, must stay well within floats. */
static const double SMALLEST = 1e-9, LARGEST = 1e15;

void writer_flush(writer *w) {
    if (!ferror(w->stream)) fwrite(w->buffer, 1, w->buffered, w->stream);
    w->buffered = 0;
}

/* A triangle as the file has it: its normal, and then its corners. */
typedef struct facet {
    point normal, corners[3];
} facet;

static inline facet facet_of(const writer *w, size_t index) {
    const zs_vertex *vertices = w->mesh->vertices;
    const uint32_t *corners = w->mesh->indices + 3 * index;
    point a = writer_position(w, vertices[corners[0]].position), b = writer_position(w, vertices[corners[1]].position);
    point c = writer_position(w, vertices[corners[2]].position);
    point otherwise = writer_direction(w, vertices[corners[0]].normal);
    return (facet){point_unit_or(triangle_cross(a, b, c), otherwise), {a, b, c}};
}

shading writer_shade(const writer *w) {
    const zs_mesh *mesh = w->mesh;
    bool *sharp = NEW_ARRAY(w->arena, bool, mesh->vertex_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        point normal = facet_of(w, i).normal;
        for (const uint32_t *v = mesh->indices + 3 * i; v < mesh->indices + 3 * i + 3; v++)
            sharp[*v] |= point_dot(normal, writer_direction(w, mesh->vertices[*v].normal)) < SHARP;
    }

    size_t count = 0;
    uint32_t *places = NEW_ARRAY(w->arena, uint32_t, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) count += !sharp[i];
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) count += sharp[mesh->indices[i]];
    shading s = {.vertices = NEW_ARRAY(w->arena, shaded, count),
                 .indices = NEW_ARRAY(w->arena, uint32_t, 3 * mesh->triangle_count)};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        places[i] = (uint32_t)s.count;
        if (!sharp[i]) s.vertices[s.count++] = (shaded){i, writer_direction(w, mesh->vertices[i].normal)};
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t v = mesh->indices[i];
        s.indices[i] = sharp[v] ? (uint32_t)s.count : places[v];
        if (sharp[v]) s.vertices[s.count++] = (shaded){v, facet_of(w, i / 3).normal};
    }
    return s;
}

static void write_stl(writer *w) {
    /* A header that began with "solid" would be taken for text. */
    const char header[80] = "Made by zeroset. Millimetres, z up.";
    const uint32_t count = (uint32_t)w->mesh->triangle_count;
    const uint16_t attributes = 0;
    writer_put(w, header, sizeof header);
    writer_put(w, &count, sizeof count);
    for (size_t i = 0; i < count; i++) {
        facet f = facet_of(w, i);
        writer_put(w, &f, sizeof f);
        writer_put(w, &attributes, sizeof attributes);
    }
}

static void write_ply(writer *w) {
    const zs_mesh *mesh = w->mesh;
    fprintf(w->stream,
            "ply\nformat binary_little_endian 1.0\ncomment Made by zeroset\nelement vertex %zu\n"
            "property float x\nproperty float y\nproperty float z\n"
            "property float nx\nproperty float ny\nproperty float nz\n%s"
            "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
            mesh->vertex_count, mesh->colors ? "property uchar red\nproperty uchar green\nproperty uchar blue\n" : "",
            mesh->triangle_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vertex v = {writer_position(w, mesh->vertices[i].position), writer_direction(w, mesh->vertices[i].normal)};
        writer_put(w, &v, sizeof v);
        if (mesh->colors) writer_put(w, mesh->colors + 4 * i, 3);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        writer_put(w, &(uint8_t){3}, 1);
        writer_put(w, mesh->indices + 3 * i, sizeof(triangle));
    }
}

typedef struct job {
    writer writer;
    zs_mesh_format format;
} job;

static void write_format(void *data) {
    static void (*const writers[])(writer *w) = {
        [ZS_MESH_STL] = write_stl, [ZS_MESH_PLY] = write_ply, [ZS_MESH_OBJ] = write_obj, [ZS_MESH_GLB] = write_glb};
    job *j = data;
    j->writer.buffer = arena_alloc(j->writer.arena, WRITER_BUFFER, 1);
    writers[j->format](&j->writer);
    writer_flush(&j->writer);
}

bool zs_mesh_write(const zs_mesh *mesh, const zs_mesh_layout *layout, zs_file *file, zs_error *error) {
    if (!GIVEN(mesh, error) || !GIVEN(file, error) || !file_check_open(file, error)) return false;
    const zs_mesh_layout defaults = {0};
    if (!layout) layout = &defaults;
    if ((unsigned)layout->format > ZS_MESH_GLB) return error_set(error, ZS_ERROR_USAGE, "unknown mesh format");
    double scale = (layout->scale == 0 ? 1 : layout->scale) * (layout->format == ZS_MESH_GLB ? 1e-3 : 1), reach = 0;
    for (int i = 0; i < 3; i++) reach = fmax(reach, fmaxf(-mesh->low[i], mesh->high[i]));
    if (!(scale * reach > SMALLEST && scale * reach < LARGEST))
        return error_set(error, ZS_ERROR_USAGE, "a scale of %g gives no size that a file can hold", layout->scale);
    int turn = layout->format == ZS_MESH_STL ? !layout->z_up : layout->format == ZS_MESH_GLB ? -layout->z_up : 0;

    job j = {{arena_create(error), mesh, zs_file_get_stream(file), (float)scale, scale * reach, turn, NULL, 0},
             layout->format};
    bool ok = j.writer.arena && arena_try(j.writer.arena, write_format, &j, error);
    arena_destroy(j.writer.arena);
    return ok;
}
