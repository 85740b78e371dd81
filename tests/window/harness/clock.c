/* Preloaded into the game and the X server, so that a test decides what time it is and what is
 * dealt. clock.rs writes the file that this reads. The game itself has no such hook. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define SECOND 1000000000

/* `Setting` in clock.rs. All in nanoseconds. */
struct setting {
    int64_t stopped_at, spent_stopped, skipped, date_shift;
};

/* The test fills the next slot and then changes `current`, so no half-written one is read. */
static const struct {
    struct setting slots[256];
    _Atomic uint8_t current;
} *shared;

static int (*real_clock_gettime)(clockid_t, struct timespec *);
static struct dl_find_object executable;
static _Thread_local bool is_main_thread;
static const char *seed;

__attribute__((constructor)) static void start(void) {
    int file = open(getenv("TEST_CLOCK_FILE"), O_RDONLY | O_CLOEXEC);
    void *mapped = mmap(NULL, sizeof *shared, PROT_READ, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED || _dl_find_object((void *)getauxval(AT_ENTRY), &executable))
        abort();
    close(file);
    real_clock_gettime = dlsym(RTLD_NEXT, "clock_gettime");
    is_main_thread = true;
    seed = getenv("TEST_SEED");
    shared = mapped;
}

static bool is_in_executable(void *code) {
    return executable.dlfo_map_start <= code && code < executable.dlfo_map_end;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    /* Another library's constructor may run before ours. */
    if (!shared)
        return syscall(SYS_clock_gettime, clock, time);
    bool is_monotonic = clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_COARSE;
    /* Other threads give the kernel monotonic deadlines, which must be true ones. */
    if (clock != CLOCK_REALTIME && !(is_monotonic && is_main_thread))
        return real_clock_gettime(clock, time);

    struct setting setting = shared->slots[shared->current];
    real_clock_gettime(is_monotonic ? CLOCK_MONOTONIC : clock, time);
    int64_t now = (int64_t)time->tv_sec * SECOND + time->tv_nsec;
    if (clock == CLOCK_REALTIME) {
        now += setting.skipped + setting.date_shift;
    } else if (is_in_executable(__builtin_return_address(0))) {
        /* The clock may have been read just after the moment at which it was stopped. */
        static int64_t latest;
        now = (setting.stopped_at ? setting.stopped_at : now) - setting.spent_stopped + setting.skipped;
        now = latest = now > latest ? now : latest;
    } else {
        /* GTK's clock never stops, or it would draw no more frames. */
        now += setting.skipped;
    }
    *time = (struct timespec){now / SECOND, now % SECOND};
    return 0;
}

/* The game asks for a deal's seed as eight random bytes. */
ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
    static uint64_t drawn;
    bool is_the_game = is_main_thread && is_in_executable(__builtin_return_address(0));
    if (!seed || !is_the_game || length != sizeof(uint64_t))
        return syscall(SYS_getrandom, buffer, length, flags);
    uint64_t next = (strtoull(seed, NULL, 10) + ++drawn) * 0x9e3779b97f4a7c15;
    memcpy(buffer, &next, length);
    return length;
}
