/* Running the ffmpeg program, and what it is told for each format of film. */
#ifndef IO_FFMPEG_H
#define IO_FFMPEG_H

#include <sys/types.h>

#include "io/target.h"

/* A film is encoded in segments, which are then assembled. The options are separated by spaces. */
struct film_format {
    const char *extension;
    const char *encode, *segment_muxer, *assemble;
    bool even_sides;
    int quantizer; /* the constant rate factor at quality 0; it is half of that at 100. 0 for a lossless codec. */
    int longest_side;
    double least_fps, most_fps;
    const char *first_encode; /* in place of `encode`, if that differs from the first release's and the work is its */
};

const film_format *film_format_for(const char *extension);

/* A running ffmpeg. Zeroed, it is none. */
typedef struct ffmpeg {
    pid_t pid;
    int input, log;
} ffmpeg;

/* Starts ffmpeg in `folder`, so that no name of the user's is among its options, which are separated by spaces. No
 * shell is involved. */
bool ffmpeg_start(ffmpeg *f, const char *folder, zs_error *error, const char *format, ...) PRINTF_LIKE(4, 5);

bool ffmpeg_feed(ffmpeg *f, const void *bytes, size_t size, zs_error *error);
void ffmpeg_end_input(const ffmpeg *f);

/* Waits for it to succeed. `watch`, unless NULL, is told `done` meanwhile, and may cancel. */
bool ffmpeg_wait(ffmpeg *f, const zs_output *watch, double done, zs_error *error);

void ffmpeg_kill(ffmpeg *f);

#endif
