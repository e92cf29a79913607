id: bench.call.route
capability_type: read_data
model_description: Measure a route.
input_schema:
  type: object
  required: [vehicle, points]
  properties:
    vehicle: { type: string, pattern: "^[A-Z]{2} [0-9]{5}$" }
    points:
      type: array
      minItems: 1
      maxItems: 200
      items:
        type: object
        required: [latitude, longitude]
        properties:
          latitude: { type: number, minimum: -90, maximum: 90 }
          longitude: { type: number, minimum: -180, maximum: 180 }
