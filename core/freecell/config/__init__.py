"""Settings as text: config files, spellings, the layer that each key reaches, and the schema."""
