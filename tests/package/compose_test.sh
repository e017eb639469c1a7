#!/usr/bin/env bash
# Runs build/agora with the command and environment that docker-compose.yml and
# the image give it, and then the grpcurl line of docs/docker.md. It needs no
# Docker engine: a function stands in for `docker compose exec`.

# The service binds every address, so it gets a network with only loopback.
if [[ ${1:-} != --isolated ]]; then
  exec unshare --map-root-user --net "$0" --isolated
fi
# shellcheck source=tests/package/common.sh
source tests/package/common.sh
ip link set lo up

# As Notepad saves it.
printf '\xef\xbb\xbfAGORA_DATA=%s\r\nAGORA_SEED=7\r\n' "$scratch/data" >"$scratch/env"
docker-compose --env-file "$scratch/env" config --format json >"$scratch/config"
config() {
  jq --raw-output ".services.agora | $1" "$scratch/config"
}
expect 7 config .environment.AGORA_SEED
expect 127.0.0.1:50051 config '.ports[] | "\(.host_ip):\(.published)"'

read -ra of_image < <(sed -n 's/^ENV //p' deploy/Dockerfile)
mapfile -t of_file < <(config '.environment | to_entries[] | select(.value) | "\(.key)=\(.value)"')
mapfile -t command < <(config '.command[]')
scenario=$(config '.volumes[] | select(.target == "/scenario").source')
in_container=(env -i PATH="$PWD/build" "${of_image[@]}" "${of_file[@]}")

for variable in $(build/agora serve --help | grep -o 'Env:AGORA_[A-Z_]*'); do
  grep -qw "${variable#Env:}" docker-compose.yml deploy/Dockerfile ||
    fail "docker-compose.yml does not pass on ${variable#Env:}"
done

docker() {
  [[ ${*:1:4} == "compose exec -T agora" ]] || fail "no stand-in for: docker $*"
  "${in_container[@]}" "${@:5}"
}

start "${in_container[@]}" agora "${command[@]/#\/scenario/$scenario}"
expect serving docker compose exec -T agora agora health
line=$(grep '^grpcurl .*docker compose' docs/docker.md) || fail "docs/docker.md has no such line"
expect '"name": "Myrto"' eval "$line"

link=$(docker compose exec -T agora agora token | grep -m1 '^http')
expect "<title>" curl --silent --show-error --fail --noproxy '*' "$link"
expect Myrto curl --silent --show-error --fail --noproxy '*' --oauth2-bearer "${link#*token=}" \
  --json '{}' "${link%#*}v1/Inspector/ListAgents"

stop
start "${in_container[@]}" agora "${command[@]/#\/scenario/$scenario}"
expect "$link" docker compose exec -T agora agora token
stop
echo "$0: passed"
