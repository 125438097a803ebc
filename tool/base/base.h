// What any part of the tool may need: the rest of this folder, and the usual system headers.
#pragma once

#include "tool/base/json.h"
#include "tool/base/options.h"
#include "tool/base/process.h"
#include "tool/base/progress.h"
#include "tool/base/results.h"
#include "tool/base/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
