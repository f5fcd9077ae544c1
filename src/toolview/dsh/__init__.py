"""The plugin for the dsh Web shell: its two JavaScript halves, its engine process and its installer."""
