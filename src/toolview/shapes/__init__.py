"""Results that no view claims, read by their shape. No shape looks at a server's name.

`result.py` has the steps, and `engine.py` the competition between the shapes in `readers/`.
"""
