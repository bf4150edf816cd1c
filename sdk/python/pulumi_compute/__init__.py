"""Commands, files, containers and volumes for a workspace. The types of nested values are in `pulumi_compute.types`."""

from ._generated import *  # noqa: F403
