"""The cards: frozen values that refuse, with ValueError, to hold what cannot be true."""

from toolview.cards.base import Card, Cut
from toolview.cards.blocks import (
    CodeBlock,
    FileFindings,
    Finding,
    FindingsBlock,
    ImageBlock,
    LinkBlock,
    LogBlock,
    MarkdownBlock,
    NoticeBlock,
    OutlineBlock,
    TextBlock,
)
from toolview.cards.diff import DiffCard, FileDiff, Hunk
from toolview.cards.generic import AnyCard, Block, CardBlock, GenericCard
from toolview.cards.json import JsonCard
from toolview.cards.read import Line, ReadCard
from toolview.cards.search import FileMatches, Match, SearchCard
from toolview.cards.table import TableCard
from toolview.cards.terminal import TerminalCard
from toolview.cards.todo import TodoCard, TodoItem
from toolview.cards.web import Source, WebCard

__all__ = [
    "AnyCard",
    "Block",
    "Card",
    "CardBlock",
    "CodeBlock",
    "Cut",
    "DiffCard",
    "FileDiff",
    "FileFindings",
    "FileMatches",
    "Finding",
    "FindingsBlock",
    "GenericCard",
    "Hunk",
    "ImageBlock",
    "JsonCard",
    "Line",
    "LinkBlock",
    "LogBlock",
    "MarkdownBlock",
    "Match",
    "NoticeBlock",
    "OutlineBlock",
    "ReadCard",
    "SearchCard",
    "Source",
    "TableCard",
    "TerminalCard",
    "TextBlock",
    "TodoCard",
    "TodoItem",
    "WebCard",
]
