"""What a value is, and which fields of a record matter."""
