"""The command line, run inside the test's own process. A new Python takes longer than most commands."""

import gc
import logging
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from unittest import mock

from toolview.cli import main


def run_here(words, env):
    """Like `subprocess.run` with empty input. An exception that the command lets out fails the test."""
    arguments = ["toolview", *map(str, words)]
    with (
        open(os.devnull, encoding="utf-8") as stdin,
        _output_file() as stdout,
        _output_file() as stderr,
    ):
        with (
            mock.patch.dict(os.environ, env),
            mock.patch.multiple(sys, argv=arguments, stdin=stdin, stdout=stdout, stderr=stderr),
            # The width of the terminal is asked of this stream.
            mock.patch.object(sys, "__stdout__", stdout),
            _logging_to_stderr(),
        ):
            status = _exit_status()
        return subprocess.CompletedProcess(arguments, status, _written(stdout), _written(stderr))


def _output_file():
    return tempfile.TemporaryFile("w+", encoding="utf-8")


def _written(file):
    file.flush()
    file.buffer.seek(0)
    return file.buffer.read()


@contextmanager
def _logging_to_stderr():
    """Python prints a record that no handler takes, but pytest's handlers take them all."""
    logging.root.addHandler(logging.lastResort)
    try:
        yield
    finally:
        logging.root.removeHandler(logging.lastResort)


def _exit_status():
    thresholds = gc.get_threshold()
    try:
        main()
    except SystemExit as ending:
        return ending.code or 0
    finally:
        gc.set_threshold(*thresholds)
    return 0
