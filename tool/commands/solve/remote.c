// Asks an external solver about one board after another.
#include "tool/commands/solve/remote.h"
#include "fuzz/boards/answer.h"

#include <sys/socket.h>

enum { LARGEST_LEAK_KB = 1 << 20 };

// The first is followed by a board, and the second by a play.
struct request {
    int limit;
    bool wants_play;
    size_t board_size;
};

struct reply {
    int moves;
    size_t play_size;
    bool has_plays;
    bool is_last; // the process has leaked so much that it ends
};

static bool receive(int socket, void *bytes, size_t size) {
    return recv(socket, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

static bool transmit(int socket, const void *bytes, size_t size) {
    return send(socket, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static int serve(void *context) {
    const struct remote *remote = context;
    int socket = remote->their_socket;
    struct solver solver;
    const char *cause;
    if (!solver_open(remote->puzzle, remote->source->modules[PLAIN], &solver, &cause))
        return fprintf(stderr, "%s\n", cause) > 0;
    LOCAL_BOARD(board, remote->puzzle->rules);
    struct reply reply = {.has_plays = solver.limits[PLAY] != NEVER};
    long settled = 0;
    for (struct request request; !reply.is_last && receive(socket, &request, sizeof request) &&
                                 receive(socket, board, request.board_size);) {
        const char *play = "";
        reply.moves =
            solver_ask(&solver, board, request.limit, request.wants_play ? &play : NULL).moves;
        reply.play_size = strlen(play) + 1;
        struct rusage used;
        getrusage(RUSAGE_SELF, &used);
        settled = settled ? settled : used.ru_maxrss;
        reply.is_last = used.ru_maxrss > settled + LARGEST_LEAK_KB;
        fflush(stdout);
        transmit(socket, &reply, sizeof reply);
        transmit(socket, play, reply.play_size);
    }
    return 0;
}

// What the solver prints goes to standard error, apart from the answers.
static void start(struct remote *remote) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        broken("cannot make a socket: %s", strerror(errno));
    remote->socket = ends[0];
    remote->their_socket = ends[1];
    AUTO_COMMAND command = command_new();
    if (remote->source->built_elsewhere->len > 0)
        strings_add(command.environment, ENV_LIBRARIES "=1");
    command.function = serve;
    command.context = remote;
    command.out = command.err = STDERR_FILENO;
    remote->process = process_start(&command);
    close_file(&remote->their_socket);
}

void remote_ask(struct remote *remote, const ts_board *board, int limit, bool wants_play,
                int *moves, char *play) {
    if (!remote->socket)
        start(remote);
    struct request request = {limit, wants_play, board_bytes(board)};
    struct reply reply;
    if (!transmit(remote->socket, &request, sizeof request) ||
        !transmit(remote->socket, board, request.board_size) ||
        !receive(remote->socket, &reply, sizeof reply) ||
        !receive(remote->socket, play, reply.play_size))
        broken("the solver ended the process: it %s",
               describe_ending(process_wait(&remote->process)));
    *moves = reply.moves;
    remote->has_plays = reply.has_plays;
    if (reply.is_last)
        remote_close(remote);
}

void remote_close(struct remote *remote) {
    close_file(&remote->socket);
    process_close(&remote->process);
}
