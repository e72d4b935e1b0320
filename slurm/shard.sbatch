#!/usr/bin/env bash
# One task of the job array that `submit` starts. Arguments: RATMAZE SHARDS [COUNT OPTIONS]
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=logs/shard-%a.log
set -euo pipefail

ratmaze=$1 shards=$2 index=$SLURM_ARRAY_TASK_ID
shift 2

allocation=(--threads "$SLURM_CPUS_ON_NODE")
mebibytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * SLURM_CPUS_ON_NODE))}
if ((mebibytes > 0)); then
    allocation+=(--memory "$((mebibytes * 7 / 8))MiB")
fi

# Slurm signals every process of the job, and kills the rest once this script ends. So outlast the save.
trap : TERM
echo "job $SLURM_JOB_ID: shard $index/$shards on $SLURMD_NODENAME with ${allocation[*]}"
"$ratmaze" count maze --shard "$index/$shards" --checkpoint checkpoints "${allocation[@]}" "$@" >"shards/$index.partial" &
count=$!
# The warning of --signal comes to this shell alone, as USR1, and a count in the background ignores INT. TERM is not
# passed on: the count has had it from Slurm, and a second would cut its save short.
trap 'kill -TERM "$count" 2>/dev/null || true' USR1 INT
# Every trapped signal ends a wait early, so only the last wait gives the count's status.
while kill -0 "$count" 2>/dev/null; do wait "$count" || true; done
wait "$count"
sync "shards/$index.partial"
mv "shards/$index.partial" "shards/$index.txt"
