#include "tool/contest/judge/program.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Programs test these to tell the judge from their author's machine, where they read a file.
#define AS_ON_THE_JUDGE "-DONLINE_JUDGE=1", "-DBOJ=1"
// A run lasts a moment, so these favour a quick start over the speed of a long run. An array must
// fit in the old part of the heap, so the young part is small. The JVM's own warnings are no
// output.
#define JVM                                                                                        \
    "java", "-Xss64m", "-XmxMEGABYTES", "-XX:NewRatio=15", "-XX:+UseSerialGC",                     \
        "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr",             \
        "-Xlog:disable", AS_ON_THE_JUDGE
#define JAVAC                                                                                      \
    "javac", "-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en", "-encoding", "UTF-8", "-nowarn", \
        "-d", "OUTPUT", "SOURCE"
// A main function that the solution has for its own tests gives way to the caller's.
#define BEFORE_THE_CALLER                                                                          \
    "-Dmain=solution_main", "-idirafter", "TREE", "-include", "PRELUDE", "-include", "SOURCE"
#define NODE "node", "--stack-size=65500", "--max-old-space-size=MEGABYTES"

// The python3 on PATH is often a version manager's script, which takes longer than the run.
static const char CHECK_PYTHON[] = "import sys; sys.tracebacklimit = 0; "
                                   "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); "
                                   "print(sys.executable, end='')";

static const char JAVA_IMPORTS[] =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; import "
    "java.util.concurrent.*; import java.util.concurrent.atomic.*; import "
    "java.util.concurrent.locks.*; import java.util.regex.*; import java.io.*; import java.math.*; "
    "import javafx.util.*; ";

// clang-format off
const struct language languages[] = {
    {"C", WORDS(".c"), "gcc",
     {.build = WORDS("gcc", "-O2", "STANDARD", AS_ON_THE_JUDGE, "SOURCE", "-lm", "-o", "OUTPUT"),
      .run = WORDS("OUTPUT")},
     {.build = WORDS("gcc", "-O2", "STANDARD", BEFORE_THE_CALLER, "CALLERS/caller.c", "-lm", "-o", "OUTPUT"),
      .run = WORDS("OUTPUT"), "If it uses the site's uthash, install uthash-dev and add --cflags '-include uthash.h'."},
     WORDS("-std=gnu11", "-std=gnu23"), .has_sanitizers = true, .time_factor = 1, .memory_factor = 1},

    {"C++", WORDS(".cpp", ".cc", ".cxx", ".c++", ".C"), "g++",
     {.build = WORDS("g++", "-O2", "STANDARD", AS_ON_THE_JUDGE, "SOURCE", "-o", "OUTPUT"),
      .run = WORDS("OUTPUT")},
     {.build = WORDS("g++", "-O2", "STANDARD", BEFORE_THE_CALLER, "-x", "c++", "CALLERS/caller.c", "-o", "OUTPUT"),
      .run = WORDS("OUTPUT")},
     WORDS("-std=gnu++17", "-std=gnu++20", "-std=gnu++14", "-std=gnu++23", "-std=gnu++26"),
     .has_sanitizers = true, .time_factor = 1, .memory_factor = 1},

    {"Java", WORDS(".java"), "default-jdk-headless",
     {"Main.java", .build = WORDS(JAVAC, "FINDER"), .run = WORDS(JVM, "-cp", "OUTPUT", "CLASS")},
     {"Solution.java", JAVA_IMPORTS, WORDS(JAVAC, "CALLERS/TwinsolveCaller.java", "CALLERS/Pair.java"),
      WORDS(JVM, "-cp", "OUTPUT", "TwinsolveCaller"), "The site has Java 21. If it uses what is new there, such as List.getLast(), put such a JDK on PATH."},
     .time_factor = 2, .extra_seconds = 1, .memory_factor = 2, .extra_megabytes = 16, .own_megabytes = 96},

    {"Kotlin", WORDS(".kt"), "kotlin",
     {"Main.kt", .build = WORDS("kotlinc", "SOURCE", "-nowarn", "-include-runtime", "-d", "main.jar"),
      .run = WORDS(JVM, "-jar", "main.jar"), "If it uses readln() or other recent parts of Kotlin, put a kotlinc of 1.6 or later on PATH."},
     .time_factor = 2, .extra_seconds = 1, .memory_factor = 2, .extra_megabytes = 16, .own_megabytes = 96},

    {"Python", WORDS(".py"), "python3",
     {.build = WORDS("python3", "-I", "-c", CHECK_PYTHON, "SOURCE"), .run = WORDS("PRINTED", "-B", "SOURCE")},
     {.build = WORDS("python3", "-I", "-c", CHECK_PYTHON, "SOURCE"),
      .run = WORDS("PRINTED", "-B", "CALLERS/caller.py", "SOURCE")},
     .needs_utf8 = true, .time_factor = 3, .extra_seconds = 2, .memory_factor = 2, .extra_megabytes = 32},

    {"JavaScript", WORDS(".js", ".cjs", ".mjs"), "nodejs",
     {.build = WORDS("node", "--check", "SOURCE"), .run = WORDS(NODE, "SOURCE")},
     {.build = WORDS("node", "--check", "SOURCE"), .run = WORDS(NODE, "CALLERS/caller.cjs", "SOURCE")},
     .time_factor = 3, .extra_seconds = 2, .memory_factor = 2},

    {"Rust", WORDS(".rs"), "rustc",
     {"main.rs", .build = WORDS("rustc", "-O", "-A", "warnings", "STANDARD", "SOURCE", "-o", "OUTPUT"),
      .run = WORDS("OUTPUT")},
     .standards = WORDS("--edition=2021", "--edition=2024", "--edition=2018", "--edition=2015"), .time_factor = 1, .memory_factor = 1},

    {"Go", WORDS(".go"), "golang-go",
     {"main.go", .build = WORDS("go", "build", "-o", "OUTPUT", "SOURCE"), .run = WORDS("OUTPUT")},
     .time_factor = 1, .extra_seconds = 2, .memory_factor = 2},
    {0},
};
// clang-format on

// No optimization, since the build is most of the wait.
const char *const sanitizer_flags[] = {
    "-O0",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-ftrampoline-impl=heap", // a nested function's cannot run on ASan's own stack
    NULL,
};

const struct language any_language = {
    .name = "a command", .time_factor = 3, .extra_seconds = 2, .memory_factor = 1};

const struct language *language_of(const char *path) {
    for (const struct language *language = languages; language->name; language++)
        for (const char *const *suffix = language->suffixes; *suffix; suffix++)
            if (g_str_has_suffix(path, *suffix))
                return language;
    return NULL;
}
