// Makes a workload in a driver, and hands it over through a file.
#include "fuzz/boards/budget.h"
#include "tool/commands/bench/bench.h"

struct making {
    const struct workload_source *source;
    int fast_place;
    bool only_legal;
    int file;
};

// Its board follows.
struct made_board {
    int answer, work;
};

static void make_boards(struct job *job, struct checker *checker, int, void *context) {
    const struct making *making = context;
    job->current = job->count;
    g_autoptr(GPtrArray) boards =
        make_workload(making->source, &checker->solvers[making->fast_place], making->only_legal);
    FILE *out = must_have(fdopen(making->file, "w"));
    FOR_EACH (const ts_board *, board, boards) {
        struct made_board made = {solver_ask(&checker->textbook, board, NO_LIMIT, NULL).moves,
                                  work_of(board)};
        fwrite(&made, sizeof made, 1, out);
        fwrite(board, board_bytes(board), 1, out);
    }
    if (fclose(out) != 0)
        _exit(EXIT_CANNOT_RUN);
}

struct driver_run *make_timed_boards(const struct selection *part,
                                     const struct workload_source *source, bool only_legal,
                                     struct timed_boards *made) {
    const struct puzzle *puzzle = source->puzzle;
    struct making making = {source, place_of_fast(part), only_legal, output_file()};
    struct driver_run *run = drive(&(struct request){.selection = part,
                                                     .mode = AS_BRIEF_SWEEP,
                                                     .ends_at = FIRST_FAILURE,
                                                     .count = 1,
                                                     .work = make_boards,
                                                     .context = &making});
    *made = (struct timed_boards){boards_new(), g_array_new(false, false, sizeof(int)),
                                  g_array_new(false, false, sizeof(double)), 0};
    size_t size = 0;
    g_autofree char *bytes = read_tail(making.file, SIZE_MAX, &size);
    close_file(&making.file);
    double work = 0;
    g_array_append_val(made->costs, work);
    for (const char *at = bytes;
         at < bytes + size && !run->is_cut_short && run->findings->len == 0;) {
        struct made_board head;
        memcpy(&head, at, sizeof head);
        g_ptr_array_add(made->boards, board_from_bytes(at + sizeof head, puzzle->rules));
        at += sizeof head + bytes_used_by(at + sizeof head, puzzle->rules);
        g_array_append_val(made->answers, head.answer);
        work += MAX(head.work, 1);
        made->most_work = MAX(made->most_work, head.work);
        g_array_append_val(made->costs, work);
    }
    for (guint i = 1; i < made->costs->len; i++)
        g_array_index(made->costs, double, i) /= work;
    return run;
}

void timed_boards_free(struct timed_boards *made) {
    g_ptr_array_unref(made->boards);
    g_array_unref(made->answers);
    g_array_unref(made->costs);
}
