#!/usr/bin/env bash
# Builds the region module against the simulator in OPENSIM_BIN, and leaves in
# build/module/ the files to copy into that simulator's bin/.

# shellcheck source=region/dotnet.sh
source "$(dirname "$0")/dotnet.sh"
need_simulator

build region/Agora.RegionModule

# Microsoft.Extensions.Logging.Abstractions is left out: the simulator has its
# own, which its PostgreSQL driver needs and which must not be overwritten.
rm -rf build/module
mkdir -p build/module
cp build/dotnet/bin/Agora.RegionModule/release/{Agora.*,Google.Protobuf,Grpc.*}.dll build/module/
echo "Copy build/module/*.dll into the simulator's bin/; docs/opensim.md has the rest."
