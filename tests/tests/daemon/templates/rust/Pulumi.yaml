name: machines
runtime: rust
config:
  region:
    type: string
    default: north
  api_token:
    type: string
    secret: true
