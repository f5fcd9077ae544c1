"""The registry that every surface uses: the built-in views, then those of installed packages."""

import logging
from dataclasses import replace
from functools import cache, lru_cache

from toolview.agents import AGENTS
from toolview.cards.registry import Claim, Registry

ENTRY_POINT_GROUP = "toolview.views"

logger = logging.getLogger("toolview")


class _WithBuiltInViews(Registry):
    """It loads only the views of those agents that it is asked about."""

    def find(self, name: str | None, agent: str | None) -> Claim | None:
        return _built_in_claim(name or "", agent) or super().find(name, agent)


@lru_cache(maxsize=1024)
def _built_in_claim(name: str, agent_name: str | None) -> Claim | None:
    for agent in AGENTS:
        if agent_name in (None, agent.name) and name in agent.views:
            return replace(agent.views[name], agent=agent.name)
    return None


@cache
def default_registry() -> Registry:
    from importlib.metadata import entry_points

    registry = _WithBuiltInViews()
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
