#!/bin/bash
# Runs one shard of a match, a count, a build of tables or a proof in each task of a job array:
#
#   sbatch --array=1-8 array.sbatch FOLDER match checkers --games 300 --engine nodes=50000
#   sbatch --array=1-8 array.sbatch FOLDER perft checkers 17
#   sbatch --array=1-8 --mem=6G array.sbatch FOLDER endgame build checkers --pieces 7
#   sbatch --array=1-8 array.sbatch FOLDER solve phutball --size 13
#
# Then `saltus merge FOLDER` gives the result; tables need no merging. FOLDER must be one that
# every node can reach.
# To run only some tasks again, say how many there were: SHARDS=8 sbatch --array=3,5 ...
#
#SBATCH --job-name=saltus
#SBATCH --cpus-per-task=1
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

folder=${1:?give a folder, and then a match, perft, endgame build or solve command}
shift
task=${SLURM_ARRAY_TASK_ID:?submit this with --array=1-N}
shard=$task/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
cpus=${SLURM_CPUS_PER_TASK:-1}
saltus=${SALTUS:-saltus}
mkdir -p "$folder"

case ${1:-} in
match)
    # With --resume, a task that was requeued or ran out of time keeps its finished games.
    exec "$saltus" "$@" --shard "$shard" --concurrency "$cpus" --out "$folder/$task" --resume
    ;;
perft)
    exec "$saltus" "$@" --shard "$shard" --threads "$cpus" --json >"$folder/$task.json"
    ;;
endgame)
    exec "$saltus" "$@" --shard "$shard" --threads "$cpus" --dir "$folder"
    ;;
solve)
    exec "$saltus" "$@" --shard "$shard" --threads "$cpus" --checkpoint "$folder/$task"
    ;;
*)
    echo "only match, perft, endgame build and solve phutball have shards" >&2
    exit 2
    ;;
esac
