/* The last step for any file: its edits and diagnostics are put in order. */
#include "rules/remarks.h"

Translated translation_finish(Translation *translation) {
    edits_settle(&translation->result.edits);
    remarks_drop_allowed(translation);
    diagnostics_settle(&translation->result.diagnostics);
    return translation->result;
}
