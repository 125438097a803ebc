#include "tool/fuzz/pool.h"

#include "fuzz/explain.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static struct path file_of(const struct pool *pool, const ts_board *board) {
    return path_of("%s/board-%016" PRIx64, pool->folder.text,
                   board_hash(pool->boards.puzzle, board));
}

static bool share(struct pool *pool, const ts_board *board, struct trouble *trouble) {
    return write_input(file_of(pool, board).text, pool->boards.puzzle, board, trouble);
}

// AFL++ refuses an empty folder, so it gets the board that no bytes at all stand for.
static bool share_something(struct pool *pool, struct trouble *trouble) {
    ts_board plainest;
    pool->boards.puzzle->decode(NULL, 0, &plainest);
    return !folder_is_empty(pool->folder.text) || share(pool, &plainest, trouble);
}

bool pool_lay_out(struct pool *pool, const char *parent, struct trouble *trouble) {
    pool->folder = path_of("%s/" POOL_FOLDER, parent);
    bool ok = make_folders(pool->folder.text, trouble);
    for (size_t i = 0; ok && i < pool->boards.count; i++)
        ok = share(pool, &pool->boards.items[i].board, trouble);
    return ok && share_something(pool, trouble);
}

static bool take_in(struct pool *pool, const char *folder, const char *start,
                    struct trouble *trouble) {
    struct strings paths = {0};
    list_starting_with(folder, start, &paths);
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++) {
        uint64_t name = hash_bytes(paths.items[i], strlen(paths.items[i]));
        ts_board board;
        if (hashes_have(&pool->files_read, name) ||
            !read_input(paths.items[i], pool->boards.puzzle, &board))
            continue;
        hashes_add(&pool->files_read, name);
        if (collection_add(&pool->boards, &board, NULL) && folder != pool->folder.text)
            ok = share(pool, &board, trouble);
    }
    strings_free(&paths);
    return ok;
}

bool pool_gather(struct pool *pool, const struct worker *workers, int count,
                 struct trouble *trouble) {
    bool ok = take_in(pool, pool->folder.text, "", trouble);
    for (int i = 0; ok && i < count; i++)
        if (workers[i].launch.engine->queue)
            ok = take_in(pool, workers[i].folder.text, workers[i].launch.engine->queue, trouble);
    return ok;
}

bool pool_withhold(struct pool *pool, const ts_board *board, struct trouble *trouble) {
    unlink(file_of(pool, board).text);
    return share_something(pool, trouble);
}

static struct path stored_path(const struct pool *pool, const char *campaign) {
    return path_of("%s/boards/%s.txt", campaign, pool->boards.puzzle->name);
}

bool pool_load(struct pool *pool, const char *campaign, struct trouble *trouble) {
    struct path path = stored_path(pool, campaign);
    return !path_exists(path.text) || collection_load_file(&pool->boards, path.text, trouble);
}

bool pool_save(struct pool *pool, const char *campaign, struct trouble *trouble) {
    if (pool->saved == pool->boards.count)
        return true;
    struct path path = stored_path(pool, campaign);
    if (!make_folder_for(path.text, trouble))
        return false;
    struct draft draft;
    draft_open(&draft);
    for (size_t i = 0; i < pool->boards.count; i++)
        print_board(draft.out, &pool->boards.items[i].board);
    pool->saved = pool->boards.count;
    return write_draft(path.text, &draft, WRITE_OVER, trouble);
}

void pool_free(struct pool *pool) {
    collection_free(&pool->boards);
    hashes_free(&pool->files_read);
}
