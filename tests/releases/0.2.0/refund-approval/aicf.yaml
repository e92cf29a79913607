defaults:
  observability: { log_inputs: summary, log_outputs: summary }
