"""What the programs share."""

import pulumi
import pulumi_coder as coder
import pulumi_compute as compute


def linux_agent(name: str) -> coder.Agent:
    return coder.Agent(name, os="linux", arch="amd64")


def placeholder(name: str, *after: pulumi.Resource) -> compute.Command:
    """A resource that does nothing, and depends on `after` without using any of their values."""
    return compute.Command(name, create="true", opts=pulumi.ResourceOptions(depends_on=list(after)))


def windows_workspace() -> None:
    placeholder("dev", coder.Agent("dev", os="windows", arch="arm64"))


def nested_parameters() -> None:
    """Two components, one inside the other, each with two parameters."""
    parent = None
    for component, prefix, place in [
        ("this_is_external_module", "", "module"),
        ("this_is_external_child_module", "child_", "child module"),
    ]:
        parent = pulumi.ComponentResource("test:index:Module", component, opts=pulumi.ResourceOptions(parent=parent))
        for ordinal, default in [("second", "ghijkl"), ("first", "abcdef")]:
            label = f"{ordinal.title()} parameter from {place}"
            coder.Parameter(
                f"{prefix}{ordinal}_parameter_from_module",
                name=label,
                description=label,
                mutable=True,
                default=default,
                opts=pulumi.ResourceOptions(parent=parent),
            )
