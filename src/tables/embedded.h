/* The files that the build puts into the program (cmake/EmbedFiles.cmake). Each list ends with a NULL name.
 */
#ifndef CHIPIFY_TABLES_EMBEDDED_H
#define CHIPIFY_TABLES_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *name;
    const char *data;
    size_t length;
} EmbeddedFile;

#define EMBEDDED_FILE(name, text) {name, text, sizeof(text) - 1}

extern const EmbeddedFile embedded_mappings[];
extern const EmbeddedFile embedded_prelude[];
extern const EmbeddedFile embedded_compat_headers[];
extern const EmbeddedFile embedded_portable[];
extern const EmbeddedFile embedded_page[];

#endif
