// A shard's range and its file, FOLDER/shard-I-of-N.json.
#include "tool/base/json.h"
#include "tool/sweep/sweep.h"

#include <inttypes.h>
#include <string.h>

// The first total % shards shards have one board more than the others.
uint64_t shard_start(const struct sweep *sweep, int index) {
    uint64_t longer = sweep->total % (uint64_t)sweep->shards;
    uint64_t before = (uint64_t)index;
    return sweep->total / (uint64_t)sweep->shards * before + (before < longer ? before : longer);
}

uint64_t shard_size(const struct shard *shard) {
    return shard_start(&shard->sweep, shard->index + 1) - shard_start(&shard->sweep, shard->index);
}

bool same_sweep(const struct sweep *one, const struct sweep *other) {
    return one->puzzle == other->puzzle && one->size[0] == other->size[0] &&
           one->size[1] == other->size[1] && one->mutant == other->mutant &&
           one->shards == other->shards;
}

struct path describe_sweep(const struct sweep *sweep) {
    const char *const *options = sweep->puzzle->numbering->options;
    struct path size =
        options[1]
            ? path_of("--%s %d --%s %d", options[0], sweep->size[0], options[1], sweep->size[1])
            : path_of("--%s %dx%d", options[0], sweep->size[0], sweep->size[1]);
    return path_of("%s %s%s%s in %d shard%s", sweep->puzzle->name, size.text,
                   sweep->mutant ? " --mutant " : "", sweep->mutant ? sweep->mutant->name : "",
                   sweep->shards, sweep->shards == 1 ? "" : "s");
}

struct path shard_path(const char *folder, const struct shard *shard) {
    return path_of("%s/shard-%d-of-%d.json", folder, shard->index, shard->sweep.shards);
}

struct path sweep_finding_stem(const struct sweep *sweep, const struct sweep_finding *finding) {
    return path_of("findings/%s/%s-%" PRIu64, sweep->puzzle->name, finding->signature,
                   finding->number);
}

// Folders under this one count too, so the results of several machines can be copied side by side.
bool list_shards(const char *folder, struct strings *paths, struct trouble *trouble) {
    struct strings all = {0};
    bool ok = find_files(folder, ".json", &all, trouble);
    for (size_t i = 0; i < all.count; i++)
        if (starts_with(base_name(all.items[i]), "shard-"))
            strings_add(paths, "%s", all.items[i]);
    strings_free(&all);
    return ok;
}

// Of the values, not the bytes, so a file may be laid out anew.
static json_t *checksum_of(json_t *object) {
    char *text = must_have(json_dumps(object, JSON_COMPACT | JSON_SORT_KEYS));
    json_t *checksum = json_sprintf("%016" PRIx64, hash_bytes(text, strlen(text)));
    free(text);
    return checksum;
}

bool shard_save(const struct shard *shard, const char *folder, struct trouble *trouble) {
    const struct sweep *sweep = &shard->sweep;
    const struct census *census = &shard->census;
    json_t *findings = json_object();
    for (int i = 0; i < census->finding_count; i++)
        json_object_set_new(findings, census->findings[i].signature,
                            json_integer((json_int_t)census->findings[i].number));
    json_t *root = json_pack(
        "{si ss s[ii] ss? si si sI sI so si sI so so sI}", "format_version", SWEEP_FORMAT, "puzzle",
        sweep->puzzle->name, "size", sweep->size[0], sweep->size[1], "mutant",
        sweep->mutant ? sweep->mutant->name : NULL, "shard", shard->index, "shards", sweep->shards,
        "boards", (json_int_t)census->boards, "disagreements", (json_int_t)census->disagreements,
        "answers", json_of_answers(census->answers, ANSWER_BINS), "longest", census->longest,
        "hardest", (json_int_t)census->hardest, "findings", findings, "skipped_kernels",
        json_of_strings(&shard->skipped), "core_milliseconds",
        (json_int_t)(1000 * shard->core_seconds));
    json_object_set_new(root, "checksum", checksum_of(root));
    return save_json(shard_path(folder, shard).text, root, trouble);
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
    const char *mutant = json_string_value(json_object_get(root, "mutant"));
    sweep->mutant = mutant ? mutant_named(sweep->puzzle, mutant) : NULL;
    return (!mutant || sweep->mutant) && sweep->shards >= 1 && sweep->shards <= SHARDS_MAX &&
           !sweep->puzzle->numbering->count(sweep->size, &sweep->total);
}

static bool read_shard(json_t *root, struct shard *shard) {
    struct census *census = &shard->census;
    json_int_t counts[4];
    json_t *findings;
    if (!read_sweep(root, &shard->sweep) ||
        json_unpack(root, "{si sI sI si sI so sI}", "shard", &shard->index, "boards", &counts[0],
                    "disagreements", &counts[1], "longest", &census->longest, "hardest", &counts[2],
                    "findings", &findings, "core_milliseconds", &counts[3]) != 0 ||
        !answers_of_json(json_object_get(root, "answers"), census->answers, ANSWER_BINS) ||
        !strings_of_json(json_object_get(root, "skipped_kernels"), &shard->skipped))
        return false;
    census->boards = (uint64_t)counts[0];
    census->disagreements = (uint64_t)counts[1];
    census->hardest = (uint64_t)counts[2];
    shard->core_seconds = (double)counts[3] / 1000;
    const char *signature;
    json_t *number;
    json_object_foreach(findings, signature, number)
        census_note_finding(census, signature, (uint64_t)json_integer_value(number));
    uint64_t answered = 0;
    for (int bin = 0; bin < ANSWER_BINS; bin++)
        answered += census->answers[bin];
    return shard->index >= 0 && shard->index < shard->sweep.shards && answered == census->boards &&
           census->boards <= shard_size(shard) && census->hardest < shard->sweep.total;
}

bool shard_load(struct shard *shard, const char *path, struct trouble *trouble) {
    *shard = (struct shard){0};
    json_t *root = load_stored(path, SWEEP_FORMAT, trouble);
    bool ok = root && checksum_holds(root) && read_shard(root, shard);
    json_decref(root);
    if (!ok)
        strings_free(&shard->skipped);
    return ok ||
           bad_line(trouble, path, 1, "the file is damaged; remove it and run its shard again");
}
