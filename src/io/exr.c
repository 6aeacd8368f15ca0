/* OpenEXR: scan lines in chunks of ZIP compression. The stamp is the attribute "zeroset", and a region is the data
 * window within the whole picture's display window.
 *
 * The library's C core has the header and the table of chunks. The chunks themselves are made here, since version 3.1
 * is five times as slow at that, mixes up four 16-bit channels, and writes one that deflates to its own size
 * unreadably. */
#define IMATH_HALF_NO_LOOKUP_TABLE
#include <errno.h>
#include <half.h>
#include <isa-l/igzip_lib.h>
#include <openexr.h>
#include <string.h>

#include "io/strips.h"

enum { CHUNK_ROWS = 16, MOST_CHANNELS = 11 };
_Static_assert(STILL_ROWS_TOGETHER % CHUNK_ROWS == 0, "each write is of whole chunks");

typedef struct channel {
    const char *name;
    size_t place; /* in a pixel in memory */
    exr_pixel_type_t type;
} channel;

typedef struct exr_state {
    exr_context_t context;
    int io_errno;
    channel channels[MOST_CHANNELS]; /* by name, as the file has them */
    size_t count;
    size_t row_bytes; /* in a chunk, where a row is one channel after another */
    strips *strips;
    uint8_t *chunk, *spare; /* while reading */
} exr_state;

static void check(still *p, exr_result_t result) {
    const exr_state *s = p->state;
    if (result != EXR_ERR_SUCCESS)
        still_fail(p, s->io_errno ? strerror(s->io_errno) : exr_get_default_error_message(result));
}

#define UNUSED __attribute__((unused))
static void on_error(exr_const_context_t context UNUSED, exr_result_t code UNUSED, const char *message UNUSED) {}

static int64_t on_write(exr_const_context_t context UNUSED, void *data, const void *bytes, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t report UNUSED) {
    still *p = data;
    if (fseeko(p->stream, (off_t)offset, SEEK_SET) == 0 && fwrite(bytes, 1, size, p->stream) == size)
        return (int64_t)size;
    ((exr_state *)p->state)->io_errno = errno;
    return -1;
}

static void release(void *data) {
    exr_state *s = data;
    if (s->context) exr_finish(&s->context);
}

static exr_context_initializer_t start(still *p) {
    p->state = NEW(p->arena, exr_state);
    arena_defer(p->arena, release, p->state);
    return (exr_context_initializer_t){.size = sizeof(exr_context_initializer_t),
                                       .error_handler_fn = on_error,
                                       .user_data = p,
                                       .write_fn = p->output ? on_write : NULL,
                                       .zip_level = -1,
                                       .dwa_quality = -1};
}

static void plan_channels(still *p) {
    const stamp *t = &p->stamp;
    size_t colors = 3 + (size_t)t->alpha, depth = colors, normal = depth + !!(t->layers & ZS_LAYER_DEPTH);
    size_t position = normal + (t->layers & ZS_LAYER_NORMAL ? 3 : 0), end = (size_t)stamp_channels(t);
    const struct {
        const char *name;
        size_t place, end; /* of its group, which is empty if the picture lacks it */
    } all[MOST_CHANNELS] = {{"A", 3, colors},
                            {"B", 2, colors},
                            {"G", 1, colors},
                            {"N.X", normal, position},
                            {"N.Y", normal + 1, position},
                            {"N.Z", normal + 2, position},
                            {"P.X", position, end},
                            {"P.Y", position + 1, end},
                            {"P.Z", position + 2, end},
                            {"R", 0, colors},
                            {"Z", depth, normal}};
    exr_state *s = p->state;
    for (int i = 0; i < MOST_CHANNELS; i++) {
        if (all[i].place >= all[i].end) continue;
        bool half = t->bits == 16 && all[i].place < colors;
        s->channels[s->count++] = (channel){all[i].name, all[i].place, half ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT};
        s->row_bytes += (half ? 2 : 4) * (size_t)t->region.width;
    }
}

static void lay_out_chunk(const still *p, const strip *chunk, uint8_t *to) {
    const exr_state *s = p->state;
    const size_t count = s->count, length = (size_t)p->stamp.region.width * count;
    const float *row = (const float *)chunk->rows;
    for (int y = 0; y < chunk->count; y++, row += length)
        for (const channel *c = s->channels; c < s->channels + count; c++) {
            if (c->type == EXR_PIXEL_FLOAT)
                for (size_t i = c->place; i < length; i += count, to += 4) memcpy(to, row + i, 4);
            else
                for (size_t i = c->place; i < length; i += count, to += 2)
                    memcpy(to, &(uint16_t){imath_float_to_half(row[i])}, 2);
        }
}

/* ZIP deflates the even bytes and then the odd ones, each as 128 more than its difference from the one before. */
static void predict_chunk(const still *p, const strip *chunk, uint8_t *to) {
    const uint8_t *plain = chunk->bytes;
    size_t half = (size_t)chunk->count * ((const exr_state *)p->state)->row_bytes / 2;
    lay_out_chunk(p, chunk, chunk->bytes);
    to[0] = plain[0];
    to[half] = plain[1] - plain[2 * half - 2] + 128;
    for (size_t i = 1; i < half; i++) {
        to[i] = plain[2 * i] - plain[2 * i - 2] + 128;
        to[half + i] = plain[2 * i + 1] - plain[2 * i - 1] + 128;
    }
}

static void restore_chunk(const uint8_t *predicted, size_t size, uint8_t *plain) {
    uint8_t byte = 128;
    for (size_t odd = 0; odd < 2; odd++)
        for (size_t i = odd; i < size; i += 2) plain[i] = byte += *predicted++ - 128;
}

/* A chunk that does not shrink is stored as it is. */
static void write_chunk(still *p, const strip *chunk) {
    const exr_state *s = p->state;
    size_t plain = (size_t)chunk->count * s->row_bytes;
    if (chunk->size >= plain) lay_out_chunk(p, chunk, chunk->bytes);
    check(p, exr_write_scanline_chunk(s->context, 0, p->stamp.region.y + chunk->first, chunk->bytes,
                                      MIN(chunk->size, plain)));
}

static void start_writing(still *p) {
    exr_context_initializer_t options = start(p);
    exr_state *s = p->state;
    const stamp *t = &p->stamp;
    const zs_rect r = t->region;
    exr_attr_box2i_t whole = {.max = {.x = t->width - 1, .y = t->height - 1}};
    exr_attr_box2i_t part = {{.x = r.x, .y = r.y}, {.x = r.x + r.width - 1, .y = r.y + r.height - 1}};
    int index;
    check(p, exr_start_write(&s->context, p->path, EXR_WRITE_FILE_DIRECTLY, &options));
    check(p, exr_add_part(s->context, NULL, EXR_STORAGE_SCANLINE, &index));
    check(p, exr_initialize_required_attr(s->context, 0, &whole, &part, 1, &(exr_attr_v2f_t){.x = 0}, 1,
                                          EXR_LINEORDER_INCREASING_Y, EXR_COMPRESSION_ZIP));
    plan_channels(p);
    for (const channel *c = s->channels; c < s->channels + s->count; c++)
        check(p, exr_add_channel(s->context, 0, c->name, c->type, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    check(p, exr_attr_set_string(s->context, 0, "zeroset", stamp_print(p->arena, t)));
    check(p, exr_write_header(s->context));
    s->strips = strips_new(p, (strip_format){CHUNK_ROWS, s->row_bytes, false, predict_chunk, write_chunk});
}

static void write_rows(still *p, const uint8_t *rows, int count) {
    strips_write(((exr_state *)p->state)->strips, rows, count);
}

static void finish_writing(still *p) { check(p, exr_finish(&((exr_state *)p->state)->context)); }

static void require_our_layout(still *p) {
    const exr_state *s = p->state;
    const exr_attr_chlist_t *list;
    exr_compression_t compression;
    check(p, exr_get_channels(s->context, 0, &list));
    check(p, exr_get_compression(s->context, 0, &compression));
    still_require_unaltered(p, compression == EXR_COMPRESSION_ZIP && (size_t)list->num_channels == s->count);
    for (size_t i = 0; i < s->count; i++)
        still_require_unaltered(p, strcmp(list->entries[i].name.str, s->channels[i].name) == 0 &&
                                       list->entries[i].pixel_type == s->channels[i].type);
}

static void start_reading(still *p) {
    exr_context_initializer_t options = start(p);
    exr_state *s = p->state;
    exr_attr_box2i_t part;
    const char *line = NULL;
    int32_t length;
    check(p, exr_start_read(&s->context, p->path, &options));
    check(p, exr_get_data_window(s->context, 0, &part));
    exr_attr_get_string(s->context, 0, "zeroset", &length, &line);
    still_take_stamp(p, line, (long)part.max.x - part.min.x + 1, (long)part.max.y - part.min.y + 1);
    plan_channels(p);
    require_our_layout(p);
    exr_chunk_info_t last;
    p->whole = exr_read_scanline_chunk_info(s->context, 0, part.max.y, &last) == EXR_ERR_SUCCESS;
}

static void read_chunk(still *p) {
    exr_state *s = p->state;
    if (!s->chunk) {
        s->chunk = arena_alloc(p->arena, CHUNK_ROWS, s->row_bytes);
        s->spare = arena_alloc(p->arena, CHUNK_ROWS, s->row_bytes);
    }
    size_t plain = (size_t)MIN(CHUNK_ROWS, p->stamp.region.height - p->row) * s->row_bytes;
    exr_chunk_info_t chunk;
    check(p, exr_read_scanline_chunk_info(s->context, 0, p->stamp.region.y + p->row, &chunk));
    still_require_unaltered(p, chunk.unpacked_size == plain && chunk.packed_size <= plain);
    check(p, exr_read_chunk(s->context, 0, &chunk, s->chunk));
    if (chunk.packed_size == plain) return;

    struct inflate_state z;
    isal_inflate_init(&z);
    z.crc_flag = ISAL_ZLIB;
    z.next_in = s->chunk;
    z.avail_in = (uint32_t)chunk.packed_size;
    z.next_out = s->spare;
    z.avail_out = (uint32_t)plain;
    if (isal_inflate_stateless(&z) != ISAL_DECOMP_OK || z.avail_out) still_fail(p, "its pixels are damaged");
    restore_chunk(s->spare, plain, s->chunk);
}

static void read_row(still *p, uint8_t *bytes) {
    const exr_state *s = p->state;
    if (p->row % CHUNK_ROWS == 0) read_chunk(p);
    const size_t count = s->count, length = (size_t)p->stamp.region.width * count;
    const uint8_t *from = s->chunk + (size_t)(p->row % CHUNK_ROWS) * s->row_bytes;
    float *row = (float *)bytes;
    for (const channel *c = s->channels; c < s->channels + count; c++) {
        if (c->type == EXR_PIXEL_FLOAT)
            for (size_t i = c->place; i < length; i += count, from += 4) memcpy(row + i, from, 4);
        else
            for (size_t i = c->place; i < length; i += count, from += 2)
                row[i] = imath_half_to_float((uint16_t)(from[0] | from[1] << 8));
    }
}

const still_codec exr_codec = {start_writing, write_rows, finish_writing, start_reading, read_row};
