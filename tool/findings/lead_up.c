#include "tool/findings/lead_up.h"

struct lead_up *lead_up_new(enum check_mode mode) {
    return NEW(struct lead_up, .boards = boards_new(), .mode = mode);
}

struct lead_up *lead_up_in_run(const struct driver_run *run, const struct finding *seen) {
    const struct request *request = &run->request;
    struct lead_up *lead_up = lead_up_new(request->mode);
    if (request->logs_calls) {
        lead_up->calls = driver_history(run, seen);
        return lead_up;
    }
    lead_up->calls_made = job_activity(run->job)->calls;
    // A board shares its batch with some that follow it.
    size_t end = MIN((seen->index / BULK_BOARDS + 1) * BULK_BOARDS, request->count);
    for (size_t i = 0; i < end && (request->size || request->boards); i++)
        g_ptr_array_add(lead_up->boards, driver_board(run, i));
    return lead_up;
}

void lead_up_free(struct lead_up *lead_up) {
    history_free(lead_up->calls);
    g_ptr_array_unref(lead_up->boards);
    g_free(lead_up);
}

// The check may have changed since the boards were stored, and then makes other calls about them.
// So they also get every question, and the last gets the check for counters that wrap.
bool request_lead_up(struct request *request, const struct lead_up *lead_up, int attempt) {
    if (lead_up->calls) {
        request_history(request, lead_up->calls);
        return attempt == 0;
    }
    if (lead_up->boards->len == 0)
        return false;
    const enum check_mode modes[LEAD_UP_ATTEMPTS] = {lead_up->mode, AS_REPLAY, AS_WRAP_CHECK};
    request->mode = modes[attempt];
    request->boards = boards_in(lead_up->boards);
    request->count = lead_up->boards->len;
    request->reach.calls = lead_up->calls_made;
    if (attempt == 2) {
        request->boards += request->count - 1;
        request->count = 1;
    }
    if (request->mode == AS_WRAP_CHECK && request->variant != PLAIN)
        return false; // it would be too slow
    return attempt == 0 || (lead_up->mode != AS_WRAP_CHECK && (attempt == 2 || lead_up->is_stored));
}
