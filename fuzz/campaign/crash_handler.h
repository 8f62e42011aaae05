// If a worker dies in backstop's own code, it first sends the program that it was checking.
#pragma once

#include "fuzz/campaign/executor.h"

void crash_handler_install(Executor *executor);
