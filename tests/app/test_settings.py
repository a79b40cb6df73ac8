import pytest
import yaml

from engine.app.environment import bundled, read_environment
from engine.app.settings import Settings, read_settings
from engine.errors import InputError


def test_the_shipped_file_lists_every_default():
    assert yaml.safe_load(bundled("config/settings.yaml").read_text()) == Settings().model_dump()


def test_every_fault_is_named(project):
    (project / "config").mkdir()
    (project / "config/settings.yaml").write_text("timezone: Mars\nplanner: {max_rmp: 4}")
    with pytest.raises(InputError, match=r"(?s)timezone.*Mars.*planner\.max_rmp"):
        read_settings(project)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_dotenv_is_read_as_saved_and_the_environment_wins(project, encoding):
    (project / ".env").write_text("INTERVALS_API_KEY=a$b\r\nGEMINI_API_KEY=file", encoding=encoding)
    environment = read_environment({"GEMINI_API_KEY": "shell"})
    assert environment.intervals_key_for("rider").get_secret_value() == "a$b"
    assert environment.gemini_api_key.get_secret_value() == "shell"
    assert "a$b" not in repr(environment)


def test_a_clock_that_cannot_be_read_is_bad_input():
    with pytest.raises(InputError, match="MICROCYCLE_NOW"):
        read_environment({"MICROCYCLE_NOW": "tomorrow"})


@pytest.mark.parametrize("now", ["0001-01-01", "9999-12-31T23:00"])
def test_a_clock_at_the_end_of_the_calendar_is_refused(now):
    with pytest.raises(InputError, match="MICROCYCLE_NOW"):
        read_environment({"MICROCYCLE_NOW": now})
