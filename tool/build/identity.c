// A build is known by what was built: its module, and the libraries of the user's that this loads.
#include "tool/build/elf.h"
#include "tool/build/variants.h"

static const char *state_of_libraries(const struct source *source) {
    GString *state = g_string_new("");
    FOR_EACH (const char *, path, source->built_elsewhere) {
        struct stat status = {0};
        if (is_shared_object_name(path) && stat(path, &status) == 0)
            g_string_append_printf(state, "%ju %jd.%ld,", (uintmax_t)status.st_ino,
                                   (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
    return text_of(state);
}

const struct error *why_libraries_changed(const struct source *source) {
    if (state_of_libraries(source) == source->libraries_state)
        return NULL;
    return broken_error("a shared library of %s has changed since this command began; run it again",
                        source->name);
}

void identify_build(struct source *source) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) loaded = strings_new();
    strings_add_each(loaded, source->modules[PLAIN]);
    FOR_EACH (const char *, path, source->built_elsewhere)
        if (is_shared_object_name(path))
            strings_add_each(loaded, path);
    source->libraries_state = state_of_libraries(source);
    source->symbols = strings_new();
    FOR_EACH (const char *, path, loaded) {
        hash_loaded_parts(path, checksum);
        list_symbols(path, true, source->symbols);
    }
    source->hash = intern(g_checksum_get_string(checksum));
}

// Up to release 1.3 a build was known by its flags, its first file, and then each file that the
// compiler read. This repeats that for a source of one file; any other gets another hash.
static const char *hash_of_release_1_3(const struct source *source) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)source->cflags, -1);
    for (guint i = 0; i <= source->inputs->len; i++) {
        size_t size = 0;
        g_autofree char *text = try_read_file(source->inputs->pdata[i ? i - 1 : 0], &size);
        g_checksum_update(checksum, (const guchar *)(text ? text : ""), (gssize)size + 1);
        for (guint w = 0; i == 0 && w < source->words->len && source->words->len > 1; w++)
            g_checksum_update(checksum, source->words->pdata[w], -1);
    }
    return intern(g_checksum_get_string(checksum));
}

bool source_is_build(const struct source *source, const char *hash) {
    return g_str_has_prefix(source->hash, hash) ||
           g_str_has_prefix(hash_of_release_1_3(source), hash);
}
