- id: freecell-config
  name: freecell config validate
  description: Check FreeCell rule configs.
  entry: freecell config validate
  verbose: true
  language: python
  files: '(^|/)games/[^/]+\.(toml|json)$|\.freecell\.(toml|json)$'
