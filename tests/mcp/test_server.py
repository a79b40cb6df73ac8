"""The SDK's own client, talking to `microcycle mcp` in another process."""

import asyncio
import os
import sys

import pytest

mcp = pytest.importorskip("mcp")


@pytest.fixture
def talk(project):
    (project / "athlete.yaml").write_text("id: alex\nstrength: {}\ninjuries: [{area: knee}]\n")

    def run(conversation, *options):
        async def connected():
            server = mcp.StdioServerParameters(
                command=sys.executable,
                args=["-m", "engine", "mcp", *options],
                env=dict(os.environ),
                cwd=project,
            )
            async with mcp.Client(server, read_timeout_seconds=120) as client:
                await conversation(client)

        asyncio.run(connected())

    return run


def test_a_client_can_use_each_of_the_eighteen_tools(talk):
    async def conversation(client):
        used = set()

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            used.add(tool)
            return result.structured_content

        async def plan(date):
            lifts = [{"exercise": "bench", "sets": 2, "reps": 8, "weight_kg": 60}, "row 2x10"]
            made = await call("create_workout_plan", date=date, blocks=[{"lifts": lifts}])
            return made["plan"]["id"]

        assert (await call("get_coach_briefing"))["today"] == "2027-01-03"
        assert (await call("get_training_context"))["athlete_id"] == "alex"
        assert (await call("get_active_constraints"))["injuries"][0]["area"] == "knee"
        assert len((await call("suggest_exercises", pattern="core", limit=3))["exercises"]) == 3
        assert (await call("check_exercise_safety", exercise="squat"))["safe"] is False
        assert (await call("find_substitutes", exercise="bench"))["exercises"]

        old, today, later = [await plan(d) for d in ("2026-12-30", "2027-01-03", "2027-01-05")]
        assert (await call("confirm_plan", plan_id=today))["plan"]["status"] == "confirmed"
        assert (await call("get_plan_for_date"))["plans"][0]["plan"]["id"] == today
        assert len((await call("get_upcoming_plans"))["plans"]) == 2
        assert (await call("get_planning_status", days=3))["days"][2]["state"] == "planned"

        assert (await call("complete_as_written", plan_id=old))["workout"]["as_written"]
        done = await call("complete_with_deviations", plan_id=today, lifts=["bench 8,6 60kg"])
        assert [each["changes"] for each in done["deviations"]] == [["reps"]]
        assert (await call("get_planned_workout", plan_id=today))["done"] == done
        assert (await call("skip_workout", plan_id=later))["plan"]["status"] == "skipped"
        await asyncio.gather(*(call("log_workout", lifts=[f"dip {n}"]) for n in (5, 6, 7)))
        (workout,) = (await call("get_workout_by_date"))["workouts"]
        assert sum(len(block["sets"]) for block in workout["workout"]["blocks"]) == 7
        assert len((await call("get_recent_workouts"))["workouts"]) == 2

        told = await call("tell", message="my knee hurts")
        assert [request["areas"] for request in told["requests"]] == [["knee"]]
        assert "sparing your knee" in told["answer"]
        assert "Taken back: “my knee hurts”" in (await call("tell", message="undo"))["answer"]
        assert "did not understand" in (await call("tell", message="bake a cake"))["answer"]

        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == used
        assert len(used) == 19
        assert sum(not tool.annotations.read_only_hint for tool in tools) == 7

    talk(conversation)


def test_a_refusal_reaches_the_client_with_its_cause(talk):
    async def conversation(client):
        for tool, arguments, cause in [
            ("log_workout", {"lifts": ["sqat 3x5"]}, "Did you mean: Barbell Back Squat"),
            ("log_workout", {"lifts": [{"exercise": "squat"}]}, "needs reps"),
            ("confirm_plan", {"plan_id": "none"}, "has no plan"),
            ("get_recent_workouts", {"days": 0}, "greater than or equal to 1"),
            ("get_coach_briefing", {"athlete": "sam"}, "for alex only"),
            ("get_coach_briefing", {"athlete": "../other.yaml"}, "pattern"),
        ]:
            result = await client.call_tool(tool, arguments)
            assert result.is_error
            assert cause in result.content[0].text

    talk(conversation, "--athlete", "alex")
