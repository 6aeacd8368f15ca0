/* Shows how a long output is going, and turns signals into an orderly stop. */
#include <signal.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "cli.h"

enum { SECONDS_TO_STOP = 30 };

static volatile sig_atomic_t caught;

static struct {
    bool terminal, visible;
    double start, drawn;
} bar;

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void erase(void) {
    if (bar.visible) fputs("\r\033[K", stderr);
    bar.visible = false;
}

static void draw(double done, double elapsed) {
    static const char full[] = "########################################",
                      empty[] = "........................................";
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    int room = (window.ws_col ? window.ws_col : 80) - 26, width = room < 0 ? 0 : room > 40 ? 40 : room;
    int filled = (int)(done * width);
    char left[48] = "finishing";
    long seconds = done > 1e-7 ? (long)(elapsed * (1 - done) / done) + 1 : 0;
    if (!seconds) left[0] = 0;
    else if (done < 1)
        snprintf(left, sizeof left, "%ld:%02ld:%02ld left", seconds / 3600, seconds / 60 % 60, seconds % 60);
    fprintf(stderr, "\r[%.*s%.*s] %3d%%  %s\033[K", filled, full, width - filled, empty, (int)(100 * done), left);
    bar.visible = true;
}

/* The clock starts at the first report, after compiling. A short job shows nothing. */
static bool on_progress(void *user __attribute__((unused)), double done) {
    double now = seconds_now();
    if (bar.start == 0) bar.start = now;
    if (bar.terminal && now - bar.start > 0.5 && now - bar.drawn > 0.1) {
        draw(done, now - bar.start);
        bar.drawn = now;
    }
    return !caught;
}

static void on_notice(void *user __attribute__((unused)), const char *message) {
    erase();
    fprintf(stderr, "zeroset: %s\n", message);
}

/* A driver that is compiling cannot be cancelled, and may take minutes. Saved work survives the alarm. */
static void on_signal(int number) {
    if (!caught) alarm(SECONDS_TO_STOP);
    caught = number;
}

void watch_output(zs_output *output) {
    output->progress = on_progress;
    output->notice = on_notice;
    bar.terminal = isatty(STDERR_FILENO);
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        /* A second Ctrl-C ends the program at once, and what nohup ignores stays ignored. */
        int flags = SA_RESTART | (signals[i] == SIGINT ? (int)SA_RESETHAND : 0);
        struct sigaction old, action = {.sa_handler = on_signal, .sa_flags = flags};
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) sigaction(signals[i], &action, NULL);
    }
}

/* Dying by the signal itself is what stops a shell's loop. */
void end_watching(const char *if_interrupted) {
    erase();
    if (!caught) return;
    if (if_interrupted) fprintf(stderr, "zeroset: %s\n", if_interrupted);
    signal(caught, SIG_DFL);
    raise(caught);
}
