/* Reads textures from PNG, JPEG and Shadertoy's volume files. As on the site, colour profiles are ignored. */
#include <endian.h>
#include <stdio.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>
#include <libexif/exif-data.h>
#include <png.h>

/* libexif defines these too. */
#undef MIN
#undef MAX

#include "shadertoy/texture.h"

enum { BEST_DEFLATION = 1032 }; /* no byte of a PNG file stands for more than this many */

/* The libraries' handles belong to the arena, so that their error callbacks can fail through it. */
typedef struct decoder {
    arena *arena;
    const char *path;
    const uint8_t *bytes;
    size_t left;
    png_structp png;
    png_infop info;
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr jpeg_errors;
} decoder;

static _Noreturn void fail(const decoder *d, const char *reason) {
    arena_fail(d->arena, ZS_ERROR_IO, "cannot read the picture '%s': %s", d->path, reason);
}

static const uint8_t *take(decoder *d, size_t count) {
    if (count > d->left) fail(d, "the file is cut short");
    d->left -= count;
    d->bytes += count;
    return d->bytes - count;
}

static texture layout(const decoder *d, texture_format format, uint32_t width, uint32_t height, uint32_t depth) {
    if (MIN(width, MIN(height, depth)) < 1 || MAX(width, MAX(height, depth)) > TEXTURE_MAX_SIDE)
        fail(d, arena_printf(d->arena, "each side must be from 1 to %d pixels", TEXTURE_MAX_SIDE));
    return (texture){TEXTURE_FLAT, format, (int)width, (int)height, (int)depth, NULL};
}

static void on_png_error(png_structp png, png_const_charp message) { fail(png_get_error_ptr(png), message); }
static void on_png_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }
static void on_png_read(png_structp png, png_bytep to, size_t count) {
    memcpy(to, take(png_get_io_ptr(png), count), count);
}

static void release_png(void *object) {
    decoder *d = object;
    png_destroy_read_struct(&d->png, &d->info, NULL);
}

static void read_png_rows(const decoder *d, const texture *t, void *to, size_t texel_bytes) {
    png_bytepp rows = NEW_ARRAY(d->arena, png_bytep, (size_t)t->height);
    for (size_t y = 0; y < (size_t)t->height; y++) rows[y] = (png_bytep)to + y * (size_t)t->width * texel_bytes;
    png_read_image(d->png, rows);
}

/* Sixteen bits a channel become floats, so that a height map keeps its precision. */
static texture *decode_png(decoder *d) {
    arena_defer(d->arena, release_png, d);
    d->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, d, on_png_error, on_png_warning);
    d->info = d->png ? png_create_info_struct(d->png) : NULL;
    if (!d->info) arena_fail(d->arena, ZS_ERROR_MEMORY, "out of memory");
    png_set_read_fn(d->png, d, on_png_read);
    png_read_info(d->png, d->info);
    uint64_t row_bytes = png_get_rowbytes(d->png, d->info), rows = png_get_image_height(d->png, d->info);
    bool deep = png_get_bit_depth(d->png, d->info) == 16;
    texture like =
        layout(d, deep ? TEXTURE_FLOATS : TEXTURE_BYTES, png_get_image_width(d->png, d->info), (uint32_t)rows, 1);
    if (row_bytes * rows / BEST_DEFLATION > d->left) fail(d, "the file is cut short");
    png_set_expand(d->png);
    png_set_gray_to_rgb(d->png);
    png_set_add_alpha(d->png, 0xffff, PNG_FILLER_AFTER);
    png_set_interlace_handling(d->png);
    png_read_update_info(d->png, d->info);

    texture *t = texture_new(d->arena, like);
    if (!deep) {
        read_png_rows(d, t, t->words, 4);
        return t;
    }
    uint16_t *samples = NEW_ARRAY(d->arena, uint16_t, 4 * texture_texels(t));
    read_png_rows(d, t, samples, 8);
    for (size_t i = 0; i < 4 * texture_texels(t); i++) t->words[i].f = (float)be16toh(samples[i]) / 65535;
    return t;
}

static void on_jpeg_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    fail(jpeg->client_data, message);
}

/* libjpeg only warns of data that ends early or makes no sense, and paints the rest grey. */
static void on_jpeg_message(j_common_ptr jpeg, int level) {
    int code = level < 0 ? jpeg->err->msg_code : JMSG_NOMESSAGE;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) fail(jpeg->client_data, "the file is cut short");
    if (code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) on_jpeg_error(jpeg);
}

static void release_jpeg(void *jpeg) { jpeg_destroy_decompress(jpeg); }

/* From 1, upright, to 8. */
static int exif_orientation(const decoder *d) {
    ExifData *exif = exif_data_new_from_data(d->bytes, (unsigned)d->left);
    if (!exif) return 1;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation = entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif)) : 1;
    exif_data_unref(exif);
    return orientation;
}

/* Cameras store the sensor's rows as they are, and say which way up it was held. */
static texture *turned_upright(arena *a, texture *stored, int orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    bool transposed = orientation >= 5;
    bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
    bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    texture like = *stored;
    if (transposed) like.width = stored->height, like.height = stored->width;
    texture *t = texture_new(a, like);
    const ir_word *from = stored->words;
    for (int row = 0; row < stored->height; row++)
        for (int column = 0; column < stored->width; column++) {
            int x = mirror_x ? stored->width - 1 - column : column, y = mirror_y ? stored->height - 1 - row : row;
            t->words[transposed ? x * t->width + y : y * t->width + x] = *from++;
        }
    return t;
}

static texture *decode_jpeg(decoder *d) {
    struct jpeg_decompress_struct *jpeg = &d->jpeg;
    jpeg->err = jpeg_std_error(&d->jpeg_errors);
    jpeg->err->error_exit = on_jpeg_error;
    jpeg->err->emit_message = on_jpeg_message;
    jpeg->client_data = d;
    arena_defer(d->arena, release_jpeg, jpeg);
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, d->bytes, d->left);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->num_components == 4) fail(d, "its colours are CMYK; save it as RGB");
    jpeg->out_color_space = JCS_EXT_RGBA;
    texture *t = texture_new(d->arena, layout(d, TEXTURE_BYTES, jpeg->image_width, jpeg->image_height, 1));
    jpeg_start_decompress(jpeg);
    for (size_t y = 0; y < (size_t)t->height; y++)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)(t->words + y * (size_t)t->width)}, 1);
    jpeg_abort_decompress(jpeg);
    return turned_upright(d->arena, t, exif_orientation(d));
}

/* The file is little-endian, as is every processor that zeroset runs on. */
typedef struct volume_header {
    char signature[4];
    uint32_t width, height, depth;
    uint8_t channels, order;
    uint16_t type;
} volume_header;

enum { VOLUME_OF_BYTES = 0, VOLUME_OF_FLOATS = 10 };

static texture *decode_volume(decoder *d) {
    volume_header h;
    memcpy(&h, take(d, sizeof h), sizeof h);
    bool floats = h.type == VOLUME_OF_FLOATS;
    if (h.channels < 1 || h.channels > 4 || h.order != 0 || !(floats || h.type == VOLUME_OF_BYTES))
        fail(d, "a volume must have one to four interleaved channels of bytes or floats");
    texture_format format = h.channels == 1 ? TEXTURE_RED : floats ? TEXTURE_FLOATS : TEXTURE_BYTES;
    texture like = layout(d, format, h.width, h.height, h.depth);
    like.shape = TEXTURE_VOLUME;
    size_t texel_bytes = h.channels * (floats ? sizeof(float) : 1);
    const uint8_t *from = take(d, texture_texels(&like) * texel_bytes);
    texture *t = texture_new(d->arena, like);
    for (size_t i = 0; i < texture_texels(t); i++, from += texel_bytes) {
        float rgba[4] = {0, 0, 0, 1};
        if (floats) memcpy(rgba, from, texel_bytes);
        else
            for (size_t c = 0; c < h.channels; c++) rgba[c] = (float)from[c] / 255;
        texture_set(t, i, rgba);
    }
    return t;
}

static bool starts_with(const text *bytes, const char *signature) {
    return bytes->length >= strlen(signature) && memcmp(bytes->chars, signature, strlen(signature)) == 0;
}

texture *texture_decode(arena *a, const char *path, const text *bytes) {
    decoder *d = NEW(a, decoder);
    *d = (decoder){.arena = a, .path = path, .bytes = (const uint8_t *)bytes->chars, .left = bytes->length};
    if (starts_with(bytes, "\x89PNG")) return decode_png(d);
    if (starts_with(bytes, "\xff\xd8\xff")) return decode_jpeg(d);
    if (starts_with(bytes, "BIN")) return decode_volume(d);
    fail(d, "it is not a PNG, a JPEG or a Shadertoy volume; convert it to PNG");
}
