"""A whole agent in one file. Run as a program, it is toolview with that agent added to the table."""

import json

from toolview.agents import AGENTS
from toolview.agents.agent import Agent, home_folder
from toolview.cards import TableCard
from toolview.cards.registry import Claim
from toolview.cli import main
from toolview.core.model import Result, Text
from toolview.logs.index import CallRef, MessageRef
from toolview.logs.location import Container
from toolview.logs.memory_source import MemorySource
from toolview.logs.reader import Reader


class ToyReader(Reader):
    """A record is a `prompt`, a `heading`, or a finished call: `{"toy": SESSION, "tool": NAME, "in": {…}, "out": TEXT}`."""

    @staticmethod
    def recognises(record):
        return "toy" in record

    def read(self, record, place):
        fields = json.loads(record)
        self.index.describe(id=fields["toy"], title=fields.get("heading"))
        if "prompt" in fields:
            self.index.add(MessageRef("user", place))
        if "tool" not in fields:
            return
        call = CallRef(str(place), fields["tool"], self.label(fields["tool"]), request=place, response=place)
        self.index.finish(self.index.start(call), "ok")

    def load_arguments(self, call):
        return json.dumps(json.loads(self.fetch(call.request))["in"])

    def load_result(self, call):
        return Result((Text(json.loads(self.fetch(call.response))["out"]),))

    def load_message(self, message):
        return json.loads(self.fetch(message.place))["prompt"]


class ToyBox(Container):
    """One JSON document that maps session ids to their records."""

    file_names = ("*.toybox",)

    def members(self, path):
        return list(json.loads(path.read_text())) if path.suffix == ".toybox" else None

    def open(self, path, member):
        return MemorySource(json.dumps(record).encode() for record in json.loads(path.read_text())[member])


def stock_view(call):
    pairs = (line.split("=") for line in call.text.splitlines())
    return TableCard.of({"tea": tea, "tins": int(tins)} for tea, tins in pairs)


TOY = Agent(
    name="toy",
    readers=[ToyReader],
    views={"stock": Claim(stock_view)},
    homes=lambda: [home_folder("TOY_HOME", ".toy")],
    containers=[ToyBox()],
    added_words=["tea", "tins"],
    title_keys=["heading"],
)

if __name__ == "__main__":
    AGENTS.append(TOY)
    main()
