/* NVRTC's options and architectures, over hipRTC. */
#ifndef CHIPIFY_COMPAT_RTC_H
#define CHIPIFY_COMPAT_RTC_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hiprtc.h>
#include <stdlib.h>
#include <string.h>

#if CHIPIFY_NVIDIA
#define chipify_rtc_compile hiprtcCompileProgram
#define chipify_rtc_count_archs(count_) ((hiprtcResult)nvrtcGetNumSupportedArchs(count_))
#define chipify_rtc_archs(archs_) ((hiprtcResult)nvrtcGetSupportedArchs(archs_))
#else

/* What follows the name, with one dash or two, and an equals sign; else NULL. */
static inline const char *chipify_rtc_value(const char *option_, const char *name_) {
    size_t length_ = strlen(name_);
    size_t dashes_ = strspn(option_, "-");
    option_ += dashes_;
    if (!dashes_ || strncmp(option_, name_, length_) != 0)
        return NULL;
    return option_[length_] == '=' ? option_ + length_ + 1 : option_[length_] ? NULL : option_ + length_;
}

/* How many of the given words an option fills that clang does not need. Given no architecture, hipRTC
 * compiles for the current GPU. */
static inline int chipify_rtc_needless(const char *option_) {
    static const char *const with_value_[] = {"arch", "gpu-architecture", "maxrregcount", "diag-suppress"};
    static const char *const alone_[] = {"restrict", "lineinfo", "generate-line-info",
                                         "extra-device-vectorization"};
    size_t i_;
    for (i_ = 0; i_ < sizeof with_value_ / sizeof *with_value_; i_++) {
        const char *value_ = chipify_rtc_value(option_, with_value_[i_]);
        if (value_ && strncmp(value_, "gfx", 3) != 0)
            return *value_ ? 1 : 2;
    }
    for (i_ = 0; i_ < sizeof alone_ / sizeof *alone_; i_++)
        if (chipify_rtc_value(option_, alone_[i_]))
            return 1;
    return 0;
}

/* Writes the one or two words that clang takes for the option, and returns their number. */
static inline int chipify_rtc_option(const char *option_, const char **words_) {
    static const char *const renamed_[][2] = {{"include-path", "-I"},
                                              {"define-macro", "-D"},
                                              {"undefine-macro", "-U"},
                                              {"pre-include", "-include"},
                                              {"G", "-g"},
                                              {"device-debug", "-g"},
                                              {"disable-warnings", "-w"},
                                              {"fmad=false", "-ffp-contract=off"},
                                              {"fmad=true", "-ffp-contract=fast"},
                                              {"use_fast_math", "-fgpu-flush-denormals-to-zero"},
                                              {"ftz=true", "-fgpu-flush-denormals-to-zero"}};
    size_t i_;
    for (i_ = 0; i_ < sizeof renamed_ / sizeof *renamed_; i_++) {
        words_[0] = renamed_[i_][1];
        words_[1] = chipify_rtc_value(option_, renamed_[i_][0]);
        if (words_[1])
            return *words_[1] ? 2 : 1;
    }
    words_[0] = option_;
    return 1;
}

static inline hiprtcResult chipify_rtc_compile(hiprtcProgram program_, int count_,
                                               const char *const *options_) {
    const char **words_ = (const char **)malloc((2 * (size_t)count_ + 1) * sizeof *words_);
    hiprtcResult status_;
    int read_ = 0, written_ = 0;
    if (!words_)
        return HIPRTC_ERROR_OUT_OF_MEMORY;
    while (read_ < count_) {
        int needless_ = chipify_rtc_needless(options_[read_]);
        read_ += needless_;
        if (!needless_)
            written_ += chipify_rtc_option(options_[read_++], words_ + written_);
    }
    status_ = hiprtcCompileProgram(program_, written_, words_);
    free((void *)words_);
    return status_;
}

/* The one compute capability that translated code sees. */
#define chipify_rtc_count_archs(count_) (*(count_) = 1, HIPRTC_SUCCESS)
#define chipify_rtc_archs(archs_) (*(archs_) = 80, HIPRTC_SUCCESS)
#endif
#endif

#endif
