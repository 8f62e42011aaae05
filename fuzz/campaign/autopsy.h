// If a worker dies in backstop's own code, its last act is to send the program that it was judging.
#pragma once

#include "fuzz/campaign/judge.h"

void autopsy_arrange(Judge *judge);
