name: machines
runtime: nodejs
config:
  region:
    type: string
    default: north
  api_token:
    type: string
    secret: true
