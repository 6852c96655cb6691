"""Runs inside Pyodide, and compiles each file of sources.zip into bytecode.zip."""

import ast
import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile


def strip(tree: ast.Module) -> None:
    """Takes out what is only for readers and type checkers, which is a quarter of the bytecode."""
    for node in ast.walk(tree):
        # `singledispatch` reads the annotations of what it registers, which is named "_".
        if isinstance(node, ast.FunctionDef) and node.name != "_":
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
        if isinstance(node, ast.Module) and ast.get_docstring(node):
            del node.body[0]
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            # A dataclass with no docstring at all would spend time on writing its own.
            stub = ast.Expr(ast.Constant("-")) if isinstance(node, ast.ClassDef) else ast.Pass()
            node.body[0] = ast.copy_location(stub, node.body[0])


def compiled(name: str, source: bytes) -> bytes:
    tree = ast.parse(source, name)
    # Pyodide reads its own docstrings and annotations as it starts.
    if not name.startswith("_pyodide/"):
        strip(tree)
    # With no asserts: those of numpy.ma read docstrings.
    code = compile(ast.fix_missing_locations(tree), name, "exec", dont_inherit=True, optimize=1)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


if __name__ == "__main__":
    with ZipFile("sources.zip") as sources, ZipFile("bytecode.zip", "w") as bytecode:
        for name in sources.namelist():
            bytecode.writestr(name, compiled(name, sources.read(name)))
