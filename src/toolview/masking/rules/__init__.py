"""The functions that find secrets, a module a family. `masking/table.py` names them as rules."""
