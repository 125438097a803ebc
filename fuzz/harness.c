// The harness of both engines, compiled once for each puzzle with PUZZLE_NAME set.
// Run alone it checks boards and aborts on a disagreement. See tally.h for its use in a campaign.
#include "fuzz/engine/counters.h"
#include "fuzz/engine/injected_faults.h"
#include "fuzz/engine/reward.h"
#include "fuzz/explain.h"
#include "fuzz/mutate.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { EXIT_CANNOT_RUN = 3 };

static struct checker checker;
static enum drill drill;
static struct tally own_tally;
static struct tally *tally = &own_tally;
static const char *spool;
static bool keep_going;

_Noreturn static void give_up(const char *subject, const char *cause) {
    fprintf(stderr, "twinsolve harness: %s: %s\n", subject, cause);
    _exit(EXIT_CANNOT_RUN);
}

static struct tally *map_tally(const char *path) {
    int fd = open(path, O_RDWR | O_CLOEXEC);
    void *memory =
        fd < 0 ? MAP_FAILED : mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (memory == MAP_FAILED)
        give_up(path, strerror(errno));
    close(fd);
    return memory;
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    const struct puzzle *puzzle = puzzle_named(PUZZLE_NAME);
    const struct mutant *mutant = NULL;
    const char *name = getenv(ENV_MUTANT);
    if (name && *name) {
        mutant = mutant_named(puzzle, name);
        drill = drill_named(name);
        if (!mutant && !drill)
            give_up(name, "no such planted bug");
    }
    char error[160];
    if (!checker_open(&checker, puzzle, mutant, error, sizeof error))
        give_up(PUZZLE_NAME, error);
    const char *tally_path = getenv(ENV_TALLY);
    if (tally_path)
        tally = map_tally(tally_path);
    spool = getenv(ENV_SPOOL);
    keep_going = spool && getenv(ENV_KEEP_GOING);
    return 0;
}

// The first few of a kind are spooled, then ever fewer, so a common bug cannot flood the folder.
static bool is_worth_spooling(uint64_t count) {
    return count <= 4 || (count & (count - 1)) == 0;
}

// Returns false if the input was not saved.
static bool spool_input_in_hand(const char *kind) {
    char draft[PATH_MAX];
    char path[PATH_MAX];
    snprintf(draft, sizeof draft, "%s/.draft", spool);
    snprintf(path, sizeof path, "%s/%s%" PRIu64, spool, kind, tally->executions);
    int fd = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0)
        return false;
    bool written = write(fd, tally->in_hand, tally->size_in_hand) == (ssize_t)tally->size_in_hand;
    return close(fd) == 0 && written && rename(draft, path) == 0;
}

static void report(const ts_board *board, const struct verdict *verdict) {
    if (tally->first_disagreement == 0)
        tally->first_disagreement = tally->executions;
    char signature[SIGNATURE_MAX];
    verdict_signature(verdict, signature);
    uint64_t hash = hash_bytes(signature, strlen(signature));
    int bin = 0;
    while (bin < SIGNATURE_BINS - 1 && tally->disagreements[bin].count &&
           tally->disagreements[bin].signature != hash)
        bin++;
    tally->disagreements[bin].signature = hash;
    uint64_t count = ++tally->disagreements[bin].count;
    bool is_kept =
        spool && (!is_worth_spooling(count) || spool_input_in_hand(SPOOLED_DISAGREEMENT));
    if (keep_going && is_kept)
        return;
    fprintf(stderr, LOGGED_DISAGREEMENT "%s\n", signature);
    print_board(stderr, board);
    explain_verdict(stderr, &checker, board, verdict);
    fputc('\n', stderr);
    abort();
}

static void reward(const struct features *features) {
    for (int word = 0; word < FEATURE_WORDS; word++)
        for (uint64_t bits = features->bits[word]; bits; bits &= bits - 1)
            reward_feature(64 * word + __builtin_ctzll(bits));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const struct puzzle *puzzle = checker.puzzle;
    if (tally->size_in_hand && spool && is_worth_spooling(++tally->deaths))
        spool_input_in_hand(SPOOLED_SUSPECT);
    ts_board board;
    puzzle->decode(data, size, &board);
    tally->size_in_hand = puzzle->encode(&board, tally->in_hand);
    tally->executions++;

    int answer;
    struct verdict verdict;
    bool agrees = check(&checker, &board, 1, &answer, &verdict) == 1;
    tally->answers[answer_bin(answer)]++;
    run_drill(drill, answer);
    if (!agrees)
        report(&board, &verdict);

    struct survey survey;
    puzzle->survey(&board, &survey);
    reward(&survey.features);
    tally->size_in_hand = 0;
    return 0;
}

// libFuzzer calls these two. AFL++ loads the same mutator from afl_mutator.c.

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed) {
    struct random random = random_seeded(seed);
    uint8_t bytes[BOARD_BYTES_MAX];
    size = mutate_bytes(checker.puzzle, &random, data, size, other, other_size, bytes);
    size = size < room ? size : room;
    memcpy(out, bytes, size);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return LLVMFuzzerCustomCrossOver(data, size, NULL, 0, data, room, seed);
}
