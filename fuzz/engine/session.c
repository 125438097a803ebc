#include "fuzz/engine/session.h"
#include "fuzz/engine/counters.h"

#include <inttypes.h>

// AFL++'s own code is not built with MemorySanitizer, so the inputs that it fills look
// uninitialised, and so does what its fork server writes before the first input.
#ifdef UNDER_MSAN
#include <sanitizer/msan_interface.h>
#define WITH_MSAN(call) call
#else
#define WITH_MSAN(call)
#endif

struct session *session_start(const struct puzzle *puzzle) {
    struct session *session = must_allocate(1, sizeof *session);
    session->input = input_open(puzzle);
    session->board = board_new(puzzle->rules);
    session->counters = map_counters(puzzle->rules);
    session->seen = map_shared(ENV_SEEN, SEEN_BYTES);
    session->input.archive = counters_archive(session->counters, puzzle);
    session->pending = getenv(ENV_PENDING);
    const char *folder = getenv(ENV_FOLDER);
    if (folder && chdir(folder) != 0) {
        perror("twinsolve harness: cannot enter the user's folder");
        _exit(EXIT_CANNOT_RUN);
    }
    session->keep_going = session->pending && getenv(ENV_KEEP_GOING);
    WITH_MSAN(__msan_scoped_disable_interceptor_checks());
    return session;
}

// The first few of a kind are saved, then ever fewer, so a common bug cannot flood the folder.
static bool is_worth_saving(uint64_t count) {
    return count <= 4 || (count & (count - 1)) == 0;
}

// Saves the board of the last execution. Returns false if it could not.
static bool save_last_board(const struct session *session) {
    const struct rules *rules = session->input.puzzle->rules;
    struct counters *counters = session->counters;
    char temporary[PATH_MAX];
    char path[PATH_MAX];
    snprintf(temporary, sizeof temporary, "%s/.unfinished", session->pending);
    snprintf(path, sizeof path, "%s/" PENDING_NAME, session->pending, counters->process_start,
             counters->executions);
    FILE *file = fopen(temporary, "we");
    if (!file)
        return false;
    print_board(file, history_board(counters, rules, counters->executions - 1));
    return fclose(file) == 0 && rename(temporary, path) == 0;
}

// AFL++ starts a new process after a death, and passes over some deaths in silence: those on its
// seeds, and those by exit(0).
static void start_process(struct session *session) {
    struct counters *counters = session->counters;
    if (counters->is_checking && session->pending && is_worth_saving(++counters->deaths))
        save_last_board(session);
    counters->is_checking = false;
    counters->process_start = counters->executions;
    counters_activity(counters)->solver = NOT_IN_A_SOLVER;
    counters_activity(counters)->process = getpid();
    WITH_MSAN(__msan_scoped_enable_interceptor_checks());
}

// Solvers are loaded with the first board, and so after AFL++ has forked: a fork would lose the
// threads that their constructors start.
static void load_solvers(struct session *session) {
    const struct puzzle *puzzle = session->input.puzzle;
    // Someone who runs a target by hand on a file wants every question asked.
    struct budget budget = session->pending ? CAMPAIGN_BUDGET : REPLAY_BUDGET;
    const char *error;
    session->checker = checker_new(puzzle, getenv(ENV_SOLVER), budget,
                                   counters_activity(session->counters), &error);
    if (!session->checker) {
        fprintf(stderr, "twinsolve harness: %s: %s\n", puzzle->name, error);
        _exit(EXIT_CANNOT_RUN);
    }
    // With no solver of the user's, each board is searched again by `textbook`, and by `fast` under
    // the sanitizers.
    enum { WORK_OF_AN_EXECUTION = 5000, AGAINST_TEXTBOOK = 16 };
    struct archive *archive = session->input.archive;
    archive->check_work = puzzle->survey ? WORK_OF_AN_EXECUTION : 0;
    archive->check_factor =
        session->checker->quick_oracle == &session->checker->textbook ? AGAINST_TEXTBOOK : 0;
}

// The mutator has searched its own boards already, perhaps in another process.
static void find_features(const struct session *session) {
    const struct puzzle *puzzle = session->input.puzzle;
    struct archive *archive = session->input.archive;
    if (!archive->has_features || archive->hash != board_hash(session->board))
        archive_add(archive, FROM_ENGINE, session->board);
    else if (puzzle->remember)
        puzzle->remember(session->board, archive->survey);
}

void session_take_input(struct session *session, const uint8_t *data, size_t size) {
    if (!session->checker)
        start_process(session);
    WITH_MSAN(__msan_unpoison(data, size));
    input_start(&session->input, data, size);
}

const ts_board *session_next_board(struct session *session) {
    struct counters *counters = session->counters;
    // AFL++ would go on after a disagreement, until the campaign stops it.
    bool is_over = counters->first_disagreement && session->pending && !session->keep_going;
    if ((is_over && session->checker) || !input_next(&session->input, session->board))
        return NULL;
    add_to_history(counters, session->board);
    counters->executions++;
    counters->is_checking = true;
    if (!session->checker)
        load_solvers(session);
    session->checker->is_repeat = mark_as_seen(session->seen, session->board);
    find_features(session);
    session->checker->known_answer = &session->input.archive->features.answer;
    return session->board;
}

// How many failures of this kind there have been, this one included.
static uint64_t count_disagreement(struct counters *counters, const struct verdict *verdict) {
    char signature[SIGNATURE_SIZE];
    verdict_signature(verdict, signature);
    uint64_t hash = hash_bytes(signature, strlen(signature));
    int bin = 0;
    while (bin < SIGNATURE_BINS - 1 && counters->disagreements[bin].count &&
           counters->disagreements[bin].signature != hash)
        bin++;
    counters->disagreements[bin].signature = hash;
    return ++counters->disagreements[bin].count;
}

bool session_carries_on_after(struct session *session, const struct verdict *verdict) {
    struct counters *counters = session->counters;
    if (counters->first_disagreement == 0)
        counters->first_disagreement = counters->executions;
    uint64_t count = count_disagreement(counters, verdict);
    bool is_kept = session->pending && (!is_worth_saving(count) || save_last_board(session));
    return is_kept && session->keep_going;
}

void session_explain(const struct session *session, const struct verdict *verdict) {
    char signature[SIGNATURE_SIZE];
    verdict_signature(verdict, signature);
    fprintf(stderr, "DISAGREEMENT %s\n", signature);
    explain_verdict(stderr, session->checker, session->board, verdict);
    fputc('\n', stderr);
}

void session_count(struct session *session, const struct verdict *verdict) {
    const struct features *features = &session->input.archive->features;
    for (int word = 0; word < FEATURE_WORDS; word++)
        for (uint64_t bits = features->set.bits[word] & ~session->rewarded.bits[word]; bits;
             bits &= bits - 1)
            reward_feature(64 * word + __builtin_ctzll(bits));
    // In a campaign, libFuzzer looks only for edges that are new to its process, so it need not be
    // told of a feature twice. But it warms up on an empty input, and takes no note of its edges.
    // AFL++ ranks each input by all of its edges.
    if (session->pending && !give_edges_to_afl && session->input.size > 0)
        features_merge(&session->rewarded, &features->set);
    // Of several solvers, the first is followed.
    const uint8_t *const *edges = session->checker->solvers->external.edges;
    if (edges)
        archive_note_edges(session->input.archive, session->board, edges[0],
                           (size_t)(edges[1] - edges[0]));
    if (give_edges_to_afl)
        give_edges_to_afl();
    session->counters->answers[answer_bin(verdict->answer)]++;
    session->counters->is_checking = false;
}
