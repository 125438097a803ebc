#!/usr/bin/env bash
# One shard of a sweep for each task of a Slurm job array:
#
#   sbatch --array=0-99 --time=4:00:00 sweep.sbatch 100 DIR marbles --size 7x7
#   twinsolve sweep report DIR
#
# The number of shards is an argument, so that the tasks which the report names as missing can be
# submitted again by themselves: sbatch --array=7,31 sweep.sbatch 100 DIR marbles --size 7x7
# Every node must see DIR. TWINSOLVE names the program, if it is not on PATH.
#SBATCH --job-name=twinsolve-sweep
#SBATCH --requeue
set -euo pipefail

shards=${1:?usage: sbatch --array=... sweep.sbatch SHARDS DIR PUZZLE SIZE-OPTION...}
folder=${2:?a folder must follow the number of shards}
exec "${TWINSOLVE:-twinsolve}" sweep "${@:3}" --out "$folder" \
    --shard "${SLURM_ARRAY_TASK_ID:?submit this with --array}/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}"
