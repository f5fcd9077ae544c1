"""The cards: frozen values that refuse, with ValueError, to hold what cannot be true."""

from toolview.cards.base import Card, Cut
from toolview.cards.diff import DiffCard, FileDiff, Hunk
from toolview.cards.generic import (
    Block,
    CodeBlock,
    GenericCard,
    ImageBlock,
    LinkBlock,
    MarkdownBlock,
    NoticeBlock,
    TextBlock,
)
from toolview.cards.read import Line, ReadCard
from toolview.cards.search import FileMatches, Match, SearchCard
from toolview.cards.table import TableCard
from toolview.cards.terminal import TerminalCard
from toolview.cards.todo import TodoCard, TodoItem
from toolview.cards.tree import JsonCard
from toolview.cards.web import Source, WebCard

AnyCard = (
    ReadCard | SearchCard | WebCard | DiffCard | TerminalCard | TableCard | JsonCard | TodoCard | GenericCard
)

__all__ = [
    "AnyCard",
    "Block",
    "Card",
    "CodeBlock",
    "Cut",
    "DiffCard",
    "FileDiff",
    "FileMatches",
    "GenericCard",
    "Hunk",
    "ImageBlock",
    "JsonCard",
    "Line",
    "LinkBlock",
    "MarkdownBlock",
    "Match",
    "NoticeBlock",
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
