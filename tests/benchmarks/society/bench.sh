#!/usr/bin/env bash
# Measures talk, news and scenes in the Agora (docs/society.md).
#
#   ./dev bench society [DAYS [SEEDS]]
set -euo pipefail

status=0
build/benchmarks/society_benchmark "${1:-30}" "${2:-10}" || status=1
echo
# For what drifts: liking and memory.
build/benchmarks/society_benchmark 365 1 || status=1
exit $status
