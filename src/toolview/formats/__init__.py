"""The texts that tools give the model. One module writes and reads each."""
