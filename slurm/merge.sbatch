#!/usr/bin/env bash
# The job that `submit` starts after the shards. Argument: RATMAZE
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --open-mode=append
#SBATCH --output=logs/merge.log
set -euo pipefail

"$1" merge shards/*.txt >count.partial
sync count.partial
mv count.partial count.txt
