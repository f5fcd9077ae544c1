"""The registry that every surface uses: the built-in views, then those of installed packages."""

import logging
from dataclasses import replace
from functools import cache
from importlib.metadata import entry_points

from toolview.agents import AGENTS
from toolview.cards.registry import Registry

ENTRY_POINT_GROUP = "toolview.views"

logger = logging.getLogger("toolview")


@cache
def default_registry() -> Registry:
    registry = Registry()
    for agent in AGENTS:
        for name, claim in agent.views.items():
            registry.add(name, replace(claim, agent=agent.name))
    for entry_point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            entry_point.load()(registry)
        except (Exception, SystemExit) as error:
            logger.warning(
                "toolview: the views of %s (%s) were not loaded: %r",
                entry_point.name,
                entry_point.value,
                error,
            )
    return registry
