// Which boards a baseline was timed on. It has a hash for each workload, in `context.workloads`.
#include "tool/commands/bench/bench.h"

const char *hash_of_boards(const GPtrArray *boards) {
    g_autofree char *text = text_of_boards(boards);
    return formatted("%.16s", interned(g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1)));
}

// Up to release 1.3 a baseline had no hashes. These workloads were the same for every user.
static const char *const OF_EARLIER_RELEASES[][2] = {
    {"snakes/uniform", "79d43fe9063d9d31"},     {"snakes/deep", "fc67f9ed2ed027b4"},
    {"snakes/unsolvable", "9c94912dd967de10"},  {"marbles/uniform", "5b44166f5f5ce5f3"},
    {"marbles/10x10", "cadcf669466276dd"},      {"marbles/deep", "04b8e8e7638f5f35"},
    {"marbles/unsolvable", "3aabcc2b90a36c0f"}, {"zigzag/20x20", "3633bcb29e6e8b88"},
    {"zigzag/deep", "0b2766bd7b95c50a"},
};

enum sameness boards_of_baseline(const json_t *baseline, const struct table *table) {
    const json_t *hashes = json_object_get(json_object_get(baseline, "context"), "workloads");
    const char *stored = optional_text(hashes, table_title(table));
    for (size_t i = 0; !hashes && i < G_N_ELEMENTS(OF_EARLIER_RELEASES); i++)
        if (strcmp(OF_EARLIER_RELEASES[i][0], table_title(table)) == 0)
            stored = OF_EARLIER_RELEASES[i][1];
    if (!stored)
        return UNKNOWN_BOARDS;
    return strcmp(stored, table->hash) == 0 ? SAME_BOARDS : OTHER_BOARDS;
}
