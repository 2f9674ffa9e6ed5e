/* Uses that compile, and were seen to fail on AMD GPUs. Each is a name beside certain others, as
 * mappings/internal/hardware_faults.tsv lists. */
#include "rules/translation.h"
#include "syntax/scopes.h"

/* Bounds the search in a function of any length. */
enum { TOKENS_SEARCHED = 2000 };

static bool is_near(const Source *source, At at, const char *words) {
    At function = function_around(source, at);
    for (At other = at > TOKENS_SEARCHED ? at - TOKENS_SEARCHED : 1;
         other < source->tokens.count && other < at + TOKENS_SEARCHED; other++)
        if (token(source, other)->word && token_in(source, other, words) &&
            function_around(source, other) == function)
            return true;
    return false;
}

static bool file_names(const Translation *translation, const char *words) {
    FOR_EACH (const At, at, &translation->words)
        if (token_in(translation->source, *at, words))
            return true;
    return false;
}

static bool is_set(Translation *translation, At at) {
    return !token_in(translation->source, token_previous(translation->source, at), "== != case") &&
           !view_is_amd_only(translation->view, at) && is_cuda_name(translation, at);
}

/* The stand-ins serve texture objects, but no texture reference and no cubemap. */
static void warn_of_linear_filters(Translation *translation) {
    const Source *source = translation->source;
    const RowFilter *filter = &translation->view->project->filter;
    if (!(translation->view->file->textures & USES_LINEAR_FILTER) || !(filter->textures & USES_VOLUME_ARRAY))
        return;
    bool has_objects = file_names(translation, "cudaTextureDesc cudaCreateTextureObject");
    bool may_be_volume = has_objects
                             ? !filter->compat || !filters_volumes(filter->textures) ||
                                   file_names(translation, "cudaArrayCubemap")
                             : translation->view->file->textures & (USES_VOLUME_ARRAY | USES_VOLUME_FETCH);
    FOR_EACH (const At, at, &translation->words)
        if (may_be_volume && token_has_trait(source, *at, TRAIT_LINEAR_FILTER) && is_set(translation, *at) &&
            !is_near(source, *at, "cudaResourceTypePitch2D cudaResourceTypeLinear"))
            advise_by_key(translation, *at, "linear-filter", token_text(source, *at));
}

void rule_hardware_faults(Translation *translation) {
    const Source *source = translation->source;
    warn_of_linear_filters(translation);
    FOR_EACH (const HardwareFault, fault, &translation->tables->hardware_faults) {
        if (!file_names(translation, fault->names) || file_names(translation, fault->unless_in_file))
            continue;
        FOR_EACH (const At, at, &translation->words)
            if (token_in(source, *at, fault->names) && is_set(translation, *at) &&
                (!*fault->beside || is_near(source, *at, fault->beside)) &&
                !is_near(source, *at, fault->unless_beside))
                advise_by_key(translation, *at, fault->advice, token_text(source, *at));
    }
}
