/* Locals of device code that do not fit on a thread's stack. */
#include "semantics/checks.h"
#include "semantics/returns.h"

/* AMD's compiler allows no larger frame on a GPU with 64 lanes. */
enum { MAX_FRAME_BYTES = 131056 };

static bool overflows_frame(const Node *node) {
    return node->kind == CXCursor_VarDecl && is_automatic(node->entity) && node->entity->uses.count &&
           node_space(node) == RUNS_ON_DEVICE && !clang_isInvalidDeclaration(node->cursor) &&
           clang_Type_getSizeOf(node_type(node)) > MAX_FRAME_BYTES;
}

void check_frames(Parse *parse) {
    FOR_EACH (Node *const, node, &parse->nodes)
        if (overflows_frame(*node))
            tell_finding(parse, *node, "large-local", (*node)->entity->name);
}
