add_layer(support USES PkgConfig::GLIB PkgConfig::JANSSON PkgConfig::SECCOMP m)
target_compile_definitions(support PRIVATE BACKSTOP_LLVM_RELEASE="${LLVM_VERSION_MAJOR}")
