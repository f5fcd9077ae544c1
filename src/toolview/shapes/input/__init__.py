"""What a result is taken out of before it is read: the agent's wrapping and cuts, and envelopes."""
