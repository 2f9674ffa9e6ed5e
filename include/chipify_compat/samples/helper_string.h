/* Reads a command line with the functions that NVIDIA's samples offer. Their own header needs no CUDA, so it
 * is taken where the compiler finds it. */
#ifndef CHIPIFY_COMPAT_HELPER_STRING_H
#define CHIPIFY_COMPAT_HELPER_STRING_H

#if __has_include(<helper_string.h>)
#include <helper_string.h>
#else
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <fstream>
#include <string>

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif
#ifndef STRCASECMP
#define STRCASECMP strcasecmp
#endif
#ifndef STRNCASECMP
#define STRNCASECMP strncasecmp
#endif

/* What follows the name in the last argument that starts with it, dashes and case aside; or NULL. */
inline const char *chipify_option_value(int count_, const char **arguments_, const char *name_) {
    const size_t length_ = strlen(name_);
    while (--count_ > 0) {
        const char *text_ = arguments_[count_] + strspn(arguments_[count_], "-");
        if (!strncasecmp(text_, name_, length_))
            return text_ + length_ + (text_[length_] == '=');
    }
    return NULL;
}

inline bool checkCmdLineFlag(int count_, const char **arguments_, const char *name_) {
    while (--count_ > 0) {
        const char *text_ = arguments_[count_] + strspn(arguments_[count_], "-");
        if (strcspn(text_, "=") == strlen(name_) && !strncasecmp(text_, name_, strlen(name_)))
            return true;
    }
    return false;
}

inline int getCmdLineArgumentInt(int count_, const char **arguments_, const char *name_) {
    const char *text_ = chipify_option_value(count_, arguments_, name_);
    return text_ ? atoi(text_) : 0;
}

inline float getCmdLineArgumentFloat(int count_, const char **arguments_, const char *name_) {
    const char *text_ = chipify_option_value(count_, arguments_, name_);
    return text_ ? static_cast<float>(atof(text_)) : 0;
}

inline bool getCmdLineArgumentString(int count_, const char **arguments_, const char *name_, char **value_) {
    *value_ = const_cast<char *>(chipify_option_value(count_, arguments_, name_));
    return *value_ != NULL;
}

template <class Value_>
bool getCmdLineArgumentValue(int count_, const char **arguments_, const char *name_, Value_ *value_) {
    const char *text_ = chipify_option_value(count_, arguments_, name_);
    if (text_)
        *value_ = static_cast<Value_>(atoi(text_));
    return text_ != NULL;
}

/* Looks here and in the folders above, each also with its folder "data". The caller frees the result. */
inline char *sdkFindFilePath(const char *name_, const char *) {
    for (std::string up_ = "./"; up_.size() < 16; up_ += "../")
        for (int within_ = 0; within_ < 2; within_++) {
            const std::string path_ = up_ + (within_ ? "data/" : "") + name_;
            if (std::ifstream(path_.c_str()).good())
                return strdup(path_.c_str());
        }
    return NULL;
}
#endif

#endif
