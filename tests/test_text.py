import pytest

from engine.app.environment import bundled, read_environment
from engine.errors import InputError
from engine.text import decode_text
from tests.fixtures.exports import strong


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_profile_is_the_same_however_it_was_saved(encoding, newline):
    text = "name: Montaña – 120 km\n" + bundled("athlete.example.yaml").read_text("utf-8")
    assert decode_text(text.replace("\n", newline).encode(encoding), "f") == text


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1251", "Приседания со штангой"),
        ("cp1250", "Wyciskanie leżąc"),
        ("cp1254", "Göğüs çalışması"),
        ("gbk", "杠铃卧推"),
        ("mac-roman", "Élévation latérale"),
    ],
)
def test_an_export_is_read_in_its_countrys_encoding(encoding, name):
    text = strong(*[(name, 60, 5)] * 3)
    assert decode_text(text.encode(encoding), "f") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "mac-roman"])
def test_a_macs_line_ends_are_read(encoding):
    text = strong(*[("Élévation latérale", 60, 5)] * 3)
    assert decode_text(text.replace("\n", "\r").encode(encoding), "f") == text


def test_an_accent_far_into_a_file_counts():
    text = "Squat,5\n" * 100_000 + "Élévation,5\n"
    assert decode_text(text.encode(), "f") == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_dotenv_file_is_read_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / ".env").write_bytes("NEO4J_DATABASE=entraînement\r\n".encode(encoding))
    environment = read_environment({"MICROCYCLE_PROJECT": str(tmp_path)})
    assert environment.get("NEO4J_DATABASE") == "entraînement"


def test_a_binary_file_is_refused_by_name():
    with pytest.raises(InputError, match="photo is not a text file"):
        decode_text(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "photo")
