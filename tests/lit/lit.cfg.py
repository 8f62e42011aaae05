import os
import subprocess

import lit.formats

build = lit_config.params["build"]

config.name = "backstop"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".test", ".td"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(build, "tests", "lit")
tools = os.path.join(os.path.dirname(config.test_source_root), "tools")
llvm_tools = lit_config.params["llvm_tools"]
config.environment["PATH"] = os.pathsep.join([build, tools, llvm_tools, os.environ["PATH"]])
config.environment["XDG_CACHE_HOME"] = os.path.join(build, "tests", "cache")
# `%exits 3 COMMAND` passes only if COMMAND exits with status 3.
config.substitutions.append(("%exits", os.path.join(config.test_source_root, "exits.sh")))
for engine in ("libfuzzer", "afl"):
    if os.path.exists(os.path.join(build, f"backstop-{engine}")):
        config.available_features.add(engine)
# The corpus records the bugs of this LLVM. Another may have fixed some.
version = subprocess.check_output([os.path.join(llvm_tools, "llvm-config"), "--version"], text=True)
if version.strip() == "22.1.8":
    config.available_features.add("recorded-llvm")
config.substitutions.append(("%{build}", build))
