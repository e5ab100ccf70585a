#!/usr/bin/env bash
# Checks the floors of docs/architecture.md: a module includes only itself and modules on lower floors,
# and the top floor sees only their public headers. The viewer shares the command's options and printing.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"

declare -A floor=([core]=0 [files]=1 [image]=1 [audio]=1 [report]=1 [level]=2 [scene]=2
  [quake3]=3 [idtech4]=3 [xna]=3 [factorio]=3 [formats]=4 [check]=5 [draw]=5 [cli]=6 [viewer]=6)
top_floor=6
status=0

complain() {
  echo "$1: $2" >&2
  status=1
}

while IFS=: read -r file line directive; do
  header=${directive#*[\"<]}
  header=${header%%[\">]*}
  module=${file#src/}
  module=${module#include/urtext/}
  module=${module%%/*}
  used=${header#urtext/}
  used=${used%%/*}
  if [[ -z ${floor[$module]:-} || -z ${floor[$used]:-} ]]; then
    complain "$file:$line" "$module or $used has no floor; an include starts with its module's name"
  elif [[ $file == include/* && $header != urtext/* ]]; then
    complain "$file:$line" "a public header includes the private $header"
  elif [[ $used == "$module" || $module/$used == viewer/cli ]]; then
    continue
  elif ((floor[$used] >= floor[$module])); then
    complain "$file:$line" "$module includes $header, which is not on a lower floor"
  elif ((floor[$module] == top_floor)) && [[ $header != urtext/* ]]; then
    complain "$file:$line" "$module includes $header, which is not public"
  fi
done < <(grep -rnE '^#\s*include\s*("|<urtext/)' include src)
exit "$status"
