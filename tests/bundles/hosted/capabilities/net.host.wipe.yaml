id: net.host.wipe
capability_type: human_handoff
model_description: Ask for a host to be wiped.
