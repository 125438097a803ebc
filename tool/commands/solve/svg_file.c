#include "tool/commands/solve/solve.h"

void svg_file_open(struct svg_file *file) {
    *file = (struct svg_file){0};
    buffer_open(&file->body);
}

void svg_file_add(struct svg_file *file, const ts_board *board, const char *play) {
    if (file->boards == SVG_BOARDS_MAX) {
        file->left_out++;
        return;
    }
    fprintf(file->body.out, "<g transform=\"translate(0 %d)\">\n", file->size.height);
    struct picture_size size = render_svg(file->body.out, board, play);
    fputs("</g>\n", file->body.out);
    file->size.width = larger(file->size.width, size.width);
    file->size.height += size.height;
    file->boards++;
}

bool svg_file_close(struct svg_file *file, const char *path, GError **error) {
    g_autofree char *body = buffer_close(&file->body);
    struct buffer whole;
    svg_open(buffer_open(&whole), file->size);
    fprintf(whole.out, SVG_MARK "\n%s</svg>\n", body);
    g_autofree char *text = buffer_close(&whole);
    return !path || write_report(path, text, error);
}
