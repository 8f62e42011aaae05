add_layer(reducers USES verify_validate)
