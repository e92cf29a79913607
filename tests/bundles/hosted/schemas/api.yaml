openapi: 3.0.3
info: { title: Network, version: "1" }
paths: {}
components:
  schemas:
    Span:
      type: object
      required: [start]
      properties: { start: { type: integer }, end: { type: integer, default: 9 } }
