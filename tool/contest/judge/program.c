// Builds a source file in a temporary folder.
#include "tool/contest/judge/program.h"
#include "tool/base/compiler.h"
#include "tool/build/elf.h"
#include "tool/build/variants.h"

#define MAY_READ                                                                                   \
    "stdin|System\\.in\\b|\\bcin\\b|scanf|getchar|\\binput\\(|readFileSync\\(0|open\\(0"

struct building {
    struct program *program;
    const struct build_request *request;
    const struct recipe *recipe;
    const char *text; // of the source
    size_t size;
    const char *source, *main_class;
    const char *standard;
    const char *function_flags;  // that name a C++ function, if it is not where the site has it
    const char *sanitized_level; // of optimization, if the first did not build it
    bool has_own_allocator;
    const char *messages[BUILDS];
    const struct error *failures[BUILDS];
};

void give_known_environment(struct command *command) {
    static const char *const kept[] = {"PATH", "HOME", "JAVA_HOME", "LD_LIBRARY_PATH"};
    command->is_all_environment = true;
    strings_add(command->environment, UTF8_LOCALE);
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (getenv(kept[i]))
            strings_add(command->environment, "%s=%s", kept[i], getenv(kept[i]));
}

static const char *meaning_of(const struct building *building, const char *word, enum build build) {
    if (strcmp(word, "OUTPUT") == 0)
        return path_of(building->program->folder, build == PLAIN_BUILD ? "program" : "sanitized");
    if (strcmp(word, "PRINTED") == 0)
        return last_lines(building->messages[PLAIN_BUILD], 1);
    if (strcmp(word, "SOURCE") == 0)
        return building->source;
    if (strcmp(word, "CLASS") == 0)
        return building->main_class;
    if (strcmp(word, "PRELUDE") == 0)
        return adapter_file(building->request->puzzle, "prelude.h");
    if (strcmp(word, "TREE") == 0)
        return home_data("source");
    if (strcmp(word, "FINDER") == 0)
        return home_data("callers/TwinsolveMainFinder.java");
    if (g_str_has_suffix(word, "MEGABYTES"))
        return formatted(
            "%.*s%d%s", (int)(strlen(word) - strlen("MEGABYTES")), word,
            promised_megabytes(building->program->language, building->request->problem),
            g_str_has_prefix(word, "-X") ? "m" : "");
    if (strcmp(word, "STANDARD") == 0)
        return building->standard;
    if (!g_str_has_prefix(word, "CALLERS/"))
        return word;
    return home_data(path_of("callers", building->request->puzzle->name, base_name(word)));
}

static void spell(const struct building *building, const char *const *words, enum build build,
                  GPtrArray *arguments) {
    for (; *words; words++)
        strings_add_each(arguments, meaning_of(building, *words, build));
}

static void start_compiler(struct building *building, enum build build,
                           struct compilation *compilation) {
    const char *folder = building->program->folder;
    AUTO_COMMAND command = command_new();
    spell(building, building->recipe->build, build, command.arguments);
    if (build == SANITIZED_BUILD)
        strings_add_all(command.arguments, sanitizer_flags);
    if (build == SANITIZED_BUILD)
        add_words(command.arguments, building->sanitized_level);
    if (build == SANITIZED_BUILD && building->has_own_allocator)
        strings_add_each(command.arguments, home_data("callers/allocator.cpp"));
    // The user's flags may name files by relative paths, so only a copy is built in our folder.
    command.folder = building->recipe->copy_name ? folder : NULL;
    strings_add(command.environment, "TMPDIR=%s", folder);
    if (!getenv("HOME"))
        strings_add(command.environment, "GOCACHE=%s/go-cache", folder);
    strings_add_each(command.environment, "GO111MODULE=off", "GOFLAGS", "NODE_OPTIONS", "CLASSPATH",
                     "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", UTF8_LOCALE);
    add_words(command.arguments, building->function_flags);
    add_words(command.arguments, building->request->cflags);
    compilation_start(compilation, &command);
}

// Makes these builds side by side, as far as they are due. Returns whether the plain one worked.
static bool build_range(struct building *building, enum build first, enum build last) {
    if (!building->program->language->has_sanitizers || building->request->no_sanitizers)
        last = PLAIN_BUILD;
    struct compilation compilations[BUILDS];
    for (enum build build = first; build <= last; build++)
        start_compiler(building, build, &compilations[build]);
    for (enum build build = first; build <= last; build++) {
        building->failures[build] =
            compilation_finish(&compilations[build], building->request->source);
        building->messages[build] = compilations[build].printed;
    }
    return !building->failures[PLAIN_BUILD];
}

// The copy is UTF-8 even if its comments were not: javac takes no other. A function's package is
// blanked, since its caller has none.
static void copy_source(struct building *building, const char *name) {
    const char *start = building->recipe->copy_start;
    const char *copy = interned(g_utf8_make_valid(building->text, (gssize)building->size));
    if (start)
        copy = joined(
            start, interned(replace_matches("(?m)^[ \t]*package [\\w.\\x80-\\xff]+;", copy, "")));
    building->source = name;
    write_text(path_of(building->program->folder, name), copy, WRITE_DISPOSABLE);
}

// If none builds it, the error is the first standard's.
static bool try_other_standards(struct building *building) {
    const char *const *standards = building->program->language->standards;
    const struct error *first = building->failures[PLAIN_BUILD];
    for (int i = 1; standards && standards[i] && first->code == EXIT_USAGE; i++) {
        building->standard = building->program->standard = standards[i];
        if (build_range(building, PLAIN_BUILD, PLAIN_BUILD))
            return build_range(building, SANITIZED_BUILD, SANITIZED_BUILD);
    }
    building->failures[PLAIN_BUILD] = first;
    return false;
}

static const struct error *compile(struct building *building) {
    const struct recipe *recipe = building->recipe;
    if (recipe->copy_name)
        copy_source(building, recipe->copy_name);
    bool ok = build_range(building, PLAIN_BUILD, SANITIZED_BUILD);
    const char *wanted = building->messages[PLAIN_BUILD]
                             ? first_match("should be declared in a file named ([^ /\r\n]+\\.java)",
                                           building->messages[PLAIN_BUILD])
                             : NULL;
    if (!ok && wanted) {
        copy_source(building, wanted);
        ok = build_range(building, PLAIN_BUILD, PLAIN_BUILD);
    }
    if (!ok && building->program->has_caller && is_cxx_name(building->source)) {
        building->function_flags =
            flags_to_name_function(building->request->puzzle, building->source);
        ok = building->function_flags && build_range(building, PLAIN_BUILD, SANITIZED_BUILD);
    }
    if (ok || try_other_standards(building))
        return NULL;
    const struct error *failure = building->failures[PLAIN_BUILD];
    const char *advice = failure->code == EXIT_USAGE ? recipe->advice : NULL;
    if (building->request->puzzle->file &&
        strstr(failure->message, "undefined reference to `main'"))
        advice = ONLY_WHOLE_PROGRAMS;
    return error_new(failure->code, joined(failure->message, advice ? "\n" : "", advice));
}

static void find_main_class(struct building *building) {
    AUTO_COMMAND command = command_new();
    give_known_environment(&command);
    strings_add_each(command.arguments, "java", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData",
                     "-cp", path_of(building->program->folder, "program"),
                     "twinsolve.TwinsolveMainFinder");
    building->main_class = first_match("(?m)^main class: (.+)$", output_of(&command, false));
    if (!building->main_class)
        bad_input("%s: no class has a main method", building->request->source);
}

// These are the symbols of operator new and operator delete.
static bool replaces_allocator(const struct building *building) {
    g_autoptr(GPtrArray) symbols = strings_new();
    list_symbols(meaning_of(building, "OUTPUT", PLAIN_BUILD), false, symbols);
    return strings_have(symbols, "_Znwm") || strings_have(symbols, "_ZdlPv");
}

static const struct error *make_commands(struct building *building) {
    struct program *program = building->program;
    if (g_strv_contains(building->recipe->run, "CLASS"))
        find_main_class(building);
    building->has_own_allocator =
        building->messages[SANITIZED_BUILD] && replaces_allocator(building);
    if (building->has_own_allocator)
        build_range(building, SANITIZED_BUILD, SANITIZED_BUILD);
    // A C99 inline function links only where it is inlined, or as gcc once took the word.
    const char *const levels[] = {"-O2", "-O2 -fgnu89-inline"};
    for (size_t i = 0; i < G_N_ELEMENTS(levels) && building->failures[SANITIZED_BUILD]; i++) {
        building->sanitized_level = levels[i];
        build_range(building, SANITIZED_BUILD, SANITIZED_BUILD);
    }
    if (building->messages[SANITIZED_BUILD] && building->request->cflags &&
        turns_sanitizer_off(building->request->cflags) && !building->failures[SANITIZED_BUILD])
        building->failures[SANITIZED_BUILD] = input_error("its flags turn them off");
    if (building->failures[SANITIZED_BUILD])
        return broken_error(
            "it builds, but not under the sanitizers: %s\nTo judge it without them, use "
            "--no-sanitizers.",
            building->failures[SANITIZED_BUILD]->message);
    for (enum build build = PLAIN_BUILD; build < BUILDS; build++)
        if (building->messages[build] && !building->failures[build]) {
            program->commands[build] = lasting(strings_new());
            spell(building, building->recipe->run, build, program->commands[build]);
        }
    return NULL;
}

[[noreturn]] static void refuse_suffix(const char *source) {
    g_autoptr(GString) known = g_string_new("");
    for (const struct language *language = languages; language->name; language++)
        g_string_append_printf(known, " %s", language->suffixes[0]);
    bad_input("%s: the name ends in none of%s. To run any command, put it after --", source,
              known->str);
}

static void check_encoding(const struct building *building) {
    const char *text = building->text;
    const char *end = NULL;
    if (!building->program->language->needs_utf8 ||
        g_utf8_validate(text, (gssize)building->size, &end) ||
        matches("^(.*\n)?#.*coding[:=]", text))
        return;
    long line = 1;
    for (; text < end; text++)
        line += *text == '\n';
    bad_line(building->request->source, line,
             "this file does not compile, because its encoding is not UTF-8; save it as UTF-8");
}

static void check_tools(const struct building *building) {
    const struct language *language = building->program->language;
    const char *tools[] = {building->recipe->build[0], building->recipe->run[0]};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_autofree char *found = g_find_program_in_path(tools[i]);
        if (g_ascii_islower(*tools[i]) && !found)
            broken("%s needs %s, which is not on PATH. Install it: apt-get install %s",
                   language->name, tools[i], language->package);
    }
}

static const struct error *build_by(struct program *program, const struct build_request *request,
                                    const char *text, size_t size, bool as_function) {
    const struct language *language = program->language;
    *program = (struct program){.language = language,
                                .source = request->source,
                                .has_caller = as_function,
                                .opens_files = matches("f(re)?open", text)};
    struct building building = {.program = program,
                                .request = request,
                                .recipe = as_function ? &language->function : &language->program,
                                .text = text,
                                .size = size,
                                .source = absolute_path(request->source),
                                .standard = language->standards ? language->standards[0] : NULL};
    check_encoding(&building);
    check_tools(&building);
    program->folder = make_temporary_folder();
    const struct error *error = compile(&building);
    return error ? error : make_commands(&building);
}

// Only the runtime knows whether the function is there: its name may stand in a comment.
static bool caller_finds_function(const struct program *program, const struct puzzle *puzzle) {
    LOCAL_BOARD(board, puzzle->rules);
    puzzle->decode(NULL, 0, board);
    LOCAL_ARRAY(char, text, puzzle->rules->text_size);
    g_autoptr(GPtrArray) environment = strings_new();
    struct command command = {.arguments = program->commands[PLAIN_BUILD],
                              .environment = environment,
                              .folder = program->folder,
                              .in = memory_file(text, puzzle->rules->print(board, text)),
                              .limits.wall_seconds = 10};
    give_known_environment(&command);
    struct ending ending = process_run(&command, 0);
    close_file(&command.in);
    return ending.end != END_EXITED || ending.code != NO_FUNCTION;
}

// Where a problem asks for a function, that goes first. A whole program that reads the board is
// taken too.
void program_of_source(struct program *program, const struct build_request *request) {
    *program = (struct program){.language = language_of(request->source)};
    size_t size = 0;
    g_autofree char *text = read_text(request->source, &size);
    if (!program->language)
        refuse_suffix(request->source);
    const char *function = request->problem->function;
    if (request->puzzle->file && matches("\\bclass Solution\\b", text) &&
        !matches(MAY_READ "|\\bmain\\b", text))
        bad_input("%s was not judged. " ONLY_WHOLE_PROGRAMS, request->source);
    if (!function) {
        must(build_by(program, request, text, size, false));
        return;
    }

    bool can_call = program->language->function.build;
    bool may_be_function = can_call && strstr(text, function);
    bool may_read = matches(MAY_READ, text);
    bool may_be_program = may_read || (!can_call && matches("\\bmain\\s*\\(", text));
    if (!may_be_function && !may_be_program)
        bad_input("%s: %s%s%s", request->source,
                  can_call ? "it has neither the problem's function, " : "",
                  can_call ? function : "",
                  can_call ? ", nor a main program that reads the board"
                           : "a function alone is taken in C, C++, Java, Python and JavaScript; "
                             "in this language, write a program that reads the board");
    if (!may_be_function || !may_be_program)
        must(build_by(program, request, text, size, may_be_function));
    else if (build_by(program, request, text, size, true) ||
             !caller_finds_function(program, request->puzzle))
        must(build_by(program, request, text, size, false));
}

void program_of_command(struct program *program, char *const *words) {
    *program = (struct program){.language = &any_language, .commands = {strings_new()}};
    strings_add_all(program->commands[PLAIN_BUILD], (const char *const *)words);
}
