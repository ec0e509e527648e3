- id: freecell-config
  name: freecell config validate
  description: Check FreeCell rule configs, and fail on warnings too.
  entry: freecell config validate --strict
  language: python
  files: '(^|/)games/[^/]+\.(toml|json)$|\.freecell\.(toml|json)$'
