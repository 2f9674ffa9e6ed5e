/* What a build asks of nvcc, by the words in its code. */
#include "base/path.h"
#include "build_files/build_files.h"
#include "build_files/script.h"

static bool has_flag(Str line, const char *flag) {
    for (size_t at; (at = str_find(line, str(flag))) != NOT_FOUND; line = str_from(line, at + 1)) {
        size_t end = at + strlen(flag);
        if ((at == 0 || !is_word_byte(line.data[at - 1])) &&
            (end == line.length || !is_word_byte(line.data[end])))
            return true;
    }
    return false;
}

static unsigned line_traits(Str line) {
    bool is_off = has_any(line, "false off");
    bool has_rdc = has_flag(line, "-dc") || has_flag(line, "--device-c") ||
                   (!is_off && has_any(line, "-rdc relocatable-device-code separable_compilation"));
    bool has_hip =
        has_flag(line, "hipcc") || (has_flag(line, "hip") && has_any(line, "project( language find_package"));
    bool has_cxx20 = has_any(line, "++2 _std_2") || (has_text(line, "_standard") && has_flag(line, "20"));
    bool names_language = (has_flag(line, "language") && has_flag(line, "cuda")) ||
                          has_text(line, "cuda_source_property_format");
    return (has_any(line, "nvcc cudaextension cuda_add_ cpp_extension gpu_language") ||
                    (has_flag(line, "cuda") && has_any(line, "project( language"))
                ? BUILD_COMPILES
                : 0) |
           (has_rdc ? BUILD_RDC : 0) | (has_cxx20 ? BUILD_CXX20 : 0) |
           (has_text(line, "openmp") ? BUILD_OPENMP : 0) | (has_hip ? BUILD_HIP : 0) |
           (has_flag(line, "cmake_cuda_flags") ? BUILD_SETS_CMAKE_FLAGS : 0) |
           (names_language ? BUILD_NAMES_LANGUAGE : 0) | (has_text(line, "cpp_extension") ? BUILD_TORCH : 0) |
           (has_any(line, "-fatbin -cubin -ptx") ? BUILD_CODE_OBJECTS : 0) |
           (has_flag(line, "..") && !has_text(line, "...") ? BUILD_REACHES_OUT : 0);
}

unsigned build_file_traits(Arena *scratch, const char *path, Str text, bool is_script) {
    unsigned traits = 0;
    bool builds = !is_script || script_builds(path, text);
    text = builds ? lower_case(scratch, text) : str("");
    bool names_cuda = has_flag(text, "cuda");
    while (text.length) {
        Str rest = str_cut_line(&text);
        Str line = str_cut(&rest, '#');
        /* A variable may hold CUDA among the languages. */
        bool enables_list = has_any(line, "enable_language(${") || has_text(line, "languages ${");
        traits |= line_traits(line) | (names_cuda && enables_list ? BUILD_COMPILES : 0);
    }
    if (!(traits & BUILD_COMPILES))
        traits &= ~(unsigned)BUILD_REACHES_OUT;
    if (traits && has_suffix(str(path), ".cmake") && !has_prefix(str(path_name(path)), "Find"))
        traits |= BUILD_IS_MODULE;
    return traits & ~(unsigned)(build_file_language(path) == LANGUAGE_CMAKE ? BUILD_RDC_ELSEWHERE
                                                                            : BUILD_RDC_IN_CMAKE);
}

bool build_has_stream_per_thread(Str text) {
    return (has_text(text, "default-stream") && has_text(text, "per-thread")) ||
           has_text(text, "PER_THREAD_DEFAULT_STREAM");
}
