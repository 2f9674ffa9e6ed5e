#include "unit.h"

#include "base/isolated.h"
#include "semantics/knowledge.h"
#include "semantics/prelude.h"
#include "tables/embedded.h"

#include <clang-c/Index.h>

static const Tables *load_tables(Arena *arena) {
    return tables_load(arena, (Log){arena, NEW(arena, Diagnostics)});
}

static void assert_finding_is_known(const Tables *tables, Str name) {
    const FindingRow *row = map_get(&tables->findings, name);
    if (!row || (row->advice.length && !tables_advice(tables, row->advice)) ||
        (row->compat.length && !tables_compat(tables, row->compat)))
        fail_msg("%.*s", STR_ARG(name));
}

static void the_tables_refer_to_what_exists(void **state) {
    const Tables *tables = load_tables(*state);
    const Knowledge *knowledge = knowledge_load(*state);
    assert_true(knowledge->errors.count > 0 && knowledge->roles.count > 0);
    Sheet sheet = tables_open_sheet(*state, "mappings/internal/errors.tsv");
    FOR_EACH (const ErrorRow, row, &knowledge->errors) {
        assert_true(sheet_next(&sheet));
        assert_non_null(row->message);
        assert_true(row->note || sheet.cells[2].length == 0);
        if (row->finding.length)
            assert_finding_is_known(tables, row->finding);
    }
    FOR_EACH (const RoleRow, row, &knowledge->roles)
        assert_non_null(row->names);
    for (sheet = tables_open_sheet(*state, "mappings/internal/number_findings.tsv"); sheet_next(&sheet);)
        assert_finding_is_known(tables, sheet.cells[0]);
    for (sheet = tables_open_sheet(*state, "mappings/internal/findings.tsv"); sheet_next(&sheet);)
        assert_finding_is_known(tables, sheet.cells[0]);
}

static void assert_parses(Arena *arena, const Prelude *prelude, const Indexes *entries,
                          const char *language) {
    Buffer text = {.arena = arena};
    prelude_write(prelude, entries, (Set){{UINT64_MAX, UINT64_MAX}}, &text);
    const char *const arguments[] = {language,
                                     "--cuda-device-only",
                                     "-std=gnu++17",
                                     "--target=x86_64-unknown-linux-gnu",
                                     "--offload-arch=gfx90a",
                                     "-nogpulib",
                                     "-nogpuinc",
                                     "-nostdinc",
                                     "-w"};
    CXIndex index = clang_createIndex(0, 1);
    CXTranslationUnit unit =
        clang_parseTranslationUnit(index, "prelude", arguments, COUNT_OF(arguments),
                                   &(struct CXUnsavedFile){"prelude", text.data, text.length}, 1, 0);
    assert_non_null(unit);
    unsigned errors = clang_getNumDiagnostics(unit);
    clang_disposeTranslationUnit(unit);
    clang_disposeIndex(index);
    assert_int_equal(errors, 0);
}

/* An entry that needs a later one, or one that its words do not name, fails only where it stands alone. */
static void the_prelude_parses_whole_and_in_parts(void **state) {
    const Prelude *prelude = prelude_load(*state, load_tables(*state));
    Indexes all = {0};
    for (const EmbeddedFile *file = embedded_prelude; file->name; file++) {
        bool is_derived = str_ends(str(file->name), str("50-cuda.decl"));
        for (Str rest = {file->data, file->length}; rest.length;) {
            Str line = str_cut_line(&rest);
            uint32_t entry = (uint32_t)all.count;
            if (!str_starts(line, str("@ ")))
                continue;
            PUSH(*state, &all, entry);
            if (!is_derived || entry % 20 == 0)
                assert_parses(*state, prelude, &(Indexes){&entry, 1, 1}, "-xhip");
        }
    }
    assert_true(all.count > 1000);
    assert_parses(*state, prelude, &all, "-xhip");
    assert_parses(*state, prelude, &all, "-xc++");
}

static bool run_job(void *context, size_t job, Channel *channel) {
    (void)context;
    channel_send(channel, str("x"));
    if (job == 1)
        abort();
    for (volatile size_t stays = job; stays == 2;)
        continue;
    return true;
}

typedef struct {
    size_t bytes;
    JobEnd ends[4];
} Heard;

static void receive(void *heard, size_t job, Str message) {
    (void)job;
    ((Heard *)heard)->bytes += message.length;
}

static void end_job(void *heard, size_t job, JobEnd end) {
    ((Heard *)heard)->ends[job] = end;
}

static void a_job_that_crashes_or_spins_costs_only_itself(void **state) {
    const JobEnd expected[] = {JOB_DONE, JOB_CRASHED, JOB_OUT_OF_TIME, JOB_DONE};
    Heard heard = {0, {JOB_NOT_STARTED, JOB_NOT_STARTED, JOB_NOT_STARTED, JOB_NOT_STARTED}};
    isolated_run(*state,
                 &(Isolation){COUNT_OF(expected), 1, 1, (size_t)1 << 30, run_job, receive, end_job, &heard});
    assert_int_equal(heard.bytes, COUNT_OF(expected));
    assert_memory_equal(heard.ends, expected, sizeof expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_ARENA(a_job_that_crashes_or_spins_costs_only_itself),
        WITH_ARENA(the_tables_refer_to_what_exists),
        WITH_ARENA(the_prelude_parses_whole_and_in_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
