#include "base/path.h"

#include "base/buffer.h"

const char *path_join(Arena *arena, const char *folder, const char *name) {
    Buffer path = {.arena = arena};
    buffer_reserve(&path, strlen(folder) + strlen(name) + 1);
    if (*name != '/')
        buffer_put(&path, folder);
    if (path.length && *name && path.data[path.length - 1] != '/')
        buffer_add_byte(&path, '/');
    buffer_put(&path, name);
    return buffer_text(&path).data;
}

const char *path_normalize(Arena *arena, Str path) {
    Buffer result = {.arena = arena};
    bool absolute = str_starts(path, str("/"));
    if (absolute)
        buffer_add_byte(&result, '/');
    size_t root = result.length;
    size_t names = 0;
    while (path.length) {
        Str part = str_cut(&path, '/');
        bool up = str_is(part, "..");
        if (up && names > 0) {
            size_t slash = str_find_last_byte(buffer_text(&result), '/');
            result.length = slash == NOT_FOUND || slash < root ? root : slash;
            names--;
        } else if (part.length && !str_is(part, ".") && !(up && absolute)) {
            if (result.length > root)
                buffer_add_byte(&result, '/');
            buffer_add(&result, part);
            names += !up;
        }
    }
    return buffer_text(&result).data;
}

const char *path_reached(Arena *arena, const char *folder, const char *path) {
    return path_normalize(arena, str(path_join(arena, folder, path)));
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return "";
    return slash == path ? "/" : str_copy(arena, (Str){path, (size_t)(slash - path)}).data;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Str path_last_part(Str path) {
    return str_from(path, str_find_last_byte(path, '/') + 1);
}

Str path_extension(Str path) {
    size_t dot = str_find_last_byte(path, '.');
    if (dot == NOT_FOUND || str_find_byte(str_from(path, dot), '/') != NOT_FOUND)
        return str("");
    return str_from(path, dot);
}

const char *path_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return NULL;
    if (length == 0 || folder[length - 1] == '/' || path[length] == '\0')
        return path + length;
    return path[length] == '/' ? path + length + 1 : NULL;
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
    Buffer result = {.arena = arena};
    const char *rest;
    while (!(rest = path_within(path, folder)) && strcmp(folder, "/") != 0) {
        buffer_put(&result, "../");
        folder = path_folder(arena, folder);
    }
    return path_join(arena, buffer_text(&result).data, rest ? rest : path);
}

bool path_is_confined(Str path) {
    if (path.length == 0 || str_ends(path, str("/")) || str_find_byte(path, '\0') != NOT_FOUND)
        return false;
    while (path.length) {
        Str part = str_cut(&path, '/');
        if (part.length == 0 || str_in(part, ". .."))
            return false;
    }
    return true;
}

static const char ESCAPED_BYTES[] = "\"\\\t\n\r";
static const char ESCAPE_LETTERS[] = "\"\\tnr";

Str path_quote(Arena *arena, Str path) {
    Buffer quoted = {.arena = arena};
    buffer_add_byte(&quoted, '"');
    for (size_t i = 0; i < path.length; i++) {
        unsigned char byte = (unsigned char)path.data[i];
        size_t escape = str_find_byte(str(ESCAPED_BYTES), path.data[i]);
        if (escape != NOT_FOUND)
            buffer_format(&quoted, "\\%c", ESCAPE_LETTERS[escape]);
        else if (byte < 0x20 || byte >= 0x7f)
            buffer_format(&quoted, "\\%03o", byte);
        else
            buffer_add_byte(&quoted, path.data[i]);
    }
    buffer_add_byte(&quoted, '"');
    return quoted.length == path.length + 2 ? str_copy(arena, path) : buffer_text(&quoted);
}

/* Reads what follows a backslash. */
static bool take_escape(Str *rest, Buffer *path) {
    size_t escape = rest->length ? str_find_byte(str(ESCAPE_LETTERS), rest->data[0]) : NOT_FOUND;
    if (escape != NOT_FOUND) {
        buffer_add_byte(path, ESCAPED_BYTES[escape]);
        *rest = str_from(*rest, 1);
        return true;
    }
    unsigned value = 0;
    for (size_t i = 0; i < 3; i++) {
        if (i >= rest->length || rest->data[i] < '0' || rest->data[i] > '7')
            return false;
        value = value * 8 + (unsigned)(rest->data[i] - '0');
    }
    buffer_add_byte(path, (char)value);
    *rest = str_from(*rest, 3);
    return true;
}

bool path_unquote(Arena *arena, Str quoted, Str *path) {
    if (!str_starts(quoted, str("\""))) {
        *path = str_copy(arena, quoted);
        return true;
    }
    if (quoted.length < 2 || !str_ends(quoted, str("\"")))
        return false;
    Buffer plain = {.arena = arena};
    for (Str rest = str_slice(quoted, 1, quoted.length - 1); rest.length;) {
        char byte = rest.data[0];
        rest = str_from(rest, 1);
        if (byte != '\\')
            buffer_add_byte(&plain, byte);
        else if (!take_escape(&rest, &plain))
            return false;
    }
    *path = buffer_text(&plain);
    return true;
}

const char *path_for_shell(Arena *arena, const char *path) {
    bool is_plain = true;
    for (const char *byte = path; *byte; byte++)
        is_plain &= is_word_byte(*byte) || is_one_of(*byte, "./-+");
    return is_plain
               ? path
               : str_format(arena, "'%s'", str_replace(arena, str(path), str("'"), str("'\\''")).data).data;
}

bool path_has_folder(Str path, const char *names) {
    for (Str folder = str_cut(&path, '/'); path.length; folder = str_cut(&path, '/'))
        if (str_in(folder, names))
            return true;
    return false;
}
