id: code.git.run
capability_type: read_data
risk_tier: low
model_description: Run git with these arguments.
authorization: { permissions: [code] }
input_schema:
  type: object
  required: [argv]
  properties:
    argv: { type: array, minItems: 1, maxItems: 20, items: { type: string } }
constants:
  options: { status: [--short], log: [--oneline, --stat] }
policy:
  deny_if:
    - rule: unlisted
      reason: Only `status` and `log` can be run, with their usual options and paths under `src`.
      when: >-
        !args.argv.all(i, word, i == 0 ? word in constants.options :
          word in constants.options[args.argv[0]] || path(word).isWithin('src'))
