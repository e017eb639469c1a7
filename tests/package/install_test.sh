#!/usr/bin/env bash
# Builds the last commit from a git URL, installs it with CMake and as a package
# in a scratch folder, deletes the clone, and uses both installations.

# shellcheck source=tests/package/common.sh
source tests/package/common.sh
# shellcheck source=tests/support/serving.sh
source tests/support/serving.sh

clone=$scratch/clone
# As git on Windows checks out, which Docker then builds from.
git clone --quiet --config core.autocrlf=true "file://$PWD" "$clone"
! git -C "$clone" ls-files --eol | grep w/crlf || fail "those have CRLF line ends"

"$clone/dev" package >"$scratch/build.log" || fail "$(tail -40 "$scratch/build.log")"
cmake --install "$clone/build" --prefix "$scratch/prefix" >/dev/null

package=$(echo "$clone"/build/agora_*.deb)
expect "Inst agora" apt-get install --simulate --reinstall "$package"
for needed in libsqlite3 swi-prolog-core-packages; do
  expect "$needed" dpkg-deb --field "$package" Depends
done
# The scratch root knows none of the packages that this machine has.
expect "Setting up agora" env PATH="$PATH:/usr/sbin:/sbin" dpkg --install \
  --root "$scratch/root" --log /dev/null --force-depends,not-root "$package"
rm -rf "$clone"

use() {
  local grpc page
  expect "" agora new town
  expect "" agora check town
  expect "" agora-prolog --check prolog/examples/thirsty.pl
  [[ -s $1/share/agora/lsl/object.lsl ]] || fail "no LSL scripts in $1"

  start agora serve scenarios/agora --embedded --data data \
    --grpc 127.0.0.1:0 --http 127.0.0.1:0
  grpc=$(await_address "$service" "$scratch/log")
  page=$(sed -n 's/.*the page is at //p' "$scratch/log")
  expect serving agora health --grpc "$grpc"
  expect "<title>" curl --silent --show-error --fail --noproxy '*' "$page"
  expect Myrto curl --silent --show-error --fail --noproxy '*' --json '{}' "${page}v1/Inspector/ListAgents"
  stop
}

for prefix in "$scratch/prefix" "$scratch/root/usr"; do
  cd "$(mktemp -d -p "$scratch")"
  PATH=$prefix/bin:$PATH use "$prefix"
  echo "$0: the programs in ${prefix#"$scratch"/} work"
done
