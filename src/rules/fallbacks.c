/* A project's own port may define a CUDA name as more than an alias of HIP's, so its uses stay as they are.
 * The translated build for CUDA may not set the switch of that port, and then gets a plain alias. */
#include "base/encoding.h"
#include "rules/translation.h"

/* The outermost branch around the token, if more than the HIP compiler decides whether that is compiled; else
 * 0. */
static uint32_t branch_by_switch(const Translation *translation, At at) {
    const Source *source = translation->source;
    uint32_t outermost = 0;
    bool has_switch = false;
    for (uint32_t branch = token_branch(source, at); !branch_is_unconditional(source, branch);
         branch = source->branches.items[branch].parent) {
        outermost = branch;
        has_switch |= !translation->view->branches[branch].knows_hip;
    }
    return has_switch ? outermost : 0;
}

/* After the group's #endif, or 0. */
static uint32_t end_of_group(const Source *source, uint32_t branch) {
    while (source->branches.items[branch].next_arm)
        branch = source->branches.items[branch].next_arm;
    const Directive *end = &source->directives.items[source->branches.items[branch].closing];
    return end->end && is_line_end(source->text.data[end->end - 1]) ? end->end : 0;
}

void rule_fallbacks(Translation *translation) {
    const Source *source = translation->source;
    if (translation->options->profile || translation->options->keeps_names)
        return;
    FOR_EACH (const Declared, declared, &translation->view->file->declared) {
        At name = token_at_offset(source, declared->offset);
        const NameRow *row = declared->word && name ? row_at(translation, name) : NULL;
        if (!row || row->target != TARGET_RENAMED || row->terms.compat || declared->what != DECLARES_MACRO ||
            declared->claim != CLAIM_PROJECT || !declared->names_hip ||
            project_declared(translation->view->project, declared->name)->list.count > 1)
            continue;
        uint32_t branch = branch_by_switch(translation, name);
        uint32_t offset = branch ? end_of_group(source, branch) : 0;
        Str lines = str_format(translation->arena, "#ifndef %.*s\n#define %.*s %.*s\n#endif\n",
                               STR_ARG(row->cuda), STR_ARG(row->cuda), STR_ARG(row->hip));
        if (offset)
            edits_add(translation->arena, &translation->result.edits,
                      (Edit){offset, offset,
                             str_replace(translation->arena, lines, str("\n"),
                                         line_ending_near(source->text, offset)),
                             RULE_NAME, .side = SIDE_LINE});
    }
}
