#!/usr/bin/env bash
# What the .NET image does with the simulator that is mounted at OPENSIM_BIN.
#
#   simulator.sh pack FOLDER   leaves the module's zip in FOLDER
#   simulator.sh run           installs the module, and runs the simulator
set -euo pipefail

cd "$(dirname "$0")/.."
zip=$PWD/build/agora-module.zip
as_owner=$PWD/deploy/as-owner.sh

# The module must be built against the very simulator that it will run in.
region/build.sh >/dev/null

case $1 in
  pack)
    "$as_owner" "$2" cp "$zip" "$2"
    echo "Unzip agora-module.zip into the simulator's bin folder."
    ;;
  run)
    cd "$OPENSIM_BIN"
    # The owner's Agora.ini is theirs to edit.
    "$as_owner" . unzip -q -o "$zip" -x Agora.ini
    "$as_owner" . unzip -q -n "$zip"
    AGORA_REGION_TOKEN=${AGORA_REGION_TOKEN:-$(<"$AGORA_DATA/tokens/region")}
    export AGORA_REGION_TOKEN
    exec "$as_owner" . dotnet OpenSim.dll "${@:2}"
    ;;
esac
