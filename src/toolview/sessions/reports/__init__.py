"""What a run did, and how each server and tool has done."""
