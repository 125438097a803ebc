#include "tool/solve/svg_file.h"

void sheet_open(struct sheet *sheet) {
    *sheet = (struct sheet){0};
    draft_open(&sheet->body);
}

void sheet_add(struct sheet *sheet, const struct puzzle *puzzle, const ts_board *board,
               const struct trail *trail) {
    if (sheet->boards == SHEET_BOARDS_MAX) {
        sheet->left_out++;
        return;
    }
    fprintf(sheet->body.out, "<g transform=\"translate(0 %d)\">\n", sheet->size.height);
    puzzle->picture->svg(sheet->body.out, board, trail);
    fputs("</g>\n", sheet->body.out);
    struct picture_size size = puzzle->picture->svg_size(board, trail);
    sheet->size.width = larger(sheet->size.width, size.width);
    sheet->size.height += size.height;
    sheet->boards++;
}

bool sheet_close(struct sheet *sheet, const char *path, struct trouble *trouble) {
    char *body = draft_close(&sheet->body);
    struct draft file;
    if (path) {
        svg_open(draft_open(&file), sheet->size);
        fprintf(file.out, SHEET_MARK "\n%s</svg>\n", body);
    }
    free(body);
    return !path || write_report(path, &file, trouble);
}
