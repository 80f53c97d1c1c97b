"""Prints docs/cpp-reference.md from the contracts that the public headers state in /// comments."""

import re
from collections.abc import Iterator
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[1] / "include"
CONTAINER_MEMBERS = ("ordered_lookup.hpp", "ordered_container.hpp")
INTRODUCTION = """\
# C++ reference

Each declaration with its meaning, what it requires and throws, and its cost. `./dev format` draws
this page from the headers. [Installing](installing.md#the-c-library) shows how to link, and each
engine's page has examples.
"""
CLAUSE = re.compile(r"(?:^|\s)(Requires|Throws|Cost):")
CONTRACT = re.compile(r"(?m)((?:^ *///.*\n)+)|^(?=struct|enum|using|inline constexpr|  \[\[)")


def public_part(text: str) -> str:
    text = re.sub(r"(?ms)^namespace detail \{.*?^\}  // namespace detail", "", text)
    return re.sub(r"(?ms)^ (private|protected):.*?^(?= public:|\};)", "", text)


def declaration(code: str) -> str:
    """The declaration that `code` begins with. Plain data keeps its members; bodies are dropped."""
    indent = len(code) - len(code.lstrip(" "))
    code = re.sub(rf"(?m)^ {{{indent}}}", "", code)
    if data := re.match(r"(?s)(template[^\n]*\n)?(struct|enum) ([^\n]*;$|.*?^\};)", code, re.M):
        return data[0]
    depth = 0
    for index, letter in enumerate(code):
        depth += (letter == "(") - (letter == ")")
        if depth == 0 and (letter in ";{" or re.match(r"\s+: ", code[index:])):
            return code[:index].rstrip() + ";"
    return code.rstrip()


def prose(comment: str) -> str:
    text = " ".join(line.strip().removeprefix("///").strip() for line in comment.splitlines())
    meaning, *clauses = CLAUSE.split(text.replace("  ", " "))
    items = [f"- **{n}:**{words}" for n, words in zip(clauses[::2], clauses[1::2], strict=True)]
    return "\n\n".join(filter(None, [meaning, "\n".join(items)]))


def entries(text: str) -> Iterator[str]:
    for note in re.findall(r"(?m)^#pragma once\n\n((?://.*\n)+)", text):
        yield re.sub(r"(?m)^// ?", "", note).rstrip()
    text = public_part(text)
    shown_up_to = 0
    for match in CONTRACT.finditer(text):
        if match.start() < shown_up_to:
            continue
        code = declaration(text[match.end() :])
        shown_up_to = match.end() + len(code)
        owners = re.findall(r"(?m)^(?:class|struct) (\w+)", text[: match.end()])
        if owners and text[match.end()] == " ":
            code = f"// A member of {owners[-1]}.\n{code}"
        if not code.startswith("namespace"):
            yield f"```c++\n{code}\n```".replace("[[nodiscard]] ", "")
        if match[1]:
            yield prose(match[1])


def sections() -> Iterator[str]:
    yield INTRODUCTION.rstrip()
    for header in sorted(INCLUDE.rglob("*.hpp"), key=lambda path: path.with_suffix("").parts):
        if "detail" not in header.parts:
            yield f"## `<{header.relative_to(INCLUDE)}>`"
            yield from entries(header.read_text())
    yield "## Members of the ordered containers"
    for name in CONTAINER_MEMBERS:
        text = (INCLUDE / "quintet/detail" / name).read_text()
        yield from entries(text[text.index(" public:") :])


if __name__ == "__main__":
    print("\n\n".join(sections()))
