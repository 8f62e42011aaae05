#pragma once

// User and system time of this process and all its descendants, running or ended.
double cpu_seconds(void);
