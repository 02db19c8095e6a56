- id: layers-check
  name: Check collision layers
  description: Builds the layers command once, and lints each layer file with it.
  language: python
  entry: layers check
  files: (?i)(^|[/.])layers\.toml$
  require_serial: true

- id: layers-check-installed
  name: Check collision layers
  description: Lints each layer file with the layers command that is on PATH.
  language: system
  entry: layers check
  files: (?i)(^|[/.])layers\.toml$
  require_serial: true
