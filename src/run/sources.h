/* From a job to its text, its tokens and their translation. A job that fails here has an error logged, and is
 * marked. */
#ifndef CHIPIFY_RUN_SOURCES_H
#define CHIPIFY_RUN_SOURCES_H

#include "run/run.h"

/* The bytes as they are. */
bool job_read_bytes(Worker *worker, Job *job, Arena *arena, Str *bytes);
/* The same, but UTF-16 becomes UTF-8. */
bool job_read_text(Worker *worker, Job *job, Arena *arena, Str *text);
/* Hands the texts of the jobs to libclang together. Each can then be lexed, by its index, until the AST is
 * next asked. */
bool jobs_load(Worker *worker, const Jobs *jobs, const Strs *texts);
const Source *job_lex(Worker *worker, Job *job, Arena *arena, Str text, size_t index);
/* The `load` of a worker's cache. It serves the tokens of the first pass, or reads the file again. */
const Source *worker_load(void *context, const File *file, Str word);
/* Translates one source, into `arena`. */
Translated job_translate(Worker *worker, const Job *job, Arena *arena, const Source *source);
void job_warn_of_conversion(Worker *worker, Job *job);
/* Copies them into the job, with their lines in the text. */
void job_keep_diagnostics(Worker *worker, Job *job, Str text, const Diagnostics *found);

#endif
