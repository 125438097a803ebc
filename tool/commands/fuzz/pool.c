// The boards that the engines keep.
#include "tool/commands/fuzz/engines.h"

struct pool pool_new(const struct puzzle *puzzle) {
    return (struct pool){.boards = collection_new(puzzle), .files_read = hashes_new()};
}

void pool_free(struct pool *pool) {
    collection_free(pool->boards);
    g_hash_table_unref(pool->files_read);
}

static const char *file_of(const struct pool *pool, const ts_board *board) {
    return formatted("%s/board-%016" PRIx64, pool->folder, board_hash(board));
}

static bool share(struct pool *pool, const ts_board *board, GError **error) {
    g_autofree char *text = text_of_board(board);
    const char *path = file_of(pool, board);
    texts_add(pool->files_read, path);
    return write_text(path, text, WRITE_DISPOSABLE, error);
}

// AFL++ refuses an empty folder, so it gets the board that no bytes at all stand for.
static bool share_something(struct pool *pool, GError **error) {
    LOCAL_BOARD(plainest, pool->boards->puzzle->rules);
    pool->boards->puzzle->decode(NULL, 0, plainest);
    return !folder_is_empty(pool->folder) || share(pool, plainest, error);
}

bool pool_lay_out(struct pool *pool, const char *parent, GError **error) {
    pool->folder = path_of(parent, POOL_FOLDER);
    bool ok = make_folders(pool->folder, error);
    g_autoptr(GPtrArray) samples = sample_boards(pool->boards->puzzle);
    FOR_EACH (const ts_board *, board, samples)
        collection_add(pool->boards, board, NULL);
    FOR_EACH_WHILE (struct entry *, entry, pool->boards->entries, ok)
        ok = share(pool, entry->board, error);
    return ok && share_something(pool, error);
}

bool pool_gather(struct pool *pool, const struct worker *worker, GError **error) {
    const char *queue = worker->launch.engine->queue;
    g_autoptr(GPtrArray) paths =
        queue ? list_starting_with(worker->folder, queue) : list_starting_with(pool->folder, "");
    bool ok = true;
    for (guint i = 0; ok && i < paths->len; i++) {
        const char *path = intern(paths->pdata[i]);
        g_autofree ts_board *board = hashes_have(pool->files_read, (uintptr_t)path)
                                         ? NULL
                                         : read_engine_input(path, pool->boards->puzzle);
        if (!board)
            continue;
        texts_add(pool->files_read, path);
        if (collection_add(pool->boards, board, NULL) && queue)
            ok = share(pool, board, error);
    }
    return ok;
}

bool pool_offer(const struct pool *pool, const ts_board *board, GError **error) {
    g_autofree char *text = text_of_board(board);
    return write_text(file_of(pool, board), text, WRITE_DISPOSABLE, error);
}

bool pool_withhold(struct pool *pool, const ts_board *board, GError **error) {
    unlink(file_of(pool, board));
    return share_something(pool, error);
}

const char *pool_path(const char *campaign, const struct puzzle *puzzle) {
    return formatted("%s/boards/%s.txt", campaign, puzzle->name);
}

bool pool_load(struct pool *pool, const char *campaign, GError **error) {
    const char *path = pool_path(campaign, pool->boards->puzzle);
    return !path_exists(path) || collection_load_file(pool->boards, path, error);
}

bool pool_save(struct pool *pool, const char *campaign, GError **error) {
    if (pool->saved == collection_count(pool->boards))
        return true;
    pool->saved = collection_count(pool->boards);
    g_autoptr(GPtrArray) boards = collection_boards(pool->boards);
    g_autofree char *text = input_text(boards_in(boards), boards->len);
    const char *path = pool_path(campaign, pool->boards->puzzle);
    return make_folder_for(path, error) && write_text(path, text, WRITE_OVER, error);
}
