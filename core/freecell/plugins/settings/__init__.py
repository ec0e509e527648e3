"""A variant's settings: their values, their files, and the layer that each reaches."""
