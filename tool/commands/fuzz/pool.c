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

static void share(struct pool *pool, const ts_board *board) {
    g_autofree char *text = text_of_board(board);
    const char *path = file_of(pool, board);
    texts_add(pool->files_read, path);
    write_text(path, text, WRITE_DISPOSABLE);
}

// AFL++ refuses an empty folder, so it gets the board that no bytes at all stand for.
static void share_something(struct pool *pool) {
    LOCAL_BOARD(plainest, pool->boards->puzzle->rules);
    pool->boards->puzzle->decode(NULL, 0, plainest);
    if (folder_is_empty(pool->folder))
        share(pool, plainest);
}

void pool_lay_out(struct pool *pool, const char *parent) {
    pool->folder = path_of(parent, POOL_FOLDER);
    make_folders(pool->folder);
    g_autoptr(GPtrArray) samples = sample_boards(pool->boards->puzzle);
    FOR_EACH (const ts_board *, board, samples)
        collection_add(pool->boards, board, NULL);
    FOR_EACH (struct entry *, entry, pool->boards->entries)
        share(pool, entry->board);
    share_something(pool);
}

void pool_gather(struct pool *pool, const struct worker *worker) {
    const char *queue = worker->launch.engine->queue;
    g_autoptr(GPtrArray) paths =
        queue ? list_starting_with(worker->folder, queue) : list_starting_with(pool->folder, "");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = intern(paths->pdata[i]);
        g_autofree ts_board *board = hashes_have(pool->files_read, (uintptr_t)path)
                                         ? NULL
                                         : read_engine_input(path, pool->boards->puzzle);
        if (!board)
            continue;
        texts_add(pool->files_read, path);
        if (collection_add(pool->boards, board, NULL) && queue)
            share(pool, board);
    }
}

void pool_offer(const struct pool *pool, const ts_board *board) {
    g_autofree char *text = text_of_board(board);
    write_text(file_of(pool, board), text, WRITE_DISPOSABLE);
}

void pool_withhold(struct pool *pool, const ts_board *board) {
    unlink(file_of(pool, board));
    share_something(pool);
}

const char *pool_path(const char *campaign, const struct puzzle *puzzle) {
    return formatted("%s/boards/%s.txt", campaign, puzzle->name);
}

const struct error *pool_load(struct pool *pool, const char *campaign) {
    const char *path = pool_path(campaign, pool->boards->puzzle);
    return path_exists(path) ? collection_load_file(pool->boards, path) : NULL;
}

void pool_save(struct pool *pool, const char *campaign) {
    if (pool->saved == collection_count(pool->boards))
        return;
    pool->saved = collection_count(pool->boards);
    g_autoptr(GPtrArray) boards = collection_boards(pool->boards);
    g_autofree char *text = input_text(boards_in(boards), boards->len);
    const char *path = pool_path(campaign, pool->boards->puzzle);
    make_folder_for(path);
    write_text(path, text, WRITE_OVER);
}
