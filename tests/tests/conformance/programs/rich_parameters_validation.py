"""A bound of 0 differs from none."""

import pulumi_coder as coder
from parts import windows_workspace

windows_workspace()
coder.Parameter("number_example_min_max", type="number", default=4, validation={"min": 3, "max": 6})
coder.Parameter("number_example_min", type="number", default=4, validation={"min": 3})
coder.Parameter("number_example_min_zero", type="number", default=4, validation={"min": 0})
coder.Parameter("number_example_max", type="number", default=4, validation={"max": 6})
coder.Parameter("number_example_max_zero", type="number", default=-3, validation={"max": 0})
coder.Parameter("number_example", type="number", default=4, mutable=True, ephemeral=True)
