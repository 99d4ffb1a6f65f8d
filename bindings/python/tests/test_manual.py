import doctest
import re
import shutil


def test_the_examples_of_the_manual_print_what_it_shows(root, tmp_path, monkeypatch):
    shutil.copy(root / "examples/checkers/games.pdn", tmp_path)
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 and attempted > 30
