# shellcheck shell=bash
# Sourced by the scripts that start a server on a port of its own choosing.

# await_address PID LOG: prints the gRPC address once the log names it. Fails,
# and shows the log, if the process ends first.
await_address() {
  until sed -n 's/.*serving ".*" on //p' "$2" | grep .; do
    kill -0 "$1" || { cat "$2" >&2; return 1; }
    sleep 0.1
  done
}
