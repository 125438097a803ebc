#!/usr/bin/env bash
# Builds a target for each puzzle and one for the parsers into $OUT, each with its seed corpus.
set -euo pipefail
# The image runs a copy of this script, from the top of the source.
[[ -d .clusterfuzzlite ]] || cd "$(dirname "$0")/.."
# shellcheck source=scripts/build-targets
source scripts/build-targets

read -ra cc <<<"$CC ${CFLAGS:?}"
read -ra link <<<"$CXX ${CXXFLAGS:?} $LIB_FUZZING_ENGINE"
compile "$WORK/common" "${under_test[*]} ${parsers[*]} fuzz/engine/reward.c" "${cc[@]}"
compile "$WORK/common" "${machinery[*]}" "${cc[@]}" -fno-sanitize=fuzzer-no-link -O2
compile_source_id "$WORK/common" "${cc[@]}"

# target NAME SEEDS 'SOURCE...' packs the boards under that folder as its seeds.
target() {
    compile "$WORK/$1" "$3" "${cc[@]}" "-DPUZZLE_NAME=\"$1\""
    "${link[@]}" "$WORK"/{common,"$1"}/*.o -ldl -o "$OUT/$1"
    [[ -d $2 ]] || return 0
    mkdir -p "$WORK/seeds-$1"
    find "$2" -name '*.in' -exec cp --backup=numbered -t "$WORK/seeds-$1" {} +
    zip -qjr "$OUT/$1_seed_corpus.zip" "$WORK/seeds-$1"
}

for puzzle in "${puzzles[@]}"; do
    target "$puzzle" "corpus/$puzzle" "fuzz/harness.c fuzz/engine/session.c fuzz/engine/libfuzzer_mutator.c"
done
target parsers corpus fuzz/engine/parser_harness.c
