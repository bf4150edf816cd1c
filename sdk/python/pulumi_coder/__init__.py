"""Coder's resources, and the build that a template is running in.

The types of nested values are in `pulumi_coder.types`, and mocks for unit tests in `pulumi_coder.testing`.
"""

from ._context import get_provisioner as get_provisioner
from ._context import get_workspace as get_workspace
from ._context import get_workspace_owner as get_workspace_owner
from ._generated import *  # noqa: F403
from ._localhost import rewrite_localhost as rewrite_localhost
from ._parameter import Parameter as Parameter
