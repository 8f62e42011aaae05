add_layer(backend USES support llvm_c)
