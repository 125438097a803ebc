#!/usr/bin/env bash
# One campaign for each task of a Slurm job array, with the task's number as its seed:
#
#   sbatch --array=1-50 fuzz.sbatch DIR --time 3600
#   twinsolve fuzz merge DIR/task-* --out DIR/all
#   twinsolve corpus add DIR/all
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
