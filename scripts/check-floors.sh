#!/usr/bin/env bash
# Checks the floors of docs/architecture.md: a module includes only itself and modules on lower floors,
# and the top floor sees only public headers but for the plumbing of the lowest three. The viewer shares the command's options and printing.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"

declare -A floor=([platform]=0 [core]=1 [files]=2 [image]=2 [audio]=2 [report]=2 [level]=3 [scene]=3
  [quake3]=4 [idtech4]=4 [xna]=4 [factorio]=4 [formats]=5 [check]=6 [draw]=6 [cli]=7 [viewer]=7)
top_floor=7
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
  elif ((floor[$module] == top_floor && floor[$used] > floor[files])) && [[ $header != urtext/* ]]; then
    complain "$file:$line" "$module includes $header, which is not public"
  fi
done < <(grep -rnE '^#\s*include\s*("|<urtext/)' include src)
exit "$status"
