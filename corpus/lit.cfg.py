# Runs these cases under lit, with backstop on $PATH.
import os

import lit.formats

config.name = "corpus"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.test_source_root, ".lit")
