#include "tool/base/markdown.h"

#include "tool/base/files.h"
#include "tool/base/text.h"

GString *markdown_new(const char *command, const char *verdict, const GError *error) {
    GString *page = g_string_new("");
    g_string_printf(page, "\n### twinsolve %s: %s\n\n", command,
                    error ? "did not finish" : verdict);
    if (error)
        markdown_block(page, error->message);
    return page;
}

void markdown_text(GString *page, const char *text) {
    g_autofree char *safe = printable(text, strlen(text));
    for (const char *at = safe; *at; at++) {
        if (strchr("\\`*_[]<>|&~!@#$", *at))
            g_string_append_c(page, '\\');
        g_string_append_c(page, *at == '\n' ? ' ' : *at);
    }
}

void markdown_block(GString *page, const char *text) {
    g_autofree char *safe = printable(text, strlen(text));
    g_autoptr(GString) fence = g_string_new("```");
    while (strstr(safe, fence->str))
        g_string_append_c(fence, '`');
    g_string_append_printf(page, "%s\n%s\n%s\n\n", fence->str, g_strchomp(safe), fence->str);
}

bool markdown_append(GString *page, const char *path, GError **error) {
    g_autofree char *text = g_string_free(page, false);
    return append_report(path, text, error);
}
