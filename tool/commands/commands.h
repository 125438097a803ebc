// Each command takes the arguments from its own name on, and returns the exit code.
#pragma once

#include "tool/base/terminal.h"
#include "tool/runner/rules_file.h"

int command_solve(int argc, char **argv);
int command_validate(int argc, char **argv);
int command_gen(int argc, char **argv);
int command_fuzz(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_corpus(int argc, char **argv);
int command_mutants(int argc, char **argv);
int command_bench(int argc, char **argv);
int command_judge(int argc, char **argv);
int command_audit(int argc, char **argv);
int command_export(int argc, char **argv);
int command_sweep(int argc, char **argv);
