// Each command takes the arguments from its own name on, and ends the program.
#pragma once

#include "tool/runner/rules_file.h"

void command_solve(int argc, char **argv);
void command_validate(int argc, char **argv);
void command_gen(int argc, char **argv);
void command_fuzz(int argc, char **argv);
void command_replay(int argc, char **argv);
void command_corpus(int argc, char **argv);
void command_mutants(int argc, char **argv);
void command_bench(int argc, char **argv);
void command_judge(int argc, char **argv);
void command_audit(int argc, char **argv);
void command_export(int argc, char **argv);
void command_sweep(int argc, char **argv);
