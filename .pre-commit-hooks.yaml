- id: freecell-config
  name: Validate FreeCell configs
  description: Fails on any fault or warning in a config of FreeCell rules.
  entry: freecell config validate --strict
  language: python
  # Other tools' TOML and JSON files are no configs of ours, so the name or the folder must say so.
  files: '(^|/)games/[^/]+\.(toml|json)$|\.freecell\.(toml|json)$'
