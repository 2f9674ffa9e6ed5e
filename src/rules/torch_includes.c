/* PyTorch's builder for ROCm renames its own names in a copy of each source. These are the places where that
 * goes wrong. */
#include "base/path.h"
#include "facts/folders.h"
#include "rules/translation.h"

static Str folder_of_header(Str name) {
    return str_slice(name, 0, str_find_last_byte(name, '/'));
}

static bool is_renamed_header(const Tables *tables, Str name) {
    return str_in(folder_of_header(name), tables->traits[TRAIT_TORCH_FOLDER]);
}

/* The copies of x_cuda.cu and x.cpp are both called x_hip. */
static void check_object_name(Translation *translation, At at) {
    const View *view = translation->view;
    Str location = str(view->file->location);
    if (!str_ends(location, str("_cuda.cu")))
        return;
    Str stem = str_slice(location, 0, location.length - strlen("_cuda.cu"));
    const File *other =
        map_get(&view->project->by_location, str_format(translation->arena, "%.*s.cpp", STR_ARG(stem)));
    for (size_t i = 0; other && i < other->includes.count; i++) {
        if (is_renamed_header(translation->tables, other->includes.items[i].name)) {
            advise_by_key(translation, at, "torch-object", str(path_name(other->location)));
            return;
        }
    }
}

/* What these headers are called depends on the PyTorch that the project is built with. */
void torch_check_header(Translation *translation, At at, Str name) {
    unsigned traits = folder_of_all(translation->view->project)->build_traits;
    if (!is_renamed_header(translation->tables, name))
        return;
    if (traits & BUILD_TORCH)
        check_object_name(translation, at);
    else if (traits & BUILD_COMPILES)
        advise_by_key(translation, at, "torch-header", folder_of_header(name));
}

/* PyTorch's builder copies and renames headers, and follows only the includes that are spaced as usual. */
void torch_space_include(Translation *translation, At at) {
    const Source *source = translation->source;
    const Directive *directive = token_directive(source, at);
    size_t start = token(source, directive->hash)->offset;
    Str head = str_slice(source->text, start, token(source, at)->offset);
    if (token_is(source, directive->hash + 1, "include") && !str_is(head, "#include ") &&
        str_find_byte(head, '/') == NOT_FOUND && str_find_byte(head, '\\') == NOT_FOUND &&
        (build_traits_over(translation->view->project, translation->view->file) & BUILD_TORCH))
        edit_bytes(translation, start, start + head.length, str("#include "), RULE_INCLUDE);
}
