/* What the rules for the languages of builds share while they work on one file. Private to this folder.
 *
 * Each language's parser finds the ranges of code and the words of commands. Names (of sources, libraries and
 * the toolkit) are then replaced wherever they stand in code. Flags come after that, word by word, and take
 * in the edits of the names inside them. */
#ifndef CHIPIFY_BUILD_FILES_SCRIPT_H
#define CHIPIFY_BUILD_FILES_SCRIPT_H

#include "facts/folders.h"
#include "build_files/input.h"
#include "build_files/build_tables.h"
#include "rules/translation.h"

#define PLATFORM_MACRO "__HIP_PLATFORM_AMD__"

typedef struct {
    size_t start;
    size_t end;
} Range;

typedef VECTOR(Range) Ranges;

typedef enum { LANGUAGE_MAKE, LANGUAGE_CMAKE, LANGUAGE_SHELL, LANGUAGE_PYTHON } BuildLanguage;

/* How several flags are written in the place of one. */
typedef enum { JOIN_SPACES, JOIN_LIST, JOIN_ARGUMENTS, JOIN_STRINGS } Joining;

typedef struct {
    Range at;
    Joining joining;
    /* The unquoted CMake argument that must be quoted if the word becomes several, or Python's call of
     * append(); else empty. */
    Range unquoted;
    /* What goes when the word is removed, if that is more than the word. */
    Range whole;
    /* Its position matters, so "" stays when it is removed. */
    bool holds_place;
} ScriptWord;

typedef VECTOR(ScriptWord) ScriptWords;

typedef struct {
    Arena *arena;
    const Project *project;
    const File *file;
    const Folder *folder;
    Str text;
    BuildLanguage language;
    BuildTables tables;
    /* These two give build files the remarks of sources, and hold the result. */
    Source source;
    Translation translation;
    Edits name_edits;
    /* All but comments and messages. */
    Ranges code;
    bool names_cuda;
    bool uses_libtool;
    /* The first flag that asks for relocatable device code; else empty. */
    Range rdc_flag;
    /* The variables that hold a path in the toolkit, and those that the file gives some other value. */
    Map toolkit_variables;
    Map own_variables;
    /* In CMake, those that are given the word CUDA; and those of them that are enabled as languages. */
    Map cuda_lists;
    Map language_variables;
    /* The starts of the arguments that have been put in quotes. */
    Map quoted;
    /* The output stands alone, so it cannot include a file beside it. */
    bool is_alone;
} Script;

static inline Str text_at(const Script *script, Range range) {
    return str_slice(script->text, range.start, range.end);
}

/* NUL outside the text, which includes the offset before 0. */
static inline char byte_at(const Script *script, size_t offset) {
    return offset < script->text.length ? script->text.data[offset] : '\0';
}

static inline bool has_text(Str text, const char *part) {
    return str_find(text, str(part)) != NOT_FOUND;
}

static inline bool has_prefix(Str text, const char *prefix) {
    return str_starts(text, str(prefix));
}

static inline bool has_suffix(Str text, const char *suffix) {
    return str_ends(text, str(suffix));
}

Str lower_case(Arena *arena, Str text);
/* Does the text hold any of the space-separated parts? */
bool has_any(Str text, const char *parts);
/* The end of the letters, digits and underscores from `start` on. */
size_t identifier_end(const Script *script, size_t start, size_t limit);
Range without_quotes(const Script *script, Range range);

void script_add_comment(Script *script, Range comment);
/* Call it once the comments and the code are known, and before any edit. */
void script_read_remarks(Script *script);
void script_edit(Script *script, Range range, Str text);
void script_insert(Script *script, size_t offset, Str text);
void script_edit_name(Script *script, Range range, Str text, Rule rule);
/* Ends the edits of names. After that, script_renamed() gives a range's text with them. */
void script_settle_names(Script *script);
Str script_renamed(const Script *script, Range range);
/* The range with the blanks on one side of it, so that removing it leaves no gap. */
Range script_with_gap(const Script *script, Range range);
/* Puts one of CMake's arguments in quotes, once. */
void script_quote(Script *script, Range argument);
/* `text` may be several flags, or none. */
void script_replace_word(Script *script, const ScriptWord *word, Str text);
/* The rows of lines.tsv with this key, each ended by "\n". */
Str script_lines(const Script *script, const char *key, Str filling);
/* The folders and libraries that an MPI compiler adds, as the language asks for them. */
Str script_mpi_flags(const Script *script, Str compiler);
/* The value of a variable, as the language writes it. */
Str script_reference(const Script *script, const char *name);
/* An empty key says nothing. */
void script_advise(Script *script, Range range, Str key);

/* Does device code under the file's folder call across files, though no build file there asks for that? */
bool script_lacks_rdc(const Script *script);
/* What the C++ standard `year` has to become for HIP, or NULL if it may stay. The year may be a variable. */
const char *script_raised_standard(Script *script, Str year);

void rename_sources(Script *script, Range code);
/* A variable that leads to /bin/nvcc holds the root, wherever its value comes from. */
void note_toolkit_variables(Script *script);
/* A header that the build looks for, unless the project has one of that name. */
void rename_header(Script *script, Range name);
void rename_toolkit(Script *script, Range code);
/* The length of the toolkit's root, such as /usr/local/cuda-12.4, if the text starts with one; else 0. */
size_t toolkit_root_length(Str text);
/* The name, if the text starts with $(NAME), ${NAME}, $ENV{NAME} or $NAME; else empty. */
Str leading_variable(Str text);
/* The length of that reference, or 0. */
size_t reference_length(Str text);
bool is_toolkit_variable(const Script *script, Str name);
bool is_nvcc(Str word);
void rename_nvcc(Script *script, Range word);
void advise_on_program(Script *script, Range word);
/* One of CUDA's names, if HIP has another for it and the project does not declare it. */
void rename_name(Script *script, Range name);
/* Renames CUDA's names in a definition such as NAME=VALUE. */
void rename_in_definition(Script *script, Range definition);

bool is_cuda_module(const File *file);
/* Of a file that build_file_is_named(). */
BuildLanguage build_file_language(const char *path);
Script *script_open(Arena *arena, const BuildFile *input, BuildLanguage language);
Translated script_close(Script *script, const BuildFile *input);
Translated script_translate(Arena *arena, const BuildFile *input, BuildLanguage language);
/* It serves shell scripts too, which are like one long recipe. */
void translate_makefile(Script *script);
void translate_cmake(Script *script);
void translate_presets(Script *script);
/* For a word of a command line. A value with nvcc's flags joins `flags`, which wait for the names to settle.
 */
void rename_cmake_option(Script *script, Range word, Ranges *flags);
void translate_setting_flags(Script *script, const Ranges *flags);
void translate_python(Script *script);

#endif
