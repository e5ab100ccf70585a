#!/usr/bin/env bash
# Checks the floors of docs/architecture.md: a module includes only itself and modules on lower floors, only
# src/platform knows the operating system, and the top floor sees few private headers. The viewer shares the
# command's options and printing.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"

declare -A floor=([platform]=0 [core]=1 [files]=2 [image]=2 [audio]=2 [report]=2 [level]=3 [scene]=3
  [quake3]=4 [idtech4]=4 [xna]=4 [factorio]=4 [formats]=5 [check]=6 [draw]=6 [capi]=7 [cli]=7 [viewer]=7)
top_floor=7
private_for_top='^((platform|core|files)/.*|level/cache/folder\.hpp|factorio/data/table_text\.hpp)$'
# Standard C++ headers have no dot or slash. Any other header is the system's, unless its library is listed here.
libraries='^((asmjit|CLI|epoxy|fast_float|fmt|GLES3|glm|hwy|nlohmann|tl|utf8)/.*|[a-z]*intrin\.h|lua\.hpp|stb_dxt\.h|arm_neon\.h|'
libraries+='(jerror|jpeglib|libdeflate|zlib|lz4|lz4hc|md4|SDL|sha2|sha256|spng|stddef|stdint|stdio|utf8|xxhash|xxh_x86dispatch)\.h)$'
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
  [[ $used != urtext.h ]] || used=capi
  if [[ -z ${floor[$module]:-} || -z ${floor[$used]:-} ]]; then
    complain "$file:$line" "$module or $used has no floor; an include starts with its module's name"
  elif [[ $file == include/* && $header != urtext/* ]]; then
    complain "$file:$line" "a public header includes the private $header"
  elif [[ $used == "$module" || $module/$used == viewer/cli ]]; then
    continue
  elif ((floor[$used] >= floor[$module])); then
    complain "$file:$line" "$module includes $header, which is not on a lower floor"
  elif ((floor[$module] == top_floor)) && [[ $header != urtext/* && ! $header =~ $private_for_top ]]; then
    complain "$file:$line" "$module includes $header, which is not public"
  fi
done < <(grep -rnE '^\s*#\s*include\s*("|<urtext/)' include src)

# Prints FILE:LINE:MATCH.
outside_platform() {
  grep -rnoE "$1" include src | grep -v '^src/platform/'
}

while IFS=: read -r file line directive; do
  header=${directive#*<}
  if [[ $header == csignal || ($header == *[./]* && $header != urtext/* && ! $header =~ $libraries) ]]; then
    complain "$file:$line" "only src/platform may include the system's <$header>"
  fi
done < <(outside_platform '^\s*#\s*include\s*<[^>]*')

# These get by without a system header.
while IFS=: read -r file line name; do
  complain "$file:$line" "only src/platform may use $name"
done < <(outside_platform '"/(dev|proc)/[a-z/]*"?|\b(getenv|setenv|mkdtemp|mkstemp|fileno|popen)\b')

# The last bits of these differ between C libraries. A viewer's camera gives no result.
inexact='\b(std|glm)::(a?(sin|cos|tan)h?|atan2|hypot|pow|exp(2|m1)?|log(2|10|1p)?|cbrt|erfc?|[lt]gamma)[fl]?\('
while IFS=: read -r file line name; do
  complain "$file:$line" "a result may not depend on the C library's ${name%(}: use core/portable_math.hpp"
done < <(grep -rnoE "$inexact" include src | grep -v '^src/draw/tour.cpp')
exit "$status"
