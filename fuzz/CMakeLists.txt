add_layer(fuzz USES reducers)
