// The built-in engine, in a campaign that has a base.
#pragma once

#include "fuzz/campaign/worker.h"

void aim_work(const WorkerSettings *settings);
