"""Fails if the source files of any crate import each other in a circle."""

import re
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ITEM = re.compile(r"^(?:pub\S* )?(?:async )?(?:struct|enum|trait|type|const|static|fn) (\w+)", re.MULTILINE)
USE = re.compile(r"^(?:pub\S* )?use ([^;]+);", re.MULTILINE)

Module = tuple[str, ...]


def paths(tree: str) -> list[list[str]]:
    """The paths of a `use` tree."""
    groups = re.compile(r"([\w:]*)\{([^{}]*)\}")
    tree = "".join(re.sub(r" as \w+", "", tree).split())
    while "{" in tree:
        tree = groups.sub(lambda it: ",".join(it[1] + leaf for leaf in it[2].split(",") if leaf), tree)
    return [path.removesuffix("::self").split("::") for path in tree.split(",")]


def home(sources: dict[Module, str], module: Module, path: list[str]) -> Module | None:
    """The module that defines what `path` names from `module`, through any re-exports."""
    for name in path:
        if name in ("crate", "super", "self"):
            module = {"crate": (), "super": module[:-1], "self": module}[name]
        elif (*module, name) in sources:
            module = (*module, name)
        elif name in ITEM.findall(sources[module]):
            break
        else:
            imports = [it for tree in USE.findall(sources[module]) for it in paths(tree) if it[-1] == name != it[0]]
            return home(sources, module, imports[0]) if imports else None
    return module


def imports(crate: Path) -> dict[Module, set[Module]]:
    """For each module, those that it uses. Unit tests and re-exports do not count."""
    sources = {}
    for file in (crate / "src").rglob("*.rs"):
        module = tuple(it for it in file.relative_to(crate / "src").with_suffix("").parts if it not in ("mod", "lib"))
        sources[module] = re.sub(r"//.*|pub\(in [\w:]+\) ", "", file.read_text().split("#[cfg(test)]\nmod tests {")[0])
    graph = {}
    for module, text in sources.items():
        body = re.sub(r"^(pub\S* )?mod \w+;", "", USE.sub("", text), flags=re.MULTILINE)
        used = [it for tree in USE.findall(text) for it in paths(tree) if re.search(rf"\b{re.escape(it[-1])}\b", body)]
        used += [it.split("::") for it in re.findall(r"\b[a-z_]+(?:::\w+)+", body)]
        graph[module] = {it for path in used if (it := home(sources, module, path)) not in (None, module)}
    return graph


for crate in sorted(manifest.parent for manifest in Path(__file__).parent.parent.glob("*/Cargo.toml")):
    try:
        TopologicalSorter(imports(crate)).prepare()
    except CycleError as error:
        sys.exit(f"{crate.name}: " + " uses ".join("::".join(it) or "lib" for it in reversed(error.args[1])))
