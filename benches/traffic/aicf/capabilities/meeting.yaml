id: bench.call.meeting
capability_type: read_data
model_description: Check a meeting.
input_schema:
  type: object
  required: [title, day, minutes, guests]
  properties:
    title: { type: string, minLength: 1, maxLength: 80 }
    day: { type: string, pattern: "^[0-9]{4}-[0-9]{2}-[0-9]{2}$" }
    minutes: { type: integer, minimum: 5, maximum: 480 }
    guests:
      type: array
      maxItems: 200
      items:
        type: object
        required: [user, is_required]
        properties:
          user: { type: string, pattern: "^u[0-9]+$" }
          is_required: { type: boolean }
