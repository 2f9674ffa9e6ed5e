#include "report/printing.h"

static void print(FILE *out, Str text) {
    if (out && text.length)
        (void)fwrite(text.data, 1, text.length, out);
}

void print_translation(FILE *out, Arena *scratch, const Results *results) {
    FOR_EACH (const Result *const, result, &results->list)
        if ((*result)->text.data && !(*result)->has_failed)
            print(out, result_content(scratch, *result));
}

void print_outputs(FILE *out, Arena *scratch, const Results *results, const char *folder) {
    FOR_EACH (const Result *const, result, &results->list) {
        if (!result_is_kept(results->scope, *result) ||
            (!(*result)->header && (*result)->entry->kind == ENTRY_FOLDER))
            continue;
        const char *path = path_join(scratch, folder ? folder : "", (*result)->output);
        print(out, strpbrk(path, "\r\n\"") ? path_quote(scratch, str(path)) : str(path));
        print(out, str("\n"));
    }
}

void print_differences(FILE *out, const Results *results, const Mirrored *mirrored) {
    for (size_t i = 0; i < results->list.count; i++)
        print(out, mirrored->deliveries[i].difference);
}
