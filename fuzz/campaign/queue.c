#include "fuzz/campaign/queue.h"

#include "support/file.h"

bool queue_save(const char *folder, const char *text, GError **error) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    g_autofree char *path = g_build_filename(folder, digest, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) || file_write_text(path, text, error);
}
