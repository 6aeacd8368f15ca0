/* JPEG, through libjpeg. The stamp is the comment. */
#include "io/still.h"

#include <jpeglib.h>
#include <string.h>

typedef struct jpeg_state {
    union {
        struct jpeg_common_struct common;
        struct jpeg_compress_struct writer;
        struct jpeg_decompress_struct reader;
    };
    struct jpeg_error_mgr errors;
} jpeg_state;

static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    still_fail(jpeg->client_data, message);
}

/* libjpeg only warns of a damaged file, and makes up the rest of it. */
static void on_message(j_common_ptr jpeg, int level) {
    if (level < 0) on_error(jpeg);
}

static void release(void *jpeg) { jpeg_destroy(jpeg); }

static jpeg_state *start(still *p) {
    jpeg_state *s = p->state = NEW(p->arena, jpeg_state);
    s->common.err = jpeg_std_error(&s->errors);
    s->common.client_data = p;
    s->errors.error_exit = on_error;
    s->errors.emit_message = on_message;
    arena_defer(p->arena, release, &s->common);
    return s;
}

static void start_writing(still *p) {
    j_compress_ptr jpeg = &start(p)->writer;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, p->stream);
    jpeg->image_width = (JDIMENSION)p->stamp.region.width;
    jpeg->image_height = (JDIMENSION)p->stamp.region.height;
    jpeg->input_components = 3;
    jpeg->in_color_space = JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, p->quality, TRUE);
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1; /* coloured edges stay sharp */
    jpeg_start_compress(jpeg, TRUE);
    const char *line = stamp_print(p->arena, &p->stamp);
    jpeg_write_marker(jpeg, JPEG_COM, (const JOCTET *)line, (unsigned)strlen(line));
}

static void write_rows(still *p, const uint8_t *rows, int count) {
    for (int i = 0; i < count; i++, rows += stamp_row_bytes(&p->stamp))
        jpeg_write_scanlines(p->state, &(JSAMPROW){(JSAMPROW)rows}, 1);
}

static void finish_writing(still *p) { jpeg_finish_compress(p->state); }

static void start_reading(still *p) {
    j_decompress_ptr jpeg = &start(p)->reader;
    jpeg_create_decompress(jpeg);
    jpeg_stdio_src(jpeg, p->stream);
    jpeg_save_markers(jpeg, JPEG_COM, 1024);
    jpeg_read_header(jpeg, TRUE);
    jpeg_saved_marker_ptr comment = jpeg->marker_list;
    still_take_stamp(p, comment ? arena_printf(p->arena, "%.*s", (int)comment->data_length, comment->data) : NULL,
                     jpeg->image_width, jpeg->image_height);
    still_require_unaltered(p, stamp_pixel_bytes(&p->stamp) == 3);
    p->whole = still_ends_with(p, "\xFF\xD9", 2);
    jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
}

static void read_row(still *p, uint8_t *row) { jpeg_read_scanlines(p->state, &row, 1); }

const still_codec jpeg_codec = {start_writing, write_rows, finish_writing, start_reading, read_row};
