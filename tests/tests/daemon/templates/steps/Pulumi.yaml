name: steps
runtime: python
