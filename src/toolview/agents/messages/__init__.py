"""A list of messages of a model's API or of a framework, from a program or in a JSON file."""

from toolview.agents.agent import Agent
from toolview.agents.lazy_views import ViewsOf
from toolview.agents.messages.reader import MESSAGE_LIST, MessagesReader

MESSAGES = Agent(
    name="messages",
    readers=[MessagesReader],
    containers=[MESSAGE_LIST],
    views=ViewsOf(__name__),
    added_words=["input timed_out"],
)
