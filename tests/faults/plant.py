"""plant.py ROOT FAULTY: copies the solvers' source, and puts faults in its kernels."""
import shutil
import subprocess
import sys
from pathlib import Path

root, faulty = map(Path, sys.argv[1:])
share = faulty / "share/twinsolve"
source = share / "source"


def replace(name, old, new):
    text = (source / name).read_text()
    assert old in text, (name, old)
    (source / name).write_text(text.replace(old, new, 1))


def is_on(fault):
    return f'(getenv("FAULT") && !strcmp(getenv("FAULT"), "{fault}"))'


shutil.rmtree(share, ignore_errors=True)
for name in ("puzzles", "ref", "fast", "api", "fuzz", "scripts"):
    shutil.copytree(root / name, source / name, copy_function=shutil.copy)
(share / "corpus").symlink_to(root / "corpus")
(faulty / "libexec/twinsolve").mkdir(parents=True, exist_ok=True)

shutil.copy(root / "tests/faults/faults.h", source / "fast")
replace("fast/marbles/packed.c", "const struct kernel", '#include "fast/faults.h"\nconst struct kernel')
replace("fast/marbles/packed.c", ".solve = solve", ".solve = solve_with_fault, .solve_batch = solve_batch_with_fault")
replace("fast/wide.h", "#pragma once", "#pragma once\n#include <stdlib.h>")
replace("fast/marbles/avx512.c", "return tilts;", f"return tilts + (tilts == 5 && {is_on('avx512')});")
replace("fast/snakes/avx512.c", "int rolls = at_start(search.to_go);",
        f"int rolls = at_start(search.to_go) + (at_start(search.to_go) == 5 && {is_on('avx512')});")
replace("fast/marbles/matrix.h", "_pext_u64(by_hole, ends);", f"_pext_u64(by_hole, ends) & ({is_on('late-segment')} ? 0xffffffU : ~0U);")

# A build with MemorySanitizer is made from this copy, and it needs no vector kernel.
replace("fast/x86.h", "#elif defined(__x86_64__)", "#elif defined(__x86_64__) && !defined(UNDER_MSAN)")
(faulty / "source_id.c").write_bytes(subprocess.check_output([source / "scripts/source-id"]))
