// What came before a failure, as it was captured or read. Only a driver that logs them knows the
// calls; an engine keeps just its boards. triage.c makes a history of either, and nothing after
// that sees this form.
#pragma once

#include "tool/runner/driver_run.h"

struct lead_up {
    struct history *calls; // if they are known. Otherwise NULL, and the rest says what was checked.
    GPtrArray *boards;
    enum check_mode mode;
    uint64_t calls_made; // if the boards are only the last of what the solver met, or else 0
    bool is_stored;      // and so perhaps of another version's check
};
typedef struct lead_up LeadUp; // for g_autoptr()

struct lead_up *lead_up_new(enum check_mode mode); // with no boards yet
struct lead_up *lead_up_in_run(const struct driver_run *run, const struct finding *seen);
void lead_up_free(struct lead_up *lead_up);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LeadUp, lead_up_free)

// Makes the request one of the attempts, from 0, to repeat it. False if there is no such attempt.
enum { LEAD_UP_ATTEMPTS = 3 };
bool request_lead_up(struct request *request, const struct lead_up *lead_up, int attempt);

// The parts of history_file.c. The second is for the boards of a campaign.
void history_save(const struct history *history, const char *stem);
const struct error *lead_up_save(const struct lead_up *lead_up, const char *stem);
// What is stored beside this file of a board, and its path. Each is NULL if there is none.
const char *history_path_of(const char *board_path);
const struct error *lead_up_load(const char *board_path, const struct puzzle *puzzle,
                                 struct lead_up **loaded);
