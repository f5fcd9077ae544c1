"""A list of messages of a model's API or of a framework, from a program or in a JSON file."""

from toolview.agents.agent import Agent
from toolview.agents.messages.reader import MESSAGE_LIST, MessagesReader
from toolview.agents.messages.views import VIEWS

MESSAGES = Agent(
    name="messages",
    readers=[MessagesReader],
    containers=[MESSAGE_LIST],
    views=VIEWS,
    added_words=["input timed_out"],
)
