/* Deflates strips with ISA-L, which is several times as fast as zlib, and frames them as RFC 1950 asks. */
#include "io/strips.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const uint8_t ZLIB_HEADER[] = {0x78, 0x01}, LAST_BLOCK[] = {0x03, 0x00}; /* an empty one */

struct strips {
    still *still;
    strip_format format;
    size_t room; /* for each */
    strip *items;
    uint32_t checksum; /* of the stream so far */
};

typedef struct deflater {
    struct isal_zstream stream;
    uint8_t memory[ISAL_DEF_LVL2_DEFAULT], input[];
} deflater;

strips *strips_new(still *p, strip_format format) {
    strips *all = NEW(p->arena, strips);
    size_t plain = (size_t)format.rows * format.row_bytes;
    *all = (strips){p, format, .room = plain + plain / 8 + 1024};
    return all;
}

static bool begins_stream(const strips *all, const strip *s) { return !all->format.one_stream || s->first == 0; }

static bool deflate_strip(void *data, size_t index, int thread __attribute__((unused))) {
    const strips *all = data;
    strip *s = &all->items[index];
    size_t plain = (size_t)s->count * all->format.row_bytes, header = begins_stream(all, s) ? sizeof ZLIB_HEADER : 0;
    deflater *d = malloc(sizeof *d + plain);
    if (!d) return false;
    all->format.prepare(all->still, s, d->input);
    s->checksum = isal_adler32(1, d->input, plain);
    memcpy(s->bytes, ZLIB_HEADER, header);

    struct isal_zstream *z = &d->stream;
    isal_deflate_stateless_init(z);
    z->level = 2;
    z->level_buf = d->memory;
    z->level_buf_size = sizeof d->memory;
    z->flush = FULL_FLUSH;
    z->next_in = d->input;
    z->avail_in = (uint32_t)plain;
    z->next_out = s->bytes + header;
    z->avail_out = (uint32_t)(all->room - header - sizeof LAST_BLOCK - sizeof s->checksum);
    bool ok = isal_deflate_stateless(z) == COMP_OK;
    s->size = header + z->total_out;
    free(d);
    return ok;
}

static void end_stream(strip *s, uint32_t checksum) {
    memcpy(s->bytes + s->size, LAST_BLOCK, sizeof LAST_BLOCK);
    s->size += sizeof LAST_BLOCK;
    for (int shift = 24; shift >= 0; shift -= 8) s->bytes[s->size++] = (uint8_t)(checksum >> shift);
}

void strips_write(strips *all, const uint8_t *rows, int count) {
    still *p = all->still;
    const strip_format *f = &all->format;
    int total = (count - 1) / f->rows + 1;
    if (!all->items) {
        uint8_t *bytes = arena_alloc(p->arena, (size_t)total, all->room);
        all->items = NEW_ARRAY(p->arena, strip, (size_t)total);
        for (int i = 0; i < total; i++) all->items[i].bytes = bytes + (size_t)i * all->room;
    }
    for (int i = 0, row = 0; i < total; i++, row += f->rows)
        all->items[i] = (strip){rows + (size_t)row * stamp_row_bytes(&p->stamp), p->row + row,
                                MIN(f->rows, count - row), .bytes = all->items[i].bytes};
    if (!pool_run(p->threads, (size_t)total, deflate_strip, all)) still_fail(p, "out of memory");

    for (strip *s = all->items; s < all->items + total; s++) {
        all->checksum = (uint32_t)adler32_combine(begins_stream(all, s) ? 1 : all->checksum, s->checksum,
                                                  (z_off_t)((size_t)s->count * f->row_bytes));
        if (!f->one_stream || s->first + s->count == p->stamp.region.height) end_stream(s, all->checksum);
        f->write(p, s);
    }
}
