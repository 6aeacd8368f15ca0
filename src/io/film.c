/* Encodes a film in segments, each by an ffmpeg of its own, and assembles them without encoding again. Segments begin
 * at fixed frames, so a resumed film is the same as one made in one go. */
#include "io/film.h"

#include <math.h>

#include "io/ffmpeg.h"
#include "io/file.h"

/* Each segment begins with a key frame, which encoders place about this often anyway. Saved work is cut at these
 * frames, so the number cannot change. */
enum { SEGMENT_FRAMES = 120 };

struct film {
    const film_format *format;
    const zs_output *output;
    journal *journal;
    const char *codec;  /* the segments of one film must all have the same */
    const char *encode; /* ffmpeg's options, up to the muxer */
    double fps;
    int height, frame_bands, kept;
    size_t row_bytes;
    long rows; /* written, in the whole film */
    /* By the parity of the segment. One finishes the frames that it has buffered while the next is fed. */
    ffmpeg encoders[2];
};

static void release(void *data) {
    film *f = data;
    for (size_t i = 0; i < COUNT_OF(f->encoders); i++) ffmpeg_kill(&f->encoders[i]);
}

static const char *encode_options(arena *a, const film *f, int width, int height) {
    text t = {.arena = a};
    text_printf(&t, "-f rawvideo -pixel_format rgb24 -video_size %dx%d -framerate %.0f/1000000 -i pipe:0 -vf ", width,
                height, f->fps * 1e6);
    if (f->format->even_sides && (width % 2 || height % 2))
        text_printf(&t, "format=gbrp,pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,", width + width % 2,
                    height + height % 2, width % 2, height % 2);
    text_printf(&t, "%s", f->codec);
    if (f->format->quantizer) text_printf(&t, " -crf %d", f->format->quantizer * (200 - f->output->quality) / 200);
    return t.chars;
}

/* Encodes one small frame, which shows that ffmpeg is there and has the encoder. */
static void try_encoder(arena *a, film *f) {
    enum { SIDE = 16 };
    static const uint8_t black[SIDE * SIDE * 3];
    ffmpeg *trial = &f->encoders[0];
    zs_error error;
    if (!ffmpeg_start(trial, NULL, &error, "%s -f null -", encode_options(a, f, SIDE, SIDE)) ||
        !ffmpeg_feed(trial, black, sizeof black, &error) || !ffmpeg_wait(trial, NULL, 0, &error))
        arena_fail_with(a, &error);
}

static long segment_count(const film *f) { return (f->output->frames.count - 1L) / SEGMENT_FRAMES + 1; }

film *film_new(arena *a, const film_format *format, const stamp *s, const zs_output *output, journal *j,
               int frame_bands) {
    int width = s->region.width, height = s->region.height;
    film *f = NEW(a, film);
    *f = (film){format, output, j, .fps = s->fps, .height = height, .frame_bands = frame_bands};
    f->row_bytes = stamp_row_bytes(s);
    f->codec = !s->release && format->first_encode ? format->first_encode : format->encode;
    f->encode = encode_options(a, f, width, height);
    arena_defer(a, release, f);
    try_encoder(a, f);
    if (format->even_sides && (width % 2 || height % 2))
        output_notice(output,
                      arena_printf(a, "the film is %dx%d, with the last pixels repeated: browsers need even sides",
                                   width + width % 2, height + height % 2));

    long segments = 0;
    while (segments < segment_count(f) && journal_has(j, "segment", segments)) segments++;
    f->kept = (int)MIN(segments * SEGMENT_FRAMES, output->frames.count);
    f->rows = (long)f->kept * height;
    return f;
}

int film_frames_kept(const film *f) { return f->kept; }

/* Waits for a segment's encoder, if it has one, and puts the segment in place of its bands. The last keeps them, so
 * that another release has pictures to check the work by. */
static bool settle(film *f, long segment, const zs_output *watch, zs_error *error) {
    if (segment < 0 || !f->encoders[segment % 2].pid) return true;
    char draft[JOURNAL_PATH_MAX], path[JOURNAL_PATH_MAX];
    journal_path(f->journal, "draft", segment, draft);
    journal_path(f->journal, "segment", segment, path);
    if (!ffmpeg_wait(&f->encoders[segment % 2], watch, 1, error) || !file_replace(draft, path, error)) return false;
    long bands = (long)SEGMENT_FRAMES * f->frame_bands;
    if (segment + 1 < segment_count(f)) journal_drop_bands(f->journal, segment * bands, bands);
    return true;
}

static bool start_segment(film *f, long segment, zs_error *error) {
    if (!settle(f, segment - 2, NULL, error)) return false;
    return ffmpeg_start(&f->encoders[segment % 2], journal_folder(f->journal), error, "%s -f %s draft-%ld", f->encode,
                        f->format->segment_muxer, segment);
}

bool film_write(film *f, const uint8_t *rows, int count, zs_error *error) {
    long segment_rows = (long)SEGMENT_FRAMES * f->height, segment = f->rows / segment_rows;
    ffmpeg *encoder = &f->encoders[segment % 2];
    if (f->rows % segment_rows == 0 && !start_segment(f, segment, error)) return false;
    if (!ffmpeg_feed(encoder, rows, (size_t)count * f->row_bytes, error)) return false;
    f->rows += count;
    if (f->rows % segment_rows == 0) ffmpeg_end_input(encoder);
    return true;
}

/* Each segment's length is stated, since containers round their own. */
static bool list_segments(const film *f, zs_error *error) {
    char path[JOURNAL_PATH_MAX];
    snprintf(path, sizeof path, "%s/segments", journal_folder(f->journal));
    FILE *list = fopen(path, "we");
    if (!list) return cannot_write(path, error);
    double microseconds = SEGMENT_FRAMES * 1e6 / f->fps;
    for (long i = 0; i < segment_count(f); i++)
        fprintf(list, "file segment-%ld\nduration %.0fus\n", i,
                round((double)(i + 1) * microseconds) - round((double)i * microseconds));
    bool failed = ferror(list);
    return (fclose(list) == 0 && !failed) || cannot_write(path, error);
}

bool film_finish(film *f, const char *path, zs_error *error) {
    long end = segment_count(f);
    char draft[JOURNAL_PATH_MAX];
    journal_path(f->journal, "draft", end, draft);
    ffmpeg *assembler = &f->encoders[0];
    return settle(f, end - 2, f->output, error) && settle(f, end - 1, f->output, error) && list_segments(f, error) &&
           ffmpeg_start(assembler, journal_folder(f->journal), error, "-f concat -i segments %s -f %s draft-%ld",
                        f->format->assemble, f->format->extension, end) &&
           ffmpeg_wait(assembler, f->output, 1, error) && file_replace(draft, path, error);
}
