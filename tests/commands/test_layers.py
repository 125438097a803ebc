"""The lint's check on the order of includes."""
from support import ROOT, Case

CHECK = ROOT / "scripts/check-layers"


class Layers(Case):
    def test_an_include_upward_across_or_in_a_circle_is_refused(self):
        for path in ("fuzz/boards/low.h", "fuzz/boards/beside.h", "ref/ref.h", "fast/kernel.h"):
            self.write(path, "")
        self.write("fuzz/check/high.h", '#include "fuzz/boards/low.h"')
        self.write("fuzz/boards/low.h", '#include "beside.h"')
        self.call(CHECK)
        for path, included, words in (("fuzz/boards/beside.h", "fuzz/boards/low.h", "circle"), ("ref/ref.h", "fuzz/check/high.h", "ref may not"),
                                      ("fast/kernel.h", "ref/ref.h", "fast may not")):
            self.write(path, f'#include "{included}"')
            self.assertIn(words, self.call(CHECK, code=1).err)
            self.write(path, "")

    def test_a_circle_of_calls_is_refused(self):
        for name, other in ("ab", "bc", "ca"):
            self.write(f"{name}.c", f"void {other}(void); void {name}(void) {{ {other}(); }}")
        self.call("cc", "-c", "a.c", "b.c")
        self.call(ROOT / "scripts/check-calls", ".")
        self.call("cc", "-c", "c.c")
        self.assertIn("c calls a() in a", self.call(ROOT / "scripts/check-calls", ".", code=1).err)
