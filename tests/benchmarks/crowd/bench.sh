#!/usr/bin/env bash
# Measures the speed and memory of many agents (docs/performance.md).
#
#   ./dev bench crowd [REGIONS [DAYS]]
#
# The default, 1,000 regions for five days, takes about two hours of CPU.
set -euo pipefail

# shellcheck source=scripts/tools.sh
source scripts/tools.sh
install_packages jq

# measure REGIONS DAYS [AGENTS]
measure() {
  build/agora simulate scenarios/agora --population "${3:-100}" --threads 1 --json \
    --regions "$1" --days "$2" |
    jq -r --arg days "$2" '"\(.regions) region(s), \($days) day(s): " +
      "\(.cpu_seconds) CPU seconds, peak \(.peak_memory_bytes) bytes"'
}

echo "The fixed cost of loading the scenario and meshing its ground:"
measure 1 0.00001
echo "Ten times the regions:"
measure 10 0.25
measure 100 0.25
echo "Ten times the days:"
measure 2 2
measure 2 20
echo "Ten times the cast, 141 and 1,401 agents:"
measure 1 0.25 141
measure 1 0.25 1401
echo
build/benchmarks/crowd_benchmark "${1:-1000}" "${2:-5}"
