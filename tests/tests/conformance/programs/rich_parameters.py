"""Parameters are ordered from the innermost component out, and then by logical name."""

import pulumi_coder as coder
from parts import nested_parameters, windows_workspace

windows_workspace()
coder.Parameter("sample", name="Sample", description="blah blah", default="ok")
coder.Parameter(
    "example",
    name="Example",
    options=[{"name": f"{value.title()} Option", "value": value} for value in ["first", "second"]],
)
for suffix, default, low, high in [("min_max", 4, 3, 6), ("min_zero", 4, 0, 6), ("max_zero", -2, -3, 0)]:
    coder.Parameter(f"number_example_{suffix}", type="number", default=default, validation={"min": low, "max": high})
coder.Parameter("number_example", type="number", default=4)
nested_parameters()
