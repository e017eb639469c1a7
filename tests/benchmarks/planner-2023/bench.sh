#!/usr/bin/env bash
# Counts the problems of the 2023 competition's total-order track that the
# planner solves, beside that track's winner. Run it from the checkout's root,
# after a build.
#
#   IPC2023       a checkout of ipc2023-htn/ipc2023-domains
#   PANDA_DEALER  a folder with PandaDealer's pandaPIparser, pandaPIgrounder and
#                 the pandaPIengine of its agile-lama entry
set -euo pipefail

if [[ -z ${IPC2023:-} || -z ${PANDA_DEALER:-} ]]; then
  echo "Skipped: IPC2023 or PANDA_DEALER is not set."
  exit
fi

readonly limit_seconds=5
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

ours() {
  build/agora plan "$1" "$2" >"$scratch/plan"
}

peer() {
  "$PANDA_DEALER/pandaPIparser" "$1" "$2" "$scratch/parsed" &&
    "$PANDA_DEALER/pandaPIgrounder" -q "$scratch/parsed" "$scratch/grounded" &&
    "$PANDA_DEALER/pandaPIengine" "$scratch/grounded" \
      "--heuristic=lama(lazy=false;ha=false;lm=lmc;useLMOrd=false;h=add;search=gbfs)" \
      >"$scratch/plan"
}

# solves PLANNER DOMAIN PROBLEM: prints 1 or 0. The limit is on processor time,
# so that a busy machine gives the same count.
solves() {
  local TIMEFORMAT='%3U %3S' user system
  : >"$scratch/plan"
  (
    ulimit -t $limit_seconds -c 0 -v $((8 << 20))
    time { "$@" >/dev/null 2>&1 </dev/null || true; }
  ) 2>"$scratch/time"
  read -r user system < <(tail -n 1 "$scratch/time")
  grep -q '^<==' "$scratch/plan" || { echo 0 && return; }
  echo $((10#${user/[.,]/} + 10#${system/[.,]/} <= limit_seconds * 1000))
}

echo "domain, problems, solved by Agora, solved by PandaDealer"
for folder in "$IPC2023"/total-order/*/; do
  tried=0 by_us=0 by_peer=0
  while read -r problem; do
    domain=${problem%.*}-domain.hddl
    [[ -e $domain ]] || domain=$folder/domain.hddl
    tried=$((tried + 1))
    by_us=$((by_us + $(solves ours "$domain" "$problem")))
    by_peer=$((by_peer + $(solves peer "$domain" "$problem")))
  done < <(find "$folder" -maxdepth 1 -name '*.?ddl' ! -name '*domain.hddl' |
    sort --version-sort | sed -n '2p;6p;10p')
  ((tried == 0)) || echo "$(basename "$folder") $tried $by_us $by_peer"
done | awk '{ print; for (i = 2; i <= 4; i++) sum[i] += $i }
  END { print "all", sum[2], sum[3], sum[4] }'
