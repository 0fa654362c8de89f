"""Tells whether a script could behave differently under another hash seed or at other addresses.

A forked interpreter keeps both, so such a script has to start fresh. The test errs on that side.
"""

import ast
import os
import sys

# These show a hash or an address, or reach code that cannot be seen here.
REVEALING = {"hash", "id", "__hash__", "eval", "exec", "__import__", "importlib", "ctypes"}
# These take a set, and give the same result in whatever order it holds its members.
UNORDERED_FUNCTIONS = {"len", "sorted", "min", "max", "bool"}
UNORDERED_METHODS = {"add", "remove", "discard", "clear", "update", "issubset", "issuperset"}


class Module:
    def __init__(self, tree: ast.AST) -> None:
        self.nodes = list(ast.walk(tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        self.loads = [name for name in names if isinstance(name.ctx, ast.Load)]

    def imports(self) -> list[str]:
        names = []
        for node in self.nodes:
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names.append("." * node.level + (node.module or ""))
        return [name.split(".")[0] for name in names]

    def shows_order(self, is_imported: bool) -> bool:
        """Whether it reveals a hash, or lets the order of a set's members out."""
        for node in self.nodes:
            parent = self.parents.get(node)
            called = parent if isinstance(parent, ast.Call) and parent.func is node else None
            name = getattr(node, "id", None) or getattr(node, "attr", None)
            is_use = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
            # Many scripts have a variable named `id` or `hash`, but those are not called.
            is_passed = is_use and isinstance(parent, (ast.keyword, ast.Call))
            if name in REVEALING and (called or is_passed or name not in ("id", "hash")):
                return True
            if name in ("keys", "items") and called and not self.is_iterated(called):
                return True  # Views of a dict combine into sets.
            if isinstance(node, (ast.Set, ast.SetComp)):
                made: ast.AST | None = node
            elif is_use and name in ("set", "frozenset"):
                made = called
            else:
                continue
            if made is None or not self.keeps_order_hidden(made, is_imported):
                return True
        return False

    def is_iterated(self, node: ast.AST) -> bool:
        parent = self.parents[node]
        return isinstance(parent, (ast.For, ast.comprehension, ast.Call, ast.Compare, ast.Starred))

    def keeps_order_hidden(self, made: ast.AST, is_imported: bool) -> bool:
        """Whether a new set is used at once, or through a variable, only in ways without order."""
        parent = self.parents[made]
        if isinstance(parent, ast.Assign) and len(parent.targets) == 1 and not is_imported:
            target = parent.targets[0]
            if isinstance(target, ast.Name):
                is_attribute = any(getattr(node, "attr", None) == target.id for node in self.nodes)
                uses = (load for load in self.loads if load.id == target.id)
                return not is_attribute and all(map(self.ignores_order, uses))
        return self.ignores_order(made)

    def ignores_order(self, use: ast.AST) -> bool:
        parent = self.parents[use]
        if isinstance(parent, ast.Call):
            function = getattr(parent.func, "id", None)
            # A key may tie, and then the order decides.
            return function in UNORDERED_FUNCTIONS and len(parent.args) == 1 and not parent.keywords
        if isinstance(parent, ast.Attribute):
            return parent.attr in UNORDERED_METHODS
        return isinstance(parent, (ast.Compare, ast.If, ast.While, ast.UnaryOp))


def rests_on_chance(script: str) -> bool:
    """Looks at the script, and at the modules beside it that it imports."""
    folder = os.path.dirname(os.path.realpath(script))
    waiting, seen = [script], {script}
    while waiting:
        path = waiting.pop()
        with open(path, "rb") as file:
            module = Module(ast.parse(file.read()))
        if module.shows_order(is_imported=path != script):
            return True
        for name in module.imports():
            beside = os.path.join(folder, name + ".py")
            if not os.path.isfile(beside):
                if name in REVEALING or name not in getattr(sys, "stdlib_module_names", ()):
                    return True
            elif beside not in seen:
                seen.add(beside)
                waiting.append(beside)
    return False
