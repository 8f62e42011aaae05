// The process in which the built-in LLVM compiles, so that its crashes and leaks stay there.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A request is five messages: this, the triple, the CPU, the features, and the IR as text.
typedef struct ServerRequest {
    uint8_t level, pic, assembly;
} ServerRequest;

// A reply is two: this, and the output.
typedef struct ServerReply {
    bool compiled;
    bool should_restart; // it has leaked enough, and should be replaced
} ServerReply;

// Whether these are all among the few switches that nearly every build has. The library lacks many
// of llc's, and does not say which it has refused.
bool server_takes(const char *switches);
// Serves until the channel closes. Prints to the file `log` as llc would, stack dumps included.
void server_run(int channel, int log, const char *switches);
