"""The few words on a row: what was asked, and what came back."""
