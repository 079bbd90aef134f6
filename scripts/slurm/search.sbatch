#!/bin/sh
# Runs a sweep or a census as a Slurm job array, with a shard for each task:
#
#   sbatch --array=1-64 search.sbatch FOLDER sweep --soup 128 --rule :T128 --seeds 1-1e6 -g 5000
#   lifegl merge FOLDER -o all.csv
#
# Every node must see FOLDER, and lifegl on the PATH or in LIFEGL. To run some shards again,
# give their numbers, and in SHARDS how many there are in all:
#
#   SHARDS=64 sbatch --array=3,17-19 search.sbatch FOLDER sweep ...
#
# A task goes on from its file. Slurm requeues one that was preempted, but not one that ran out of
# time: submit that again.
#
# Time, cores and GPUs are sbatch's own options, such as --time, --cpus-per-task and --gpus.
#
#SBATCH --job-name=lifegl
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=lifegl-%A_%a.log
set -eu

if [ $# -lt 2 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
	echo "usage: sbatch --array=1-N search.sbatch FOLDER sweep|census FLAGS..." >&2
	exit 2
fi
folder=$1
shift
mkdir -p "$folder"

if [ -n "${SHARDS:-}" ]; then
	shard=$SLURM_ARRAY_TASK_ID
	shards=$SHARDS
	flag=$shard/$shards
else
	# The same number as auto's, which also refuses an array with gaps.
	shard=$(((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN) / ${SLURM_ARRAY_TASK_STEP:-1} + 1))
	shards=$SLURM_ARRAY_TASK_COUNT
	flag=auto
fi
file=$folder/shard-$shard-of-$shards.csv

# Earlier releases named a file by its task. A census says which shard it is, and a sweep's has run K.
for old in "$folder/$SLURM_ARRAY_TASK_ID.csv" "$folder/$shard.csv" "$folder/$((shard - 1)).csv"; do
	if [ ! -e "$file" ] && grep -qsE "part $shard of $shards done |,$shard,sweep-" "$old"; then
		file=$old
	fi
done

# Not every cluster pins a task to its cores.
export GOMAXPROCS="${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}"

exec "${LIFEGL:-lifegl}" "$@" --resume --shard "$flag" -o "$file"
