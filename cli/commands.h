// The subcommands, one file each. `argv` starts with the command's name. Each returns the exit
// status; one that sets `error` has failed with status 2, whatever it returns.
#pragma once

#include <glib.h>

int command_compile(char **argv, GError **error);
int command_run(char **argv, GError **error);
int command_validate(char **argv, GError **error);
int command_fuzz(char **argv, GError **error);
int command_prove(char **argv, GError **error);
int command_repair(char **argv, GError **error);
int command_gen(char **argv, GError **error);
int command_reduce(char **argv, GError **error);
int command_triage(char **argv, GError **error);
int command_replay(char **argv, GError **error);
int command_report(char **argv, GError **error);
int command_ci(char **argv, GError **error);
