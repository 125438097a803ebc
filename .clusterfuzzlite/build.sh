#!/usr/bin/env bash
# Builds a target for each puzzle and one for the parsers into $OUT, each with its seed corpus.
set -euo pipefail
# The image runs a copy of this script, from the top of the source.
[[ -d .clusterfuzzlite ]] || cd "$(dirname "$0")/.."

read -ra cflags <<<"${CFLAGS:?} -std=c11 -I. -D_GNU_SOURCE -DTWINSOLVE_VERSION=\"0\""
read -ra linking <<<"${CXXFLAGS:?}"
read -ra engine <<<"$LIB_FUZZING_ENGINE"
untraced=(-fno-sanitize=fuzzer-no-link -O2)

objects=()
for source in puzzles/*.c puzzles/*/*.c ref/*.c fast/*.c fast/*/*.c api/*.c fuzz/*.c fuzz/*/*.c; do
    # As in cmake/targets.cmake, only the code under test and the features give feedback.
    case $source in
    fuzz/engine/reward.c | fast/* | api/* | puzzles/*) extra=() ;;
    fuzz/engine/injected_faults.c) extra=("${untraced[@]}") ;;
    fuzz/engine/* | fuzz/harness.c) continue ;;
    *) extra=("${untraced[@]}") ;;
    esac
    objects+=("$WORK/${source//\//-}.o")
    "$CC" "${cflags[@]}" "${extra[@]}" -c "$source" -o "${objects[-1]}"
done

# target NAME SOURCE [FLAG...] also packs the files in $WORK/seeds-NAME.
target() {
    "$CC" "${cflags[@]}" "${@:3}" -c "$2" -o "$WORK/$1.o"
    "$CXX" "$WORK/$1.o" "${objects[@]}" "${linking[@]}" "${engine[@]}" -o "$OUT/$1"
    zip -qjr "$OUT/$1_seed_corpus.zip" "$WORK/seeds-$1"
}

# The corpus is text, and a puzzle's target takes bytes.
"$CC" "${cflags[@]}" -c fuzz/engine/make_seeds.c -o "$WORK/make_seeds.o"
"$CXX" "$WORK/make_seeds.o" "${objects[@]}" "${linking[@]}" -o "$WORK/make_seeds"

mkdir -p "$WORK/seeds-parsers"
for folder in corpus/*/; do
    puzzle=$(basename "$folder")
    mkdir -p "$WORK/seeds-$puzzle"
    find "$folder" -name '*.in' -exec cat {} + | "$WORK/make_seeds" "$puzzle" "$WORK/seeds-$puzzle"
    find "$folder" -name '*.in' -exec cp -t "$WORK/seeds-parsers" {} +
    target "$puzzle" fuzz/harness.c "-DPUZZLE_NAME=\"$puzzle\""
done
target parsers fuzz/engine/parser_harness.c
