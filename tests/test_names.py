import re
from collections import Counter
from pathlib import Path

import engine


def test_no_two_classes_share_a_name():
    sources = (path.read_text() for path in Path(engine.__file__).parent.rglob("*.py"))
    names = Counter(
        name for text in sources for name in re.findall(r"^class ([A-Z]\w*)", text, re.M)
    )
    assert [name for name, count in names.items() if count > 1] == []
