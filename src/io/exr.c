/* OpenEXR, through its C core: scan lines, deflated. The stamp is the attribute "zeroset", and a region is the data
 * window within the whole picture's display window. */
#include <errno.h>
#include <openexr.h>
#include <string.h>

#include "io/still.h"

enum { CHUNK_ROWS = 16 /* of ZIP compression */, MOST_CHANNELS = 11 };

typedef struct exr_state {
    exr_context_t context;
    exr_encode_pipeline_t encoder;
    exr_decode_pipeline_t decoder;
    exr_result_t (*deflate)(exr_encode_pipeline_t *);
    int count;
    const char *names[MOST_CHANNELS]; /* in the order of a pixel in memory */
    /* CHUNK_ROWS rows, each of them one channel after another. The library can interleave, but version 3.1 mixes up
     * four 16-bit channels as it does so. */
    float *chunk;
    int io_errno;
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
    if (!s->context) return;
    exr_encoding_destroy(s->context, &s->encoder);
    exr_decoding_destroy(s->context, &s->decoder);
    exr_finish(&s->context);
}

static exr_context_initializer_t start(still *p) {
    p->state = NEW(p->arena, exr_state);
    arena_defer(p->arena, release, p->state);
    return (exr_context_initializer_t){.size = sizeof(exr_context_initializer_t),
                                       .error_handler_fn = on_error,
                                       .user_data = p,
                                       .write_fn = p->output ? on_write : NULL,
                                       .zip_level = 2,
                                       .dwa_quality = -1};
}

static void plan_channels(still *p) {
    const stamp *t = &p->stamp;
    bool normal = t->layers & ZS_LAYER_NORMAL, position = t->layers & ZS_LAYER_POSITION;
    static const char *const all[MOST_CHANNELS] = {"R", "G", "B", "A", "Z", "N.X", "N.Y", "N.Z", "P.X", "P.Y", "P.Z"};
    const bool present[MOST_CHANNELS] = {
        true, true, true, t->alpha, t->layers & ZS_LAYER_DEPTH, normal, normal, normal, position, position, position};
    exr_state *s = p->state;
    for (int i = 0; i < MOST_CHANNELS; i++)
        if (present[i]) s->names[s->count++] = all[i];
    s->chunk = arena_alloc(p->arena, CHUNK_ROWS, stamp_row_bytes(t));
}

static float *plane(const still *p, int row, int channel) {
    const exr_state *s = p->state;
    return s->chunk + (size_t)(row % CHUNK_ROWS * s->count + channel) * (size_t)p->stamp.region.width;
}

/* Tells the library where each of the file's channels, which it sorts by name, lies in our chunk. */
static void aim_channels(still *p, exr_coding_channel_info_t *channels, int count) {
    const exr_state *s = p->state;
    still_require_unaltered(p, count == s->count);
    for (exr_coding_channel_info_t *c = channels; c < channels + count; c++) {
        int place = 0;
        while (place < count && strcmp(s->names[place], c->channel_name) != 0) place++;
        still_require_unaltered(p, place < count && c->height <= CHUNK_ROWS);
        c->decode_to_ptr = (uint8_t *)plane(p, 0, place);
        c->user_data_type = EXR_PIXEL_FLOAT;
        c->user_bytes_per_element = sizeof(float);
        c->user_pixel_stride = sizeof(float);
        c->user_line_stride = (int32_t)stamp_row_bytes(&p->stamp);
    }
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
    for (int i = 0; i < s->count; i++) {
        exr_pixel_type_t type = t->bits == 16 && i < 3 + t->alpha ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT;
        check(p, exr_add_channel(s->context, 0, s->names[i], type, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    }
    check(p, exr_attr_set_string(s->context, 0, "zeroset", stamp_print(p->arena, t)));
    check(p, exr_write_header(s->context));
}

/* Readers take a chunk of its full size to be stored as it is, but version 3.1 stores only larger ones so. */
static exr_result_t compress_chunk(exr_encode_pipeline_t *e) {
    exr_result_t result = ((exr_state *)e->encoding_user_data)->deflate(e);
    if (result == EXR_ERR_SUCCESS && e->compressed_bytes == e->packed_bytes)
        memcpy(e->compressed_buffer, e->packed_buffer, e->packed_bytes);
    return result;
}

static void write_row(still *p, const uint8_t *row) {
    exr_state *s = p->state;
    for (int c = 0; c < s->count; c++) {
        float *to = plane(p, p->row, c);
        for (int x = 0; x < p->stamp.region.width; x++) to[x] = ((const float *)row)[x * s->count + c];
    }
    int place = p->row % CHUNK_ROWS;
    if (place < CHUNK_ROWS - 1 && p->row < p->stamp.region.height - 1) return;

    exr_chunk_info_t chunk;
    check(p, exr_write_scanline_chunk_info(s->context, 0, p->stamp.region.y + p->row - place, &chunk));
    check(p, (p->row < CHUNK_ROWS ? exr_encoding_initialize : exr_encoding_update)(s->context, 0, &chunk, &s->encoder));
    aim_channels(p, s->encoder.channels, s->encoder.channel_count);
    check(p, exr_encoding_choose_default_routines(s->context, 0, &s->encoder));
    s->deflate = s->encoder.compress_fn;
    s->encoder.compress_fn = compress_chunk;
    s->encoder.encoding_user_data = s;
    check(p, exr_encoding_run(s->context, 0, &s->encoder));
}

static void finish_writing(still *p) {
    exr_state *s = p->state;
    check(p, exr_encoding_destroy(s->context, &s->encoder));
    check(p, exr_finish(&s->context));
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
}

static void read_row(still *p, uint8_t *row) {
    exr_state *s = p->state;
    if (p->row % CHUNK_ROWS == 0) {
        exr_chunk_info_t chunk;
        check(p, exr_read_scanline_chunk_info(s->context, 0, p->stamp.region.y + p->row, &chunk));
        still_require_unaltered(p, chunk.compression == EXR_COMPRESSION_ZIP);
        check(p, (p->row ? exr_decoding_update : exr_decoding_initialize)(s->context, 0, &chunk, &s->decoder));
        aim_channels(p, s->decoder.channels, s->decoder.channel_count);
        check(p, exr_decoding_choose_default_routines(s->context, 0, &s->decoder));
        check(p, exr_decoding_run(s->context, 0, &s->decoder));
    }
    for (int c = 0; c < s->count; c++) {
        const float *from = plane(p, p->row, c);
        for (int x = 0; x < p->stamp.region.width; x++) ((float *)row)[x * s->count + c] = from[x];
    }
}

const still_codec exr_codec = {start_writing, write_row, finish_writing, start_reading, read_row};
