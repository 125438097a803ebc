#!/usr/bin/env bash
# One campaign for each task of a Slurm job array, with the task's number as its seed:
#
#   sbatch --array=1-50 --time=1:10:00 fuzz.sbatch DIR --time 3600
#   twinsolve fuzz merge DIR/task-* --out DIR/all
#   twinsolve corpus add DIR/all
#
# Options before this script's name are Slurm's, and those after DIR are twinsolve's. Slurm's limit
# must be the longer one, since a campaign checks its boards again after it has fuzzed.
#
# A task that is submitted again resumes its campaign. TWINSOLVE names the program, if it is not
# on PATH.
#SBATCH --job-name=twinsolve-fuzz
#SBATCH --requeue
set -euo pipefail

folder=${1:?usage: sbatch --array=... fuzz.sbatch DIR [FUZZ OPTION...]}
task=${SLURM_ARRAY_TASK_ID:?submit this with --array}
exec "${TWINSOLVE:-twinsolve}" fuzz "${@:2}" --out "$folder/task-$task" --seed "$task" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}"
