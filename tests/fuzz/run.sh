#!/usr/bin/env bash
# run.sh BUILD_FOLDER [SECONDS [TARGET...]]: fuzzes each target in turn, and
# fails if any finds something. ./dev fuzz builds and calls it.
set -euo pipefail

build=$1
seconds=${2:-600}
targets=("${@:3}")
((${#targets[@]} > 0)) || mapfile -t targets < <("$build/agora-fuzz")

# Several targets write files for each input.
TMPDIR=$(mktemp -d --tmpdir=/dev/shm)
trap 'rm -rf "$TMPDIR"' EXIT
export TMPDIR ASAN_OPTIONS=log_path=stderr UBSAN_OPTIONS=log_path=stderr

status=0
for target in "${targets[@]}"; do
  folder=$build/fuzz/$target
  mkdir -p "$folder"/{corpus,finds,seeds}
  TIMEFORMAT="$target: %U + %S CPU seconds"
  time AGORA_FUZZ_TARGET=$target AGORA_FUZZ_SEEDS=$folder/seeds \
    "$build/agora-fuzz" -max_total_time="$seconds" -timeout=60 \
    -dict=tests/fuzz/words.dict -print_final_stats=1 \
    -artifact_prefix="$folder/finds/" "$folder"/{corpus,seeds} \
    &>"$folder/log" || {
    status=1
    echo "$target: failed; see $folder/log" >&2
  }
  grep -E 'number_of_executed_units|^SUMMARY|Test unit written' "$folder/log" || true
done
exit "$status"
