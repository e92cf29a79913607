caller: { role: { enum: [agent, lead] } }
