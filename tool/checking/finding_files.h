// A finding on disk, whichever command found it:
//
//     STEM.in, .out   the shrunk board, and its fewest moves
//     STEM.orig       the board as it was first found
//     STEM.log        what happened, and the output of a process that died
//     STEM.bytes      the board as an engine's input
//     STEM.history    only if the board does not fail alone
#pragma once

#include "tool/checking/triage.h"

bool save_finding(const char *stem, const struct evidence *evidence, GError **error);
bool copy_finding(const char *from_stem, const char *to_stem, GError **error);
// NAME, or NAME-2 and so on: the first that no finding in the folder has.
char *free_finding_name(const char *folder, const char *name);

// Its board and what went wrong on it, from its files.
char *account_of(const char *stem);
// The command that checks the boards in this file again. `flags` are subject_flags(), or "".
char *replay_command(const char *program, const char *path, const char *flags);
// The flags for that command.
char *replay_flags(const struct subject *subject, const struct puzzle *puzzle);
// Shows a finding that has been saved: its account, its file and the command that reproduces it.
void print_finding(const char *stem, const char *kind, const char *flags);
