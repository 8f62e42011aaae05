add_layer(fuzz USES verify_validate)
