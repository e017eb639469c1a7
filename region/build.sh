#!/usr/bin/env bash
# Builds the region module against the simulator in OPENSIM_BIN. What goes into
# that simulator's bin/ is left in build/module/ and build/agora-module.zip.

# shellcheck source=region/dotnet.sh
source "$(dirname "$0")/dotnet.sh"
need_simulator

build region/Agora.RegionModule -target:Zip
echo "Unzip build/agora-module.zip into the simulator's bin/; docs/opensim.md has the rest."
