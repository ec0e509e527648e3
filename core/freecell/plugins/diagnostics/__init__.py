"""What is wrong with a plugin, as data."""
