/* CMake's settings from outside its scripts. A command line has -DNAME=VALUE. A preset has "NAME": "VALUE",
 * or its value in an object after the name. */
#include "build_files/flags.h"

/* The inside of the first string from `at` on. */
static Range string_from(const Script *script, size_t at) {
    while (byte_at(script, at) && byte_at(script, at) != '"')
        at++;
    Range inside = {at + (at < script->text.length), 0};
    for (inside.end = inside.start; inside.end < script->text.length && byte_at(script, inside.end) != '"';)
        inside.end += 1 + (byte_at(script, inside.end) == '\\' && byte_at(script, inside.end + 1));
    return inside;
}

static Range value_of(const Script *script, Range name) {
    Range value = string_from(script, name.end + 1);
    if (!has_text(text_at(script, (Range){name.end, value.start}), "{"))
        return value;
    while (value.end < script->text.length && !str_is(text_at(script, value), "value"))
        value = string_from(script, value.end + 1);
    return string_from(script, value.end + 1);
}

static void translate_flags(Script *script, Range value) {
    ScriptWords words = {0};
    for (Str rest = text_at(script, value), word; (word = str_cut_word(&rest)).length;) {
        size_t start = (size_t)(word.data - script->text.data);
        PUSH(script->arena, &words, (ScriptWord){.at = {start, start + word.length}});
    }
    flags_translate(script, &words, &(FlagOptions){true, str(""), .hazardous_variables = &(Map){0}});
}

/* CMAKE_HIP_FLAGS would hide the toolchain's, which say where ROCm is. hip_language.cmake adds this one to
 * them. */
static Str hip_prefix(Str name) {
    return str(str_is(name, "CMAKE_CUDA_FLAGS") ? "CHIPIFY_HIP" : "CMAKE_HIP");
}

/* Returns whether it holds flags. The compiler and its architectures are left, and then mean nothing. */
static bool rename_setting(Script *script, Range name) {
    Str text = text_at(script, name);
    bool has_flags = has_prefix(text, "CMAKE_CUDA_FLAGS");
    if (has_flags || has_prefix(text, "CMAKE_CUDA_STANDARD") || str_is(text, "CMAKE_CUDA_EXTENSIONS"))
        script_edit_name(script, (Range){name.start, name.start + strlen("CMAKE_CUDA")}, hip_prefix(text),
                         RULE_BUILD);
    return has_flags;
}

void rename_cmake_option(Script *script, Range word, Ranges *flags) {
    Range option = without_quotes(script, word);
    if (!has_prefix(text_at(script, option), "-DCMAKE_CUDA_"))
        return;
    size_t start = option.start + strlen("-D");
    size_t equals = str_find_byte(text_at(script, option), '=');
    if (equals == NOT_FOUND ||
        !rename_setting(script, (Range){start, identifier_end(script, start, option.end)}))
        return;
    Range value = {option.start + equals + 1, option.end};
    /* One flag may become several. */
    if (!has_any(text_at(script, word), "\" '"))
        script_quote(script, value);
    PUSH(script->arena, flags, without_quotes(script, value));
}

void translate_setting_flags(Script *script, const Ranges *flags) {
    FOR_EACH (const Range, value, flags)
        translate_flags(script, *value);
}

void translate_presets(Script *script) {
    Ranges flags = {0};
    script_read_remarks(script);
    for (Range name = string_from(script, 0); name.end < script->text.length;
         name = string_from(script, name.end + 1))
        if (rename_setting(script, name))
            PUSH(script->arena, &flags, value_of(script, name));
    script_settle_names(script);
    translate_setting_flags(script, &flags);
}
