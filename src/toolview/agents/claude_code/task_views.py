"""Cards for the tools with which Claude Code keeps its tasks and asks the user."""

from typing import Any

from toolview.agents.shared_views import argument, facts_of, todo_claim
from toolview.cards import Card, JsonCard, TableCard, TodoCard, TodoItem
from toolview.cards.registry import Claim
from toolview.core.model import Call
from toolview.core.record_keys import without_keys


def created_view(call: Call) -> Card:
    return TodoCard([TodoItem(call.args["subject"], "pending")], without_keys(call.args, "subject"))


def task_name(call: Call) -> str:
    return call.string_argument("subject") or call.subject or f"#{call.args['taskId']}"


def updated_view(call: Call) -> Card | None:
    if facts_of(call).get("success") is False:
        return None
    return TodoCard(
        [TodoItem(task_name(call), call.args["status"])], without_keys(call.args, "subject", "status")
    )


def _listed_tasks(call: Call) -> list[dict[str, Any]]:
    return [{"content": task["subject"], "status": task["status"]} for task in facts_of(call)["tasks"]]


def questions(call: Call) -> str:
    return " · ".join(question["question"] for question in call.args["questions"])


def answers_view(call: Call) -> Card:
    """Draw each question with its options, and with what the user answered."""
    answers = facts_of(call)["answers"]
    rows = [{"answer": answers.get(asked["question"])} | asked for asked in call.args["questions"]]
    return JsonCard(rows[0]) if len(rows) == 1 else TableCard.of(rows, noun="answers")


VIEWS = {
    "TaskCreate": Claim(created_view, title=argument("subject")),
    "TaskUpdate": Claim(updated_view, title=task_name),
    "TaskList": todo_claim(_listed_tasks),
    "AskUserQuestion": Claim(answers_view, title=questions),
}
