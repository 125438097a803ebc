// A shard's range and its file, FOLDER/shard-I-of-N.json.
#include "tool/commands/sweep/sweep.h"

struct shard shard_new(void) {
    return (struct shard){.census = census_new(), .skipped = strings_new()};
}

void shard_free(struct shard *shard) {
    census_free(&shard->census);
    g_ptr_array_unref(shard->skipped);
}

// The first total % shards shards have one board more than the others.
uint64_t shard_start(const struct sweep *sweep, int index) {
    uint64_t longer = sweep->total % (uint64_t)sweep->shards;
    uint64_t before = (uint64_t)index;
    return sweep->total / (uint64_t)sweep->shards * before + (before < longer ? before : longer);
}

uint64_t shard_size(const struct shard *shard) {
    return shard_start(&shard->sweep, shard->index + 1) - shard_start(&shard->sweep, shard->index);
}

const char *describe_sweep(const struct sweep *sweep) {
    const char *const *options = sweep->puzzle->numbering->options;
    GString *text = g_string_new(sweep->puzzle->name);
    if (options[1])
        g_string_append_printf(text, " --%s %d --%s %d", options[0], sweep->size[0], options[1],
                               sweep->size[1]);
    else
        g_string_append_printf(text, " --%s %dx%d", options[0], sweep->size[0], sweep->size[1]);
    if (sweep->mutant || sweep->chosen)
        g_string_append_printf(text, " with %s", sweep->mutant ? sweep->mutant : sweep->chosen);
    g_string_append_printf(text, " in %d shard%s", sweep->shards, sweep->shards == 1 ? "" : "s");
    return text_of(text);
}

// A build's id is that of twinsolve's source, and then that of each external solver after a
// plus.
static bool are_same_solvers(const struct sweep *one, const struct sweep *other) {
    if (!one->build || !other->build)
        return true;
    if (one->version && one->version == other->version)
        return one->build == other->build;
    return strcmp(strchrnul(one->build, '+'), strchrnul(other->build, '+')) == 0;
}

void check_same_sweep(const struct sweep *sweep, const struct sweep *stored, const char *path) {
    const char *wanted = describe_sweep(sweep);
    const char *found = describe_sweep(stored);
    if (strcmp(wanted, found) != 0)
        bad_input("different sweeps: %s is of %s, not %s; use another folder", path, found, wanted);
    if (!are_same_solvers(sweep, stored))
        bad_input("%s was checked by another build of the solvers (%s, not %s), so its "
                  "results say nothing of this one; use another folder",
                  path, stored->build, sweep->build);
}

const char *shard_path(const char *folder, const struct shard *shard) {
    return formatted("%s/shard-%d-of-%d.json", folder, shard->index, shard->sweep.shards);
}

const char *sweep_finding_name(const char *signature, uint64_t number) {
    return formatted("%s-%" PRIu64, signature, number);
}

// Folders under this one count too, so the results of several machines can be copied side by side.
const struct error *list_shards(const char *folder, GPtrArray *paths) {
    g_autoptr(GPtrArray) all = strings_new();
    const struct error *error = try_find_files(folder, ".json", all);
    FOR_EACH (const char *, path, all)
        if (g_str_has_prefix(base_name(path), "shard-"))
            strings_add_each(paths, path);
    return error;
}

// Of the values, not the bytes, so a file may be laid out anew.
static json_t *checksum_of(json_t *object) {
    g_autofree char *text = json_dumps(object, JSON_COMPACT | JSON_SORT_KEYS);
    return text ? json_sprintf("%016" PRIx64, hash_bytes(text, strlen(text))) : NULL;
}

void shard_save(const struct shard *shard, const char *folder) {
    const struct sweep *sweep = &shard->sweep;
    const struct census *census = &shard->census;
    json_t *root = json_pack(
        "{si ss s[ii] ss? ss* ss* si si sI sI so si sI sO so sI}", "format_version", SWEEP_FORMAT,
        "puzzle", sweep->puzzle->name, "size", sweep->size[0], sweep->size[1], "mutant",
        sweep->mutant, "chosen", sweep->chosen, "build", sweep->build, "shard", shard->index,
        "shards", sweep->shards, "boards", census->boards, "disagreements", census->disagreements,
        "answers", json_of_answers(census->answers, ANSWER_BINS), "longest",
        MAX(census->longest, 0), "hardest", census->hardest, "findings", census->findings,
        "skipped_kernels", json_of_strings(shard->skipped), "core_milliseconds",
        (json_int_t)(1000 * shard->core_seconds));
    json_object_update_new(root, json_pack("{sO ss* sO}", "asked", census->asked, "version",
                                           sweep->version, "boards_by_build", census->builds));
    json_object_set_new(root, "checksum", checksum_of(root));
    save_json(shard_path(folder, shard), root);
}

static bool checksum_holds(json_t *root) {
    json_t *stored = json_incref(json_object_get(root, "checksum"));
    json_object_del(root, "checksum");
    json_t *computed = checksum_of(root);
    bool holds = json_equal(stored, computed);
    json_decref(stored);
    json_decref(computed);
    return holds;
}

static bool read_sweep(json_t *root, struct sweep *sweep) {
    const char *puzzle;
    if (json_unpack(root, "{ss s[ii] si}", "puzzle", &puzzle, "size", &sweep->size[0],
                    &sweep->size[1], "shards", &sweep->shards) != 0 ||
        !puzzle_named(puzzle))
        return false;
    sweep->puzzle = puzzle_named(puzzle);
    sweep->mutant = optional_text(root, "mutant");
    sweep->chosen = optional_text(root, "chosen");
    sweep->build = optional_text(root, "build");
    sweep->version = optional_text(root, "version");
    return sweep->puzzle->numbering && sweep->shards >= 1 && sweep->shards <= SHARDS_MAX &&
           !sweep->puzzle->numbering->count(sweep->size, &sweep->total);
}

static bool read_shard(json_t *root, struct shard *shard) {
    struct census *census = &shard->census;
    json_int_t milliseconds;
    json_t *findings;
    if (!read_sweep(root, &shard->sweep) ||
        json_unpack(root, "{si sI sI si sI so sI}", "shard", &shard->index, "boards",
                    &census->boards, "disagreements", &census->disagreements, "longest",
                    &census->longest, "hardest", &census->hardest, "findings", &findings,
                    "core_milliseconds", &milliseconds) != 0 ||
        !answers_of_json(json_object_get(root, "answers"), census->answers, ANSWER_BINS) ||
        !strings_of_json(json_object_get(root, "skipped_kernels"), shard->skipped))
        return false;
    shard->core_seconds = (double)milliseconds / 1000;
    merge_asked(census->asked, json_object_get(root, "asked"), false);
    json_object_update(census->findings, findings);
    if (json_object_update(census->builds, json_object_get(root, "boards_by_build")) != 0)
        census_credit(census, shard->sweep.build ? shard->sweep.build : "unknown", census->boards);
    // The file has 0 for no win too.
    if (census->longest == 0 && census->answers[answer_bin(0)] == 0)
        census->longest = NO_WIN;
    uint64_t answered = 0;
    for (int bin = 0; bin < ANSWER_BINS; bin++)
        answered += census->answers[bin];
    return shard->index >= 0 && shard->index < shard->sweep.shards && answered == census->boards &&
           census->boards <= shard_size(shard) && census->hardest < shard->sweep.total;
}

const struct error *shard_load(struct shard *shard, const char *path) {
    json_t *root = NULL;
    const struct error *error = load_stored(path, SWEEP_FORMAT, &root);
    if (!error && !(checksum_holds(root) && read_shard(root, shard)))
        error = line_error(path, 1, "the file is damaged; remove it and run its shard again");
    json_decref(root);
    return error;
}
