#!/usr/bin/env bash
# Measures meshing, path finding and walking in the embedded region.
set -euo pipefail

build/tests/walking/walking_benchmark "$@"
