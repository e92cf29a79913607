id: bench.call.query
capability_type: read_data
model_description: Search articles.
input_schema:
  type: object
  required: [text, limit, tags]
  properties:
    text: { type: string, minLength: 1, maxLength: 300 }
    limit: { type: integer, minimum: 1, maximum: 100 }
    language: { type: string, pattern: "^[a-z]{2}$" }
    tags: { type: array, maxItems: 200, items: { type: string, minLength: 1, maxLength: 30 } }
