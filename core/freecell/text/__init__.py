"""Users' files as text, JSON or TOML, with the line of each fault."""
