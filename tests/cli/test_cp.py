import pytest

WATTS = [650] * 30 + [350] * 60 + [250] * 90


@pytest.mark.parametrize(
    "efforts",
    [
        ("4m=350", "16m=275"),
        ("240s@350W", "16min=275w"),
        ("4:00=350", "960:275"),
        ("3m60=350", "16=275"),
    ],
)
def test_efforts_are_read_as_people_type_them(cli, efforts):
    assert cli("cp", *efforts, "--json").json == {"cp": 250, "w_prime": 24_000, "findings": []}


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(str, WATTS)),
        "secs;Power (W)\r\n" + "".join(f"{n};{watts},0\r\n" for n, watts in enumerate(WATTS)),
    ],
    ids=["list", "csv"],
)
def test_a_three_minute_test_is_read_from_a_file(cli, project, text):
    (project / "test.csv").write_text(text)
    result = cli("cp", "--test", "test.csv")
    assert "CP 250 W, W′ 18.0 kJ" in result.out
    assert "w_prime: 18000" in result.out


@pytest.mark.parametrize("arguments", [(), ("3m=340",), ("fast", "slow"), ("3m=200", "12m=300")])
def test_bad_efforts_are_bad_input(cli, arguments):
    result = cli("cp", *arguments)
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith("Error: ")
