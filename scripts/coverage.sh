#!/usr/bin/env bash
# coverage.sh FOLDER PROFILES PROGRAM... prints how many branches of the parsers those programs took, from the
# profiles that they left in the folder PROFILES.
set -euo pipefail
shopt -s extglob
merged=$1/merged.profdata
llvm-profdata-19 merge --sparse "$2"/*.profraw -o "$merged"
objects=("${@:3}")

# All code that makes sense of a file's bytes or of typed text.
declare -A parsers=(
  [common]="$(echo src/core/{c_numbers,foreign_files,reader,typed_text}.?pp src/files/{archive,zip_directory}.cpp \
    src/audio/*.cpp src/image/{bc7,blocks,bmp,dds,etc1,jpeg,pcx,png,png_chunks,ppm,pvrtc,texel_formats,texture,tga}.cpp \
    src/report/{json_tree,query_lines,records}.cpp src/level/{prefetch,cache/format,cache/record}.cpp)"
  [quake3]="$(echo src/quake3/tokens.?pp src/quake3/{map,material,qvm,query,rules,script}/* src/quake3/scenario/script.cpp \
    src/quake3/model/{md3,skin,animations,items,module_image}.cpp src/quake3/demo/{configstrings,decoder,reader,story}.cpp \
    src/quake3/server/command_text.cpp src/quake3/procedure/{call_text,cases}.cpp src/quake3/urt/!(positions|session).cpp)"
  [idtech4]="$(echo src/idtech4/{text,map,world,collision,md5,md5r,static,declarations,audit,building,clip}/* src/idtech4/query/query* \
    src/idtech4/level/{scripts,navigation}.cpp src/idtech4/search/{addon,containers}.cpp)"
  [xna]="$(echo src/xna/{container,readers,effect,xact,glsl,dotnet,packing}/* \
    src/xna/content/{codecs,decoder,payload,reading,schema,type_name,type_table}.cpp)"
  [factorio]="$(echo src/factorio/noise/{syntax,compiler,call,functions}.cpp \
    src/factorio/mods/{mod_info,mod_settings,lua/bytecode,lua/matcher}.cpp \
    src/factorio/data/{definition_text,dump*,exchange*,map_settings,table_text}.?pp src/factorio/search/condition.cpp)"
)

# report NAME SOURCE...
report() {
  llvm-cov-19 report --instr-profile "$merged" "${objects[@]/#/--object=}" --sources "${@:2}" 2>/dev/null |
    tee "$merged.$1.txt" | awk -v name="$1" '$1 == "TOTAL" { print name "\t" $(NF-2) " branches\t" $NF }'
}

all=()
for group in common quake3 idtech4 xna factorio; do
  read -ra sources <<<"${parsers[$group]}"
  report "$group" "${sources[@]}"
  all+=("${sources[@]}")
done
report all "${all[@]}"
