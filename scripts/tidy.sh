#!/usr/bin/env bash
# Runs clang-tidy on one C++ file, unless it has passed before with the same
# text, project headers, checks and tool. Run from the checkout's root.
set -euo pipefail

file=$1
passed=${XDG_CACHE_HOME:-$HOME/.cache}/agora/tidy

key=$(
  {
    clang-tidy-22 --version
    c++ -std=c++20 -I. -Ibuild/generated -MM -MG "$file" |
      tr -s ' \\\n' '\n' | tail -n +2 | xargs sha256sum .clang-tidy 2>&1 || true
  } | sha256sum | cut -d' ' -f1
)
[[ -e $passed/$key ]] && exit 0

# Clang finds a deprecated call inside GCC 12's own std::stable_sort. The build
# still warns of ours.
if ! findings=$(clang-tidy-22 -p build --quiet \
  --extra-arg=-Wno-deprecated-declarations \
  --extra-arg=-Wno-unknown-warning-option "$file" 2>&1); then
  echo "$findings" >&2
  exit 1
fi
mkdir -p "$passed"
touch "$passed/$key"
