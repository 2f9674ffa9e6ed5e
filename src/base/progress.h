/* One line on a terminal that tells how far the work is. */
#ifndef CHIPIFY_BASE_PROGRESS_H
#define CHIPIFY_BASE_PROGRESS_H

#include <stdio.h>

/* With no stream, it shows nothing. */
typedef struct {
    FILE *stream;
} Progress;

/* `done` equal to `total` clears the line. */
static inline void progress_show(Progress progress, const char *activity, size_t done, size_t total) {
    if (!progress.stream)
        return;
    if (done < total)
        (void)fprintf(progress.stream, "\r%s %zu of %zu files\033[K", activity, done, total);
    else
        (void)fputs("\r\033[K", progress.stream);
    (void)fflush(progress.stream);
}

#endif
