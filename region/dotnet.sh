# shellcheck shell=bash
# Sourced by the scripts that build C#. Moves to the repository's root.

set -euo pipefail

OPENSIM_BIN=$(realpath -m "${OPENSIM_BIN:-$HOME/opensim/bin}")
export OPENSIM_BIN
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export AGORA_ROOT=$PWD

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
# Leave no build server running, unless one is asked for.
export DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1
export UseSharedCompilation=${UseSharedCompilation:-false}

have_simulator() {
  [[ -f $OPENSIM_BIN/OpenSim.Region.Framework.dll ]]
}

need_simulator() {
  have_simulator && return
  echo "$0: no OpenSimulator in $OPENSIM_BIN; set OPENSIM_BIN to its bin folder" >&2
  exit 1
}

need_service() {
  export AGORA_BIN=${AGORA_BIN:-$PWD/build/agora}
  [[ -x $AGORA_BIN ]] && return
  echo "$0: no program at $AGORA_BIN; run ./dev build, or set AGORA_BIN" >&2
  exit 1
}

# build PROJECT [FLAG...]: into build/dotnet/bin/NAME/release, printing only what is wrong.
build() {
  dotnet msbuild "$@" -restore -nologo -verbosity:quiet -property:Configuration=Release >&2
}
