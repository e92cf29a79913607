id: shop.invoice.show
capability_type: read_data
model_description: Show an order's invoice as an image.
authorization: { permissions: [office.read] }
input_schema: { type: object, $ref: "../schemas/common.yaml#/$defs/OfOrder" }
output_schema:
  type: object
  required: [total, image]
  properties:
    total: { type: string, format: decimal }
    image: { type: string, contentEncoding: base64, contentMediaType: image/png }
