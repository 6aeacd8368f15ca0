/* Running the ffmpeg program. */
#include "io/ffmpeg.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Browsers play 4:2:0 with the BT.709 matrix. The transfer curve is sRGB's, as in the stills. A sample of colour lies
 * between two rows and on the left of two columns, where players expect it. */
#define TO_YUV                                                                                                         \
    "scale=out_color_matrix=bt709:out_range=tv:out_h_chr_pos=0:out_v_chr_pos=128:"                                     \
    "flags=bicubic+accurate_rnd+full_chroma_inp,format=yuv420p -chroma_sample_location left -color_range tv "          \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"

/* `encode` continues a chain of filters, and `assemble` follows one input of all the segments. A GIF reads them
 * twice, since one pass would hold every frame in memory until the palette is known. Its delays are hundredths of a
 * second in 16 bits, and browsers slow down any below 2. */
static const film_format formats[] = {
    {"mp4", TO_YUV " -c:v libx264", "mp4", "-c copy -movflags +faststart", true, 32, 16384, 0.001, 1000, NULL},
    {"webm", TO_YUV " -c:v libvpx-vp9 -b:v 0 -row-mt 1 -cpu-used 3", "webm", "-c copy", false, 44, 16384, 0.001, 1000,
     NULL},
    {"gif", "null -c:v ffvhuff", "nut",
     "-f concat -i segments -filter_complex [0]palettegen[p];[1][p]paletteuse=dither=bayer:bayer_scale=4 -loop 0",
     false, 0, 16384, 0.002, 50, "null -c:v ffv1"},
};

const film_format *film_format_for(const char *extension) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcasecmp(extension, formats[i].extension) == 0) return &formats[i];
    return NULL;
}

/* In a process group of its own, so that Ctrl-C reaches only us, and we decide what is kept. */
static int spawn(ffmpeg *f, const char *folder, int input, char *const *words) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, f->log, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, f->log, STDERR_FILENO);
    if (folder) posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawnp(&f->pid, "ffmpeg", &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void forget(ffmpeg *f) {
    close(f->input);
    close(f->log);
    *f = (ffmpeg){0};
}

bool ffmpeg_start(ffmpeg *f, const char *folder, zs_error *error, const char *format, ...) {
    char line[1024] = "ffmpeg -nostdin -loglevel error -xerror -y ", *words[sizeof line / 2 + 1], *rest;
    va_list args;
    va_start(args, format);
    vsnprintf(line + strlen(line), sizeof line - strlen(line), format, args);
    va_end(args);
    for (size_t i = 0; (words[i] = strtok_r(i ? NULL : line, " ", &rest)); i++) continue;

    /* A socket, since writing to a pipe whose reader has died would raise SIGPIPE in the caller's program. */
    int ends[2] = {-1, -1};
    f->log = memfd_create("ffmpeg-log", MFD_CLOEXEC);
    bool ready = f->log >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    int failure = ready ? spawn(f, folder, ends[1], words) : errno;
    f->input = ends[0];
    close(ends[1]);
    if (!failure) return true;
    forget(f);
    return error_set(error, ZS_ERROR_IO, "films need the ffmpeg program, which %s%s",
                     failure == ENOENT ? "is not on the PATH: install it, or render numbered frames"
                                       : "did not start: ",
                     failure == ENOENT ? "" : strerror(failure));
}

bool ffmpeg_feed(ffmpeg *f, const void *bytes, size_t size, zs_error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(f->input, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent >= 0) done += (size_t)sent;
        else if (errno != EINTR)
            return ffmpeg_wait(f, NULL, 0, error) && error_set(error, ZS_ERROR_IO, "ffmpeg stopped early");
    }
    return true;
}

void ffmpeg_end_input(const ffmpeg *f) { shutdown(f->input, SHUT_WR); }

bool ffmpeg_wait(ffmpeg *f, const zs_output *watch, double done, zs_error *error) {
    ffmpeg_end_input(f);
    int status = -1;
    pid_t ended;
    while ((ended = waitpid(f->pid, &status, WNOHANG)) == 0) {
        if (watch && !output_report(watch, done)) return error_set(error, ZS_ERROR_CANCELLED, "cancelled");
        usleep(2000);
    }
    /* Some versions report a full disk and still exit with 0, so any error message counts. */
    char log[1024] = "";
    ssize_t length = pread(f->log, log, sizeof log - 1, 0);
    forget(f);
    if (ended < 0)
        return error_set(error, ZS_ERROR_IO, "cannot tell whether ffmpeg succeeded while SIGCHLD is ignored");
    if (status == 0 && length == 0) return true;
    while (length > 0 && log[length - 1] == '\n') log[--length] = 0;
    return error_set(error, ZS_ERROR_IO, "ffmpeg failed: %s",
                     WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                     : length > 0        ? log
                                         : "it gave no reason");
}

void ffmpeg_kill(ffmpeg *f) {
    if (!f->pid) return;
    kill(f->pid, SIGKILL);
    waitpid(f->pid, NULL, 0);
    forget(f);
}
