"""Sources of records, the contract of a reader, and the index that a reader fills."""
