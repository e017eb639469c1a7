#!/bin/sh
# as-owner FOLDER COMMAND...: runs a command as the user who owns a mounted
# folder, so that what it writes there is theirs and not root's.
set -eu

folder=$1
shift
exec setpriv --reuid "$(stat -c %u "$folder")" --regid "$(stat -c %g "$folder")" \
  --clear-groups "$@"
