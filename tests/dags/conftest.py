from tests.report.conftest import browser  # noqa: F401
