// Gives a function many boards in one process, as its site does. This only lets boards pass: one
// that does not is run again in a process of its own, and that run is graded.
//
// A whole run is held to the limits of one board, so each board in it is too. What is left when the
// limits end it goes to the next process.
#include "tool/boards/board_file.h"
#include "tool/contest/judge/runner.h"

enum { FIRST_BOARDS = 64, MOST_BOARDS = 4096 };
constexpr double SECONDS_A_RUN = 0.6;

struct stream {
    GPtrArray *boards;
    bool is_due; // some of those are run however late it is
    guint told;  // of those, how many the queue has heard of
    struct attempt_files files[BUILDS];
    struct process processes[BUILDS];
};

struct streaming {
    const struct runner *runner;
    const struct queue *queue;
    guint size; // of the next run
    bool has_more, is_wanted, can_share;
    double spent[BUILDS];
};

static void start_stream(struct streaming *streaming, struct stream *stream) {
    const struct queue *queue = streaming->queue;
    g_autofree char *input = text_of_boards(stream->boards);
    bool can_sanitize =
        stream->is_due || streaming->spent[SANITIZED_BUILD] <
                              streaming->spent[PLAIN_BUILD] + queue->sanitizer_head_start;
    for (enum build build = PLAIN_BUILD; build <= (can_sanitize ? queue->last_build : PLAIN_BUILD);
         build++)
        start_program(streaming->runner, build, 1, input, &stream->files[build],
                      &stream->processes[build]);
}

static void end_processes(struct stream *stream) {
    for (enum build build = PLAIN_BUILD; build < BUILDS; build++) {
        process_close(&stream->processes[build]);
        close_files(&stream->files[build]);
    }
}

// A line for each board that this build answered. NULL if it was not run, or was stopped.
static char **answers_of(struct streaming *streaming, struct stream *stream, enum build build,
                         struct ending *ending) {
    struct process *process = &stream->processes[build];
    while (process->supervisor && !process_has_ended(process, 0.05))
        if (stop_requested() || now() > streaming->queue->cut_off)
            return NULL;
    if (!process->supervisor)
        return NULL;
    *ending = process_wait(process);
    streaming->spent[build] += ending->cpu_seconds;
    g_autofree char *output = read_tail(stream->files[build].out, SIZE_MAX, NULL);
    char *end = strrchr(output, '\n');
    *(end ? end : output) = '\0';
    return g_strsplit(output, "\n", -1);
}

static bool passes_alone(struct streaming *streaming, const ts_board *board) {
    const struct queue *queue = streaming->queue;
    AUTO_TRIAL trial = {0};
    bool has_run = run_board(streaming->runner, *queue, board, &trial);
    streaming->is_wanted = has_run && queue->take(queue->context, &trial);
    return has_run && trial.reading.grade == RIGHT;
}

// Tells the queue of the boards that passed. Returns the build in which the next did not.
static enum build tell_passes(struct streaming *streaming, struct stream *stream, char **lines,
                              guint sanitized, double *seconds) {
    const struct queue *queue = streaming->queue;
    struct trial trial = {0};
    for (; lines[stream->told] && stream->told < stream->boards->len && streaming->is_wanted;
         stream->told++) {
        char *line = lines[stream->told];
        trial.board = stream->boards->pdata[stream->told];
        trial.answer = quick_answer(trial.board);
        trial.seconds = take_time_off(line);
        trial.reading =
            read_output(streaming->runner->problem, trial.board, trial.answer, line, strlen(line));
        if (trial.reading.grade != RIGHT)
            break;
        if (stream->told == sanitized)
            return SANITIZED_BUILD;
        trial.is_sanitized = sanitized != G_MAXUINT;
        *seconds += trial.seconds;
        streaming->is_wanted = queue->take(queue->context, &trial);
    }
    return PLAIN_BUILD;
}

// Goes through the stream's boards, in as many processes as that takes.
static void hear_out(struct streaming *streaming, struct stream *stream) {
    const struct queue *queue = streaming->queue;
    struct ending ending = {0};
    g_auto(GStrv) lines = answers_of(streaming, stream, PLAIN_BUILD, &ending);
    g_auto(GStrv) sanitized = answers_of(streaming, stream, SANITIZED_BUILD, &(struct ending){0});
    end_processes(stream);
    streaming->is_wanted &= lines && !stop_requested();
    if (!streaming->is_wanted)
        return;
    double seconds = 0;
    stream->told = 0;
    enum build build = tell_passes(
        streaming, stream, lines,
        sanitized && queue->last_build == SANITIZED_BUILD ? g_strv_length(sanitized) : G_MAXUINT,
        &seconds);
    guint told = stream->told;
    streaming->size = (guint)CLAMP(
        MIN(SECONDS_A_RUN * told / (seconds + 1e-6), 4.0 * streaming->size), 1, MOST_BOARDS);

    if (streaming->is_wanted && told < stream->boards->len) {
        const ts_board *board = stream->boards->pdata[told];
        // The limits were for one board, and the earlier ones may have used them up.
        bool has_run_out =
            !lines[told] && (ending.end == END_OF_MEMORY || ending.end == END_OF_OUTPUT ||
                             seconds > time_limit(streaming->runner) / 4);
        g_autoptr(GPtrArray) earlier = first_boards(stream->boards, told);
        if (passes_alone(streaming, board) && !(build == PLAIN_BUILD && has_run_out)) {
            // A solution that reads the input for itself may fail on more than one board there.
            streaming->can_share &= told > 0 || lines[0];
            if (streaming->can_share && streaming->is_wanted && queue->take_history)
                streaming->is_wanted = queue->take_history(
                    queue->context, board, earlier, build,
                    build == PLAIN_BUILD && !was_ended_from_outside(ending) &&
                        (lines[told] || ending.end == END_EXITED || ending.end == END_SIGNALLED));
        }
        told++;
    }
    g_ptr_array_remove_range(stream->boards, 0, told);
}

static bool fill(struct streaming *streaming, struct stream *stream, bool is_first) {
    const struct queue *queue = streaming->queue;
    while (streaming->has_more &&
           stream->boards->len < (streaming->can_share ? streaming->size : 1)) {
        const ts_board *board = is_first || queue->is_due || now() < queue->last_start
                                    ? queue->next(queue->context)
                                    : NULL;
        streaming->has_more = board;
        stream->is_due |= queue->is_due;
        if (board)
            g_ptr_array_add(stream->boards, board_duplicate(board));
    }
    return stream->boards->len > 0;
}

void run_queue(const struct runner *runner, const struct queue *queue) {
    if (!runner->program->has_caller || !queue->may_share_process || queue->earlier) {
        run_each_alone(runner, queue);
        return;
    }
    struct streaming streaming = {runner, queue, FIRST_BOARDS, true, true, true, {0}};
    struct stream streams[runner->jobs];
    for (int i = 0; i < runner->jobs; i++) {
        streams[i] = (struct stream){.boards = boards_new()};
        if (fill(&streaming, &streams[i], i == 0))
            start_stream(&streaming, &streams[i]);
    }
    // Results are told in order, so a stream that has boards left is started again at once.
    for (int turn = 0; streaming.is_wanted && streams[turn].boards->len > 0;) {
        struct stream *stream = &streams[turn];
        hear_out(&streaming, stream);
        if (now() > queue->last_start && !stream->is_due)
            g_ptr_array_set_size(stream->boards, 0);
        if (stream->boards->len == 0) {
            stream->is_due = false;
            turn = (turn + 1) % runner->jobs;
            fill(&streaming, stream, false);
        }
        if (streaming.is_wanted && stream->boards->len > 0)
            start_stream(&streaming, stream);
    }
    for (int i = 0; i < runner->jobs; i++) {
        end_processes(&streams[i]);
        g_ptr_array_unref(streams[i].boards);
    }
}
