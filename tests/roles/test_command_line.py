import pytest

from sverka.roles.command_line import split_command


@pytest.mark.parametrize(
    ("line", "windows", "words"),
    [
        (r"C:\tools\notes.exe \\nas\share", True, [r"C:\tools\notes.exe", r"\\nas\share"]),
        (
            r'"C:\Program Files\node.exe" "D:\a b\" #1',
            True,
            [r"C:\Program Files\node.exe", "D:\\a b\\", "#1"],
        ),
        (r"my\ server 'a b' #1", False, ["my server", "a b", "#1"]),
    ],
)
def test_paths_keep_their_backslashes_on_windows(line, windows, words):
    assert split_command(line, windows=windows) == words
