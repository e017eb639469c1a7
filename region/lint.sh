#!/usr/bin/env bash
# Checks the layout of all C#, and builds it with nullable and analyser warnings
# as errors.

# shellcheck source=region/dotnet.sh
source "$(dirname "$0")/dotnet.sh"

# Layout needs no references, so this covers every file with or without a simulator.
dotnet format whitespace --folder . --include region/ tests/region/ tests/opensim/ --verify-no-changes

build tests/region
for project in region/Agora.RegionModule tests/opensim/Fixture tests/opensim/Run; do
  if have_simulator; then
    build "$project"
  else
    echo "skipped: the nullable build of $project (no OpenSimulator in $OPENSIM_BIN)"
  fi
done
