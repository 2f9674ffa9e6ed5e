/* The stopwatch that NVIDIA's samples offer. Their own header needs no CUDA, so it is taken where the
 * compiler finds it. */
#ifndef CHIPIFY_COMPAT_HELPER_TIMER_H
#define CHIPIFY_COMPAT_HELPER_TIMER_H

#if __has_include(<helper_timer.h>)
#include <helper_timer.h>
#else
#include <sys/time.h>

#include <chrono>
#include <ctime>
#include <vector>

/* Times are in milliseconds. */
class StopWatchInterface {
    typedef std::chrono::steady_clock Clock_;
    Clock_::time_point start_;
    Clock_::duration total_ = Clock_::duration::zero();
    int stops_ = 0;
    bool runs_ = false;

    static float milliseconds_(Clock_::duration time_) {
        return std::chrono::duration<float, std::milli>(time_).count();
    }

  public:
    void start() {
        start_ = Clock_::now();
        runs_ = true;
    }
    void stop() {
        total_ += Clock_::now() - start_;
        runs_ = false;
        stops_++;
    }
    void reset() {
        start_ = Clock_::now();
        total_ = Clock_::duration::zero();
        stops_ = 0;
    }
    float getTime() { return milliseconds_(runs_ ? total_ + (Clock_::now() - start_) : total_); }
    float getAverageTime() { return stops_ ? milliseconds_(total_) / static_cast<float>(stops_) : 0; }
};
typedef StopWatchInterface StopWatchLinux;

inline bool sdkCreateTimer(StopWatchInterface **watch_) {
    *watch_ = new StopWatchInterface();
    return true;
}

inline bool sdkDeleteTimer(StopWatchInterface **watch_) {
    delete *watch_;
    *watch_ = NULL;
    return true;
}

inline bool sdkStartTimer(StopWatchInterface **watch_) {
    if (*watch_)
        (*watch_)->start();
    return true;
}

inline bool sdkStopTimer(StopWatchInterface **watch_) {
    if (*watch_)
        (*watch_)->stop();
    return true;
}

inline bool sdkResetTimer(StopWatchInterface **watch_) {
    if (*watch_)
        (*watch_)->reset();
    return true;
}

inline float sdkGetTimerValue(StopWatchInterface **watch_) {
    return *watch_ ? (*watch_)->getTime() : 0;
}

inline float sdkGetAverageTimerValue(StopWatchInterface **watch_) {
    return *watch_ ? (*watch_)->getAverageTime() : 0;
}
#endif

#endif
