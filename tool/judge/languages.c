#include "tool/judge/languages.h"

#include "tool/base/paths.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// A run lasts a moment, so these favour a quick start over the speed of a long run.
#define JVM                                                                                        \
    "java", "-Xss64m", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"

static const char CHECK_PYTHON[] = "import sys; sys.tracebacklimit = 0; "
                                   "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); "
                                   "print(sys.executable, end='')";

const struct language languages[] = {
    {"C", WORDS(".c"), "gcc", .has_sanitizers = true, .time_factor = 1,
     .build = WORDS("gcc", "-O2", "-DONLINE_JUDGE", "SOURCE", "-lm", "-o", "OUTPUT"),
     .run = WORDS("OUTPUT")},
    {"C++", WORDS(".cpp", ".cc", ".cxx", ".c++", ".C"), "g++", .has_sanitizers = true,
     .time_factor = 1,
     .build = WORDS("g++", "-O2", "-std=gnu++17", "-DONLINE_JUDGE", "SOURCE", "-o", "OUTPUT"),
     .run = WORDS("OUTPUT")},
    {"Java", WORDS(".java"), "default-jdk-headless", "Main.java", .time_factor = 2,
     .extra_seconds = 1,
     .build = WORDS("javac", "-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en", "-encoding",
                    "UTF-8", "-nowarn", "-d", "OUTPUT", "SOURCE"),
     .run = WORDS(JVM, "-cp", "OUTPUT", "CLASS")},
    {"Kotlin", WORDS(".kt"), "kotlin", "Main.kt", .time_factor = 2, .extra_seconds = 1,
     .build = WORDS("kotlinc", "SOURCE", "-nowarn", "-include-runtime", "-d", "main.jar"),
     .run = WORDS(JVM, "-jar", "main.jar")},
    // The python3 on PATH is often a version manager's script, which takes longer than the run.
    {"Python", WORDS(".py"), "python3", .time_factor = 3, .extra_seconds = 2,
     .build = WORDS("python3", "-I", "-c", CHECK_PYTHON, "SOURCE"),
     .run = WORDS("PRINTED", "-B", "SOURCE")},
    {"JavaScript", WORDS(".js", ".cjs", ".mjs"), "nodejs", .time_factor = 3, .extra_seconds = 2,
     .build = WORDS("node", "--check", "SOURCE"),
     .run = WORDS("node", "--stack-size=65500", "SOURCE")},
    {0},
};

// No optimization, since the build is most of the wait.
const char *const sanitizer_flags[] = {
    "-O0",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    NULL,
};

const struct language any_language = {"a command", .time_factor = 3, .extra_seconds = 2};

const struct language *language_of(const char *path) {
    for (const struct language *language = languages; language->name; language++)
        for (const char *const *suffix = language->suffixes; *suffix; suffix++)
            if (ends_with(path, *suffix))
                return language;
    return NULL;
}
