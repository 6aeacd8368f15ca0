/* Binary glTF 2.0: one chunk of JSON, and one of interleaved vertices followed by indices. */
#include <locale.h>

#include "base/srgb.h"
#include "mesh/write.h"

enum {
    GL_UNSIGNED_SHORT = 5123,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963,
    HEADER_BYTES = 12 + 8 + 8, /* the file's, and each chunk's */
};

/* glTF's colours are linear, which takes more than a byte. */
typedef struct glb_vertex {
    vertex vertex;
    uint16_t color[4];
} glb_vertex;

static size_t stride_of(const zs_mesh *mesh) { return mesh->colors ? sizeof(glb_vertex) : sizeof(vertex); }

/* The caller's locale may write a decimal comma. */
static void describe_box(text *json, const writer *w) {
    point a = writer_position(w, w->mesh->low), b = writer_position(w, w->mesh->high);
    char box[256];
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain) arena_fail(w->arena, ZS_ERROR_MEMORY, "out of memory");
    locale_t callers = uselocale(plain);
    snprintf(box, sizeof box, "\"min\":[%.17g,%.17g,%.17g],\"max\":[%.17g,%.17g,%.17g]", a.at[0],
             fminf(a.at[1], b.at[1]), fminf(a.at[2], b.at[2]), b.at[0], fmaxf(a.at[1], b.at[1]),
             fmaxf(a.at[2], b.at[2]));
    freelocale(uselocale(callers));
    text_printf(json, "%s", box);
}

static void describe_accessors(text *json, const writer *w, size_t count) {
    text_printf(json, "\"accessors\":[{\"bufferView\":1,\"componentType\":%d,\"count\":%zu,\"type\":\"SCALAR\"},",
                GL_UNSIGNED_INT, 3 * w->mesh->triangle_count);
    text_printf(json, "{\"bufferView\":0,\"componentType\":%d,\"count\":%zu,\"type\":\"VEC3\",", GL_FLOAT, count);
    describe_box(json, w);
    text_printf(json, "},{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%zu,\"type\":\"VEC3\"}",
                sizeof(point), GL_FLOAT, count);
    if (w->mesh->colors)
        text_printf(json,
                    ",{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":%d,\"normalized\":true,\"count\":%zu,"
                    "\"type\":\"VEC4\"}",
                    sizeof(vertex), GL_UNSIGNED_SHORT, count);
    text_printf(json, "]");
}

static text describe(const writer *w, size_t count, size_t vertex_bytes, size_t index_bytes) {
    text json = {.arena = w->arena};
    text_printf(&json,
                "{\"asset\":{\"version\":\"2.0\",\"generator\":\"zeroset\"},"
                "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
                "\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.6}}],"
                "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":1,\"NORMAL\":2%s},\"indices\":0,"
                "\"material\":0}]}],",
                w->mesh->colors ? ",\"COLOR_0\":3" : "");
    text_printf(&json,
                "\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":["
                "{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":%zu,\"target\":%d},"
                "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":%d}],",
                vertex_bytes + index_bytes, vertex_bytes, stride_of(w->mesh), GL_ARRAY_BUFFER, vertex_bytes,
                index_bytes, GL_ELEMENT_ARRAY_BUFFER);
    describe_accessors(&json, w, count);
    text_printf(&json, "}");
    while (json.length % 4) text_printf(&json, " ");
    return json;
}

static void put_vertices(writer *w, const shading *s) {
    uint16_t linear[256];
    for (int i = 0; i < 256; i++) linear[i] = (uint16_t)lround(65535 * srgb_to_linear(i / 255.0));
    const zs_mesh *mesh = w->mesh;
    for (const shaded *from = s->vertices; from < s->vertices + s->count; from++) {
        glb_vertex v = {{writer_position(w, mesh->vertices[from->vertex].position), from->normal}, {0}};
        for (int k = 0; mesh->colors && k < 4; k++) v.color[k] = linear[mesh->colors[4 * (size_t)from->vertex + k]];
        writer_put(w, &v, stride_of(mesh));
    }
}

static void put_chunk_header(const writer *w, size_t size, const char *type) {
    fwrite(&(uint32_t){(uint32_t)size}, 4, 1, w->stream);
    fwrite(type, 4, 1, w->stream);
}

void write_glb(writer *w) {
    shading s = writer_shade(w);
    size_t vertex_bytes = s.count * stride_of(w->mesh), index_bytes = w->mesh->triangle_count * sizeof(triangle);
    text json = describe(w, s.count, vertex_bytes, index_bytes);
    size_t total = HEADER_BYTES + json.length + vertex_bytes + index_bytes;
    if (total > UINT32_MAX)
        arena_fail(w->arena, ZS_ERROR_IO, "the mesh is past the 4 GB that GLB can hold: use --simplify, or PLY");

    fputs("glTF", w->stream);
    fwrite((const uint32_t[]){2, (uint32_t)total}, 4, 2, w->stream);
    put_chunk_header(w, json.length, "JSON");
    fputs(json.chars, w->stream);
    put_chunk_header(w, vertex_bytes + index_bytes, "BIN");
    put_vertices(w, &s);
    writer_flush(w);
    fwrite(s.indices, 1, index_bytes, w->stream);
}
