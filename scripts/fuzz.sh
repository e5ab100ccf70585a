#!/usr/bin/env bash
# fuzz.sh FOLDER SECONDS [TARGET...] runs libFuzzer on each target, as many at once as there are processors.
# Inputs that reach new code stay in FOLDER/corpus, and those that fail are put in FOLDER/faults.
# With 0 seconds it runs just the inputs that it has.
set -euo pipefail
folder=$1
seconds=$2
shift 2

mkdir -p "$folder/faults"
"$folder/tests/fuzzer" "$folder/corpus"
targets=("$@")
((${#targets[@]})) || mapfile -t targets < <(ls "$folder/corpus")

fuzz_one() {
  local folder=$1 seconds=$2 target=$3 log=$1/faults/$3.log
  local length=-max_total_time=$seconds
  ((seconds > 0)) || length=-runs=0
  local longest
  longest=$({ echo 16384 && stat --format=%s "$folder/corpus/$target/0"; } | sort -n | tail -n 1)
  # 2 GiB is the largest buffer that docs/limits.md allows.
  if URTEXT_FUZZ_TARGET=$target "$folder/tests/fuzzer" "$folder/corpus/$target" "$length" \
    -max_len="$longest" -timeout=25 -rss_limit_mb=4096 -malloc_limit_mb=2049 \
    -artifact_prefix="$folder/faults/$target-" >"$log" 2>&1; then
    echo "$target: $(tail -n 1 "$log")"
    rm "$log"
  else
    echo "$target: FAILED, see $log"
    return 1
  fi
}
export -f fuzz_one
printf '%s\n' "${targets[@]}" | xargs --max-procs="$(nproc)" -I{} bash -c 'fuzz_one "$@"' - "$folder" "$seconds" {}
