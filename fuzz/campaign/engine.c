#include "fuzz/campaign/engine.h"

#include "support/error.h"
#include "support/tools.h"

bool engine_has_file(const char *name, const char *package, GError **error) {
    g_autofree char *path = installed_file(name);
    return g_file_test(path, G_FILE_TEST_EXISTS) ||
           fail(error, "%s has not been built; install %s, and build the target 'programs'", path,
                package);
}
