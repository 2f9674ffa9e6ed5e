/* The extent of names, argument lists and operands, from tokens alone. */
#ifndef CHIPIFY_SYNTAX_EXPRESSIONS_H
#define CHIPIFY_SYNTAX_EXPRESSIONS_H

#include "syntax/source.h"

/* No walk in search of something goes further, which keeps the time linear on any input. */
enum { WALK_LIMIT = 400 };

/* The '>' or '>>' that closes template arguments, or 0 if the '<' looks like a comparison. And the reverse.
 */
At angle_close(const Source *source, At open);
At angle_open(const Source *source, At close);

/* The comma-separated parts between two tokens. An empty list has none. */
Spans split_list(Arena *arena, const Source *source, At open, At close);
/* Likewise from a token on, which may be the file's first. */
Spans split_from(Arena *arena, const Source *source, At first, At close);
/* The '(' of a call of the name at `name`, after any template arguments; else 0. */
At call_parenthesis(const Source *source, At name);
/* The reverse: the name before a '(', else 0. */
At callee_of(const Source *source, At open);

/* Is it a '.' or an arrow before a member, and not the arrow before a function's return type? */
bool is_member_access(const Source *source, At at);
/* The first token of the qualified name that ends at `name`. */
At qualified_start(const Source *source, At name);
/* The name before the "::" before `name`, or 0. */
At qualifier_of(const Source *source, At name);
/* The first token of the postfix expression, such as a.b[i]->c(), that ends at `last`; 0 if none does. */
At postfix_start(const Source *source, At last);
/* The last token of the postfix expression that starts at `first`; 0 if none does. */
At postfix_end(const Source *source, At first);
/* The last token of the assignment expression that starts at `first`. */
At expression_end(const Source *source, At first);
/* The first token of the statement or declaration that holds the token, within its brackets. */
At statement_start(const Source *source, At at);
/* The ';' or '}' that ends the statement which goes on at `at`, or 0. */
At statement_end(const Source *source, At at);

/* Is it a keyword that an expression may follow? */
bool precedes_expression(const Source *source, At at);
/* As in  #define __device__  for a build without CUDA. */
bool defines_mark_away(const Source *source, At name);

#endif
