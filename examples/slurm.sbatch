#!/usr/bin/env bash
#SBATCH --job-name=backstop --requeue --output=backstop-%A-%a.log
# Usage: sbatch --array=1-N slurm.sbatch FOLDER N [CI OPTION...]
# One shard of ci for each task of a job array. FOLDER must be on a shared file system. A task that
# was killed is submitted again by itself, as with --array=3.
set -euo pipefail
out=$1 shards=$2 part=$SLURM_ARRAY_TASK_ID
shift 2
exec backstop ci --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$part/$shards" --out "$out/part$part" "$@"
