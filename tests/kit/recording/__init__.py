"""Records one short story from each real agent program, against a scripted model on loopback."""
