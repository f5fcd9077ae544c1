"""A list of messages as the APIs of OpenAI and Anthropic have them, from a program or in a JSON file."""

from toolview.agents.agent import Agent
from toolview.agents.messages.reader import MESSAGE_LIST, MessagesReader

MESSAGES = Agent(name="messages", readers=[MessagesReader], containers=[MESSAGE_LIST], added_words=["input"])
