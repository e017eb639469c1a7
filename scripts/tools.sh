# shellcheck shell=bash
# Finds and installs what the development scripts need. Source it.

tool_cache=${XDG_CACHE_HOME:-$HOME/.cache}/agora
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export OPENSIM_BIN=${OPENSIM_BIN:-$HOME/opensim/bin}

say() {
  echo "dev: $*" >&2
}

fail() {
  say "$@"
  exit 1
}

# skip WHAT MISSING: reports work that is left undone. CI leaves nothing undone.
skip() {
  [[ -z ${AGORA_CI:-} ]] || fail "cannot run $1 without $2"
  say "skipped: $1, for lack of $2"
}

have() {
  command -v "$1" >/dev/null
}

have_simulator() {
  [[ -e $OPENSIM_BIN/OpenSim.dll ]]
}

# The C library dates a system, whichever distribution it is.
need_recent_system() {
  local libc
  libc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || return 0
  printf '%s\n' "glibc 2.36" "$libc" | sort --version-sort --check=quiet ||
    fail "this system is too old: it has $libc, and Agora needs the compiler" \
      "and libraries of Debian 12 (glibc 2.36) or later. Upgrade it, or use" \
      "Docker: see docs/docker.md"
}

# Installs those of the Debian packages given that are missing.
install_packages() {
  need_recent_system
  if ! have apt-get; then
    say "this is not Debian, so install the likes of these yourself: $*"
    return
  fi

  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    have sudo || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  # Someone else's broken source must not stop Debian's from being used.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null ||
    fail "cannot install ${missing[*]}"
}

# from_conda_forge NAME PACKAGE...: installs a tool that Debian 12 lacks into
# $tool_cache/NAME, if micromamba is on PATH.
from_conda_forge() {
  have micromamba || return 1
  say "installing ${*:2} in $tool_cache/$1"
  micromamba create --yes --quiet --channel conda-forge \
    --prefix "$tool_cache/$1" "${@:2}" >&2
}

# Puts grpcurl, buf or docker-compose on PATH. Fails if it cannot be had.
use_tool() {
  have "$1" && return
  [[ -x $tool_cache/$1/bin/$1 ]] || from_conda_forge "$1" "$1" || return
  export PATH=$tool_cache/$1/bin:$PATH
}

# Puts clang-tidy 22 on PATH. Debian's is older, and takes three times as long
# because it also walks the system's headers.
use_clang_tidy() {
  have clang-tidy-22 && return
  [[ -x $tool_cache/clang-tidy/bin/clang-tidy-22 ]] ||
    from_conda_forge clang-tidy clang-tools=22 clang-22 || return
  export PATH=$PATH:$tool_cache/clang-tidy/bin
}

# Puts llama-server on PATH. Fails if it cannot be had.
use_llama_server() {
  have llama-server && return
  [[ -x $tool_cache/llama-server/bin/llama-server ]] ||
    from_conda_forge llama-server 'llama.cpp=*=cpu*' || return
  export PATH=$PATH:$tool_cache/llama-server/bin
}

# Puts the .NET 8 SDK on PATH, where global.json picks it from among newer ones.
# Fails if it cannot be had.
use_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
  have dotnet && [[ $(dotnet --version 2>&1) == 8.* ]] && return

  local root=$tool_cache/dotnet/lib/dotnet
  [[ -x $root/dotnet ]] || from_conda_forge dotnet dotnet-sdk=8 || return
  export DOTNET_ROOT=$root PATH=$root:$PATH
}

# Puts Node.js and the npm packages of tests/page on PATH.
use_page_tools() {
  if ! have node || ! have npm; then install_packages nodejs npm; fi
  local modules=$PWD/tests/page/node_modules
  if ! cmp -s tests/page/package-lock.json "$modules/.installed"; then
    say "installing the packages of tests/page"
    (cd tests/page && npm ci --ignore-scripts --no-audit --no-fund >&2)
    cp tests/page/package-lock.json "$modules/.installed"
  fi
  export PATH=$modules/.bin:$PATH
}

# Puts chromium on PATH, unless CHROMIUM has the path of one.
use_chromium() {
  [[ -n ${CHROMIUM:-} ]] || have chromium ||
    install_packages chromium fonts-dejavu-core
}

# Puts firefox-esr on PATH, unless FIREFOX has the path of a Firefox.
use_firefox() {
  [[ -n ${FIREFOX:-} ]] || have firefox-esr ||
    install_packages firefox-esr fonts-dejavu-core
}
