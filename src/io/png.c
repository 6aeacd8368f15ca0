/* PNG, through libpng, but for deflating. The stamp is the text chunk "zeroset". */
#include <png.h>
#include <string.h>

#include "io/strips.h"

enum { STRIP_BYTES = 1 << 18 };

typedef struct png_state {
    png_structp png;
    png_infop info;
    strips *strips;
} png_state;

static void on_error(png_structp png, const char *message) { still_fail(png_get_error_ptr(png), message); }
static void on_warning(png_structp png __attribute__((unused)), const char *message __attribute__((unused))) {}

static void release(void *data) {
    const still *p = data;
    png_state *s = p->state;
    if (p->output) png_destroy_write_struct(&s->png, &s->info);
    else png_destroy_read_struct(&s->png, &s->info, NULL);
}

static png_state *start(still *p) {
    png_state *s = p->state = NEW(p->arena, png_state);
    arena_defer(p->arena, release, p);
    s->png =
        (p->output ? png_create_write_struct : png_create_read_struct)(PNG_LIBPNG_VER_STRING, p, on_error, on_warning);
    s->info = png_create_info_struct(s->png);
    if (!s->info) still_fail(p, "out of memory");
    png_init_io(s->png, p->stream);
    png_set_user_limits(s->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    return s;
}

/* Always the difference from the pixel to the left: rendered pictures are smooth, and trying others gains little. */
static void filter_rows(const still *p, const strip *s, uint8_t *to) {
    size_t pixel = stamp_pixel_bytes(&p->stamp), size = stamp_row_bytes(&p->stamp);
    for (const uint8_t *row = s->rows; row < s->rows + (size_t)s->count * size; row += size, to += size) {
        *to++ = PNG_FILTER_VALUE_SUB;
        memcpy(to, row, pixel);
        for (size_t i = pixel; i < size; i++) to[i] = row[i] - row[i - pixel];
    }
}

static void write_chunk(const still *p, const char *name, const uint8_t *bytes, size_t size) {
    png_write_chunk(((png_state *)p->state)->png, (png_const_bytep)name, bytes, size);
}

static void write_strip(still *p, const strip *s) { write_chunk(p, "IDAT", s->bytes, s->size); }

static void start_writing(still *p) {
    png_state *s = start(p);
    const stamp *t = &p->stamp;
    png_set_IHDR(s->png, s->info, (png_uint_32)t->region.width, (png_uint_32)t->region.height, t->bits,
                 t->alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (t->color) png_set_sRGB_gAMA_and_cHRM(s->png, s->info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_text label = {.compression = PNG_TEXT_COMPRESSION_NONE, .key = "zeroset", .text = stamp_print(p->arena, t)};
    png_set_text(s->png, s->info, &label, 1);
    png_write_info(s->png, s->info);
    size_t row_bytes = 1 + stamp_row_bytes(t);
    s->strips =
        strips_new(p, (strip_format){(int)(STRIP_BYTES / row_bytes) + 1, row_bytes, true, filter_rows, write_strip});
}

static void write_rows(still *p, const uint8_t *rows, int count) {
    strips_write(((png_state *)p->state)->strips, rows, count);
}

static void finish_writing(still *p) { write_chunk(p, "IEND", NULL, 0); }

static void start_reading(still *p) {
    png_state *s = start(p);
    png_read_info(s->png, s->info);
    png_textp labels = NULL;
    const char *line = NULL;
    for (int i = png_get_text(s->png, s->info, &labels, NULL) - 1; i >= 0; i--)
        if (strcmp(labels[i].key, "zeroset") == 0) line = labels[i].text;
    still_take_stamp(p, line, png_get_image_width(s->png, s->info), png_get_image_height(s->png, s->info));
    still_require_unaltered(p, png_get_rowbytes(s->png, s->info) == stamp_row_bytes(&p->stamp) &&
                                   png_get_interlace_type(s->png, s->info) == PNG_INTERLACE_NONE);
    p->whole = still_ends_with(p, "IEND\xAE\x42\x60\x82", 8);
}

static void read_row(still *p, uint8_t *row) { png_read_row(((png_state *)p->state)->png, row, NULL); }

const still_codec png_codec = {start_writing, write_rows, finish_writing, start_reading, read_row};
