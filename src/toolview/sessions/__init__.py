"""Open logs and their rows: finding sessions, presenting calls, filters and totals."""
