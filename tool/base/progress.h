// What a command is doing, as one line on standard error. It is rewritten in place on a terminal,
// and repeated now and then elsewhere. A timer prints it, so no step can be long and silent.
#pragma once

[[gnu::format(printf, 1, 2)]] void progress_show(const char *format, ...);
void progress_clear(void); // call before printing anything else
