#!/usr/bin/env bash
# Tells stories in scratch copies of the OpenSimulator in OPENSIM_BIN, with a
# real client, and prints their transcripts. Needs .NET 8, grpcurl, sqlite3 and
# build/agora (or AGORA_BIN).
#
#   run.sh            every story but the long ones
#   run.sh --long     the long ones, one at a time
#   run.sh NAME...    these stories
#   run.sh pictures, run.sh --draw FILE...    pictures; see docs/motions.md
#
# AGORA_STORY_JOBS says how many run at once, and AGORA_PATIENCE multiplies
# every time limit. The logs stay in build/opensim-run/NAME/.

# shellcheck source=region/dotnet.sh
source "$(dirname "$0")/../../region/dotnet.sh"
need_simulator
need_service
for program in grpcurl ip sqlite3 unshare; do
  command -v "$program" >/dev/null || { echo "$0: $program is not on PATH" >&2; exit 1; }
done

# The simulator's HTTP port binds every address, so a story gets a network with
# only loopback. In a process namespace of its own, nothing can outlive it.
tell() {
  local scratch=$PWD/build/opensim-run/$1
  rm -rf "$scratch"
  mkdir -p "$scratch"
  # These more than halve a boot. A long story measures, so it gets the stock runtime.
  [[ " $long " == *" $1 "* ]] ||
    export DOTNET_TC_QuickJit=1 DOTNET_TieredPGO=0 DOTNET_EnableWriteXorExecute=0 \
      DOTNET_ThreadPool_UnfairSemaphoreSpinLimit=0
  unshare --map-root-user --net --pid --mount-proc --kill-child \
    sh -c 'ip link set lo up && exec "$@"' sh dotnet "$runner" "$1" "$scratch" && return
  echo "$1: the logs are in $scratch" >&2
  return 1
}

build tests/opensim/Run
export runner=$PWD/build/dotnet/bin/Agora.Run/release/Agora.Run.dll
[[ ${1:-} != --draw ]] || { cd "$OLDPWD" && exec dotnet "$runner" "$@"; }
region/build.sh >/dev/null
build tests/opensim/Fixture
long=$(dotnet "$runner" --long)
export long
export -f tell

# A story mostly waits for NPCs to walk, so several share a core.
jobs=${AGORA_STORY_JOBS:-$((4 * $(nproc)))}
case ${1:-} in
  "") stories=$(dotnet "$runner" --short) ;;
  --long) stories=$long jobs=1 ;;
  *) stories=$* ;;
esac
# shellcheck disable=SC2016
xargs --max-args=1 --max-procs="$jobs" bash -c 'tell "$1"' bash <<<"$stories"
