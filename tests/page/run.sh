#!/usr/bin/env bash
# Tests the live page and the report in two browsers, against build/agora. Takes
# the test files to run, or runs them all. Screenshots go to build/page/.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh
use_page_tools
use_chromium
use_firefox

(($# > 0)) || set -- tests/page/*_test.js
for file in "$@"; do
  node "$file"
done
