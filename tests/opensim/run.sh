#!/usr/bin/env bash
# Runs the product in a scratch copy of the OpenSimulator in OPENSIM_BIN, with a
# real client, and prints a transcript. Needs .NET 8, grpcurl and build/agora.

# shellcheck source=region/dotnet.sh
source "$(dirname "$0")/../../region/dotnet.sh"
need_simulator
need_service
for program in grpcurl ip unshare; do
  command -v "$program" >/dev/null || { echo "$0: $program is not on PATH" >&2; exit 1; }
done

region/build.sh >/dev/null
build tests/opensim/Fixture
build tests/opensim/Run

scratch=$PWD/build/opensim-run
rm -rf "$scratch"
mkdir -p "$scratch"

# The simulator's HTTP port binds every address, so the run gets a network with
# only loopback. In a process namespace of its own, nothing can outlive it.
if ! unshare --map-root-user --net --pid --mount-proc --kill-child \
  sh -c 'ip link set lo up && exec "$@"' sh \
  dotnet build/dotnet/bin/Agora.Run/release/Agora.Run.dll "$scratch"; then
  echo "$0: the logs are $scratch/service.log and $scratch/bin/OpenSim*.log" >&2
  exit 1
fi
rm -rf "$scratch"
