"""Records the traces of real agent frameworks. Each program here runs in an environment of its own."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.kit.loopback import serve
from tests.kit.relay import SHOP

HERE = Path(__file__).parent
ROOT = HERE.parents[3]
TRACES = ROOT / "tests" / "fixtures" / "otel"
PACKAGES = [
    "langchain==1.7.1",
    "langchain-mcp-adapters==0.3.2",
    "langchain-openai==1.8.11",
    "openai-agents==0.30.0",
    "openinference-instrumentation-langchain==0.1.90",
    "openinference-instrumentation-openai-agents==2.6.0",
    "opentelemetry-exporter-otlp-proto-common==1.46.2",
    "opentelemetry-instrumentation-langchain==0.62.4",
    "opentelemetry-instrumentation-mcp==0.62.4",
    "opentelemetry-sdk==1.46.2",
    "pydantic-ai-slim[mcp,openai]==2.84.0",
]
RUNS = {
    "pydantic-ai": ["with_pydantic_ai.py", "content"],
    "pydantic-ai-no-content": ["with_pydantic_ai.py", "no-content"],
    "openai-agents-openinference": ["with_openai_agents.py"],
    "langgraph-openinference": ["with_langgraph.py", "openinference"],
    "langgraph-openllmetry": ["with_langgraph.py", "openllmetry"],
}
# By prompt, what the model says in each of its answers: some words, and its calls.
STEPS = {
    "Check the stock.": [
        ("I will look.", [("stock", {"shelf": "top"}), ("wipe", {})]),
        (None, [("ask_buyer", {"question": "What is on the low shelf?"})]),
        ("There are 15 tins on each shelf.", []),
    ],
    "What is on the low shelf?": [(None, [("stock", {"shelf": "low"})]), ("Sencha and Assam.", [])],
}


def scripted_model():
    """A model on loopback that speaks Chat Completions."""

    def answer(request):
        messages = json.loads(request.body)["messages"]
        prompt = next(message["content"] for message in messages if message["role"] == "user")
        words, calls = STEPS[prompt][sum(message["role"] == "assistant" for message in messages)]
        asked = [
            {
                "id": f"call_{'_'.join([name, *arguments.values()])[:16]}",
                "type": "function",
                "function": {"name": name, "arguments": json.dumps(arguments)},
            }
            for name, arguments in calls
        ]
        message = {"role": "assistant", "content": words} | ({"tool_calls": asked} if asked else {})
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if asked else "stop"}
        usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
        completion = {"id": "c", "object": "chat.completion", "created": 1, "model": "scripted"}
        request.reply(json.dumps(completion | {"choices": [choice], "usage": usage}), 200, "application/json")

    return serve(answer)


def environment(home, model):
    """All that a program is given. Nothing in it can reach another machine."""
    return {
        "HOME": str(home),
        "OPENAI_BASE_URL": model,
        "OPENAI_API_KEY": "scripted",
        "SHOP_SERVER": json.dumps(list(map(str, SHOP))),
        "LANGSMITH_TRACING": "false",
        "TRACELOOP_TELEMETRY": "false",
        "FASTMCP_CHECK_FOR_UPDATES": "off",
    }


def _python():
    home = ROOT / ".cache" / "frameworks"
    if not home.exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin" / "pip", "install", "-q", *PACKAGES], check=True)
    return home / "bin" / "python"


def record():
    shutil.rmtree(TRACES, ignore_errors=True)
    TRACES.mkdir()
    for name, (program, *options) in RUNS.items():
        with tempfile.TemporaryDirectory() as home, scripted_model() as model:
            subprocess.run(
                [_python(), HERE / program, *options], env=environment(home, model), cwd=home, check=True
            )
            for written in Path(home).glob("*.json*"):
                text = written.read_text("utf-8")
                for path in (_python().parents[1].resolve(), _python().parents[1], ROOT, sys.base_prefix):
                    text = text.replace(str(path), "/srv")
                (TRACES / f"{name}.{written.name}").write_text(text, "utf-8")
        print("recorded", name)
