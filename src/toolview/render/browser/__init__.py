"""The browser code and styles that every web surface shares."""
