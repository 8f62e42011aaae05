add_layer(support USES PkgConfig::GLIB PkgConfig::JANSSON m)
