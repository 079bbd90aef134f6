#!/bin/sh
# Runs searches as job arrays on the Slurm at hand, and compares them with the same in one piece.
set -eu
LIFEGL=$(realpath "$1")
export LIFEGL
script=$(realpath "$(dirname "$0")/search.sbatch")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

submit() {
	timeout 600 sbatch --wait "$@" || {
		tail lifegl-*.log >&2
		return 1
	}
}

# check NAME COMMAND FLAGS...
check() {
	name=$1
	shift
	"$LIFEGL" "$@" -o "$name.csv"
	submit --array=0-4 "$script" "$name" "$@"
	"$LIFEGL" merge "$name" -o merged.csv
	cmp "$name.csv" merged.csv

	rm "$name/shard-2-of-5.csv" "$name/shard-4-of-5.csv"
	if "$LIFEGL" merge "$name" -o merged.csv 2>complaint; then
		echo "merge did not miss two shards." >&2
		return 1
	fi
	grep 'shards 2,4 of 5 are missing' complaint
	SHARDS=5 submit --array=2,4 "$script" "$name" "$@"
	"$LIFEGL" merge "$name" -o again.csv
	cmp "$name.csv" again.csv
	echo "OK: the $name from Slurm equals the one in one piece"
}

check sweep sweep --rule epidemic:T64,64 --vary n12=0:0.2:0.02 --vary p20=0.1,0.2 --seeds 1-9 -g 300 --until extinct
check census census --root public --soups 5000
