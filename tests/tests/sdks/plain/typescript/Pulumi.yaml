name: plain
runtime: nodejs
